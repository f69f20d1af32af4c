import re

import pytest

from tests.visitor import words
from webapp.engine.table.layout import layout
from webapp.engine.table.table import Table
from webapp.play.audit import audit
from webapp.views.playing.table.explain import explain


@pytest.fixture
def table(player):
    return player.open("/table")


def spot(visitor, name):
    return words(visitor.page.find("button", {"name": "bet", "value": name}))


def test_a_pass_bet_with_odds(table, dice):
    assert spot(table, "Pass") == "Pass line 1:1 edge 1.41%"
    assert "until a point is on" in spot(table, "Come")
    dice("24 33")
    table.press("Pass", chip="25").press("Roll")
    assert "Pass ($25) moves: 6 is now its point." in table.text
    assert "stays until" in table.press("Roll", take_down="Pass on 6").alert
    table.press("Pass odds on 6", stake="50")
    assert "6+$85 7−$75" in table.text
    assert "these bets cost $2.27 on average" in table.text
    assert table.press("Roll").balance == 1085
    assert "Pass odds on 6 ($50) wins $60: 6 came before 7." in table.text

    table.press("Repeat bets")
    assert "$25 down" in table.text
    assert "cannot go down now: Pass odds on 6 ($50)" in table.text
    assert "Placed $50 on Pass odds on 6." in table.open("/history").text


def test_a_wrong_stake_is_refused_with_an_offer(table):
    assert "multiples of $6" in table.press("Place 6", chip="5").alert
    assert "$6 down" in table.press("Bet $6 on Place 6").text


@pytest.mark.parametrize(
    ("stake", "cause"),
    [
        ("0", "more than $0"),
        ("-5", "more than $0"),
        ("1001", "$1000 free"),
        ("2.5", "whole number"),
    ],
)
def test_refused_stakes_stay_in_the_field(table, stake, cause):
    assert cause in table.press("Field", stake=stake).alert
    assert table.page.find("input", {"name": "stake"})["value"] == stake
    assert "Your bets" not in table.text


def test_taking_down_a_buy_returns_its_commission(table):
    assert "$21 down, $979 free" in table.press("Buy 4", stake="20").text
    assert table.press("Take down").balance == 1000
    assert "Took $20 down from Buy 4" in table.open("/history").text


def test_a_bet_sent_twice_is_placed_once(table):
    bet = table.form("Field")
    assert "$10 down" in table.send(bet).send(bet).text


def test_one_bankroll_serves_both_games(table):
    table.press("Field", stake="600").open("/craps").press("Place wager", wager="401")
    assert table.alert == "Cannot wager more than $400. You have $600 on the casino table."
    table.press("Place wager", wager="400")
    assert "$0 free" in table.open("/table").press("Field", chip="1").alert


def test_a_player_with_chips_down_is_not_broke(table, dice):
    dice("34")
    table.press("Field", stake="1000").open("/craps")
    assert "broke" not in table.text
    assert "only when you are broke" in table.press("Place wager", move="start-over").alert
    assert "Sorry, you're broke!" in table.open("/table").press("Roll").text
    assert table.press("Start over").balance == 1000


def test_house_rules(table, dice):
    dice("66")
    table.press("Set the rules", triple_twelve="y", odds_limit="10x").press("Field")
    assert "edge 2.78%" in spot(table, "Field")
    assert "no chips down" in table.press("Set the rules", odds_limit="1x").alert
    assert table.press("Roll").balance == 1030


def test_repeating_two_come_bets_says_which_is_left_out(table, dice):
    dice("22 23 33 34 22")
    table.press("Roll").press("Come", chip="25").press("Roll")
    assert words(table.page.find(id="travelled-5")) == "C 25"
    table.press("Come", chip="5").press("Roll").press("Roll").press("Roll").press("Repeat bets")
    assert "$25 down" in table.text
    assert "cannot go down now: Come ($5)" in table.text


def test_an_old_win_is_not_shown_with_a_balance_that_the_table_has_changed(table, dice):
    dice("34 34")
    table.play_craps().open("/table").press("Field").press("Roll").open("/craps")
    assert (table.result, table.balance) == (None, 1090)


def marks(visitor):
    return {each.parent["value"]: words(each) for each in visitor.page.select(".spot .mark")}


def test_the_guide_leads_through_one_hand_and_can_be_dismissed(table, dice):
    def guide():
        return words(table.page.find(id="guide"))

    assert guide().startswith("Start with the Pass line")
    table.press("Pass")
    assert guide() == "Now Roll: 7 or 11 wins, 2, 3 or 12 loses, and the rest set a point."
    dice("24 33")
    table.press("Roll")
    assert guide().startswith("Odds are open")
    table.press("Pass odds on 6")
    assert guide() == "Roll until 6 wins both bets, or 7 loses them."
    table.press("Roll")
    assert "Explain" in guide()
    assert not table.press("hide-guide").open("/table").page.find(id="guide")
    assert (
        table.open("/seat")
        .press("New player")
        .press("Start", name="Al")
        .open("/table")
        .page.find(id="guide")
    )


@pytest.mark.parametrize(
    ("name", "explanation"),
    [
        ("Pass", "$10 wins $10 on 7 or 11. It loses on 2, 3 or 12. Any other total is its point: then the point wins and 7 loses."),  # noqa: E501
        ("Don't Pass", "It loses on 7 or 11. On 12 it comes back. Any other total is its point: then 7 wins"),  # noqa: E501
        ("Place 6", "$12 wins $14 on 6. It loses on 7. It counts only while a point is on. It takes multiples of $6."),  # noqa: E501
        ("Field", "$10 wins $10 on 3, 4, 9, 10 or 11, and $20 on 2 or 12. It loses on any other throw."),  # noqa: E501
        ("Hard 8", "$10 wins $90 on 4+4. It loses on 7, 2+6 or 3+5."),
        ("Buy 4", "$20 wins, after its $1 fee, $39 on 4."),
        ("Horn", "$8 wins $24 on 3 or 11, and $54 on 2 or 12."),
        ("Come", "Closed until a point is on."),
    ],
)  # fmt: skip
def test_a_spot_explains_itself_before_it_takes_money(table, name, explanation):
    assert explanation in words(table.press(name, explain="y").page.find(id="explanation"))
    assert "Your bets" not in table.text
    assert bool(table.page.find(id="offer")) == (name != "Come")


def test_every_bet_can_be_explained_and_then_made(app, table):
    with app.test_request_context():
        for name in layout():
            assert re.match(
                r"\$\d+ wins.* \$\d+ on \d.*\. It loses on ", explain(Table(), name, 25)[0]
            )
    assert "$12 down" in table.press("Place 6", explain="y").press("Bet $12 on Place 6").text


def test_each_settlement_shows_where_it_happened(table, dice):
    dice("24 44 33 44")
    table.press("Pass").press("Roll").press("Come").press("Field").press("Place 8", stake="12")
    table.press("Roll")
    assert marks(table) == {"Place 8": "+$14", "Field": "−$10"}
    assert table.page.select_one("#travelled-8 [data-fly-from=spot-Come]")
    assert "You rolled 8 and won $4: Place 8 +$14, Field −$10, Come moves to 8." in table.text
    assert marks(table.press("Roll")) == {"Pass": "+$10"}
    assert "12 off" in spot(table, "Place 8")
    assert "won $10 on Come on 8. Place 8 was off." in table.press("Roll").text
    assert (marks(table), words(table.page.find(id="travelled-8"))) == ({}, "C +$10")


def test_a_throw_that_loses_overall_is_not_celebrated(table, dice):
    dice("34")
    table.press("Pass").press("Field", chip="25").press("Roll")
    assert marks(table) == {"Pass": "+$10", "Field": "−$25"}
    assert table.values("data-mood") == ["loss"]
    assert not table.page.select(".mark.won, .flying[data-fly-from]")


def test_undo_takes_back_one_chip_at_a_time_as_a_recorded_move(table, dice, database):
    dice("24")
    table.press("Pass").press("Roll").press("Field").press("Field", chip="25").press("Big 6")
    assert [
        re.search(r"\$\d+ down", words(table.press("Undo").page.find(id="status")))[0]
        for _ in range(3)
    ] == ["$45 down", "$20 down", "$10 down"]
    assert "moved no chip since the last throw" in table.press("Undo").alert
    assert "stays until" in table.press("Undo", undo="10 Pass on 6").alert
    assert "Took $25 down from Field" in table.open("/history").text
    assert audit(database).problems == []


def test_take_down_all_leaves_only_what_is_locked(table, dice):
    dice("24")
    table.press("Pass").press("Don't Pass").press("Roll").press("Pass odds on 6").press("Hard 8")
    assert "Took $30 off 3 bets. The point is 6. $10 down" in table.press("Take down all").text
    assert "no bets that can come down" in table.press("Take down all").alert


def test_a_bet_that_is_taken_down_keeps_its_row(table):
    table.press("Big 6").press("Field").press("Pass").press("Take down").press("Take down")
    rows = list(map(words, table.page.select(".bets li")))
    assert rows == ["Big 6 taken down", "Field taken down", "Pass $10 Take down"]


def test_the_guide_says_only_what_can_be_done(table, dice):
    dice("34 24")
    assert "Start with the Pass line" in table.press("Any Seven").press("Roll").text
    table.press("Pass", stake="1040").press("Roll")
    assert words(table.page.find(id="guide")) == "Roll until 6 wins, or 7 loses."


def test_without_the_script_a_typed_amount_is_for_one_bet(table):
    assert "$55 down" in table.press("Field", stake="50").press("Pass", chip="5").text


def stakes(visitor):
    return [words(row.span) for row in visitor.page.select(".bets li") if "$" in words(row)]


def test_undo_reverses_a_take_down_and_a_whole_repeat(table, dice, database):
    dice("24 34")
    table.press("Don't Pass").press("Roll").press("Don't Pass odds on 6", stake="12").press("Field")
    down = stakes(table)
    table.press("Roll", take_down="Don't Pass on 6")
    undo = table.form("Undo")
    assert (stakes(table.send(undo).send(undo)), table.alert) == (down, "")
    assert stakes(table.press("Take down all").press("Undo")) == down
    table.press("Big 6").press("Roll").press("Repeat bets")
    assert len(stakes(table)) == 3
    assert stakes(table.press("Undo")) == []
    assert audit(database).problems == []


def test_undo_puts_back_only_what_is_still_free_and_allowed(teacher):
    sam = teacher.student().open("/table").press("Field", stake="600").press("Take down")
    sam.tab().open("/craps").press("Place wager", wager="500")
    assert "$500 free" in sam.press("Undo").alert
    teacher.set(open_games=["craps"])
    assert "closed" in sam.press("Undo").alert


def test_a_chip_on_a_point_is_explained_as_it_stands_and_a_tap_on_it_bets_nothing(table, dice):
    def explanation(label, **typed):
        return words(table.press(label, **typed).page.find(id="explanation"))

    dice("24 44")
    table.press("Pass", chip="25").press("Don't Pass").press("Roll").press("Come", chip="5").press(
        "Roll"
    )
    down = stakes(table)
    assert (
        explanation("Come on 8")
        == "Come on 8. $5 wins $5 on 8. It loses on 7. It stays until then."
    )
    assert explanation("Pass", explain="y").startswith(
        "Pass on 6. $25 wins $25 on 6. It loses on 7."
    )
    assert "$25 wins $25 on 7. It loses on 6." in explanation("Don't Pass")
    assert stakes(table) == down


def test_a_chip_is_rounded_on_a_place_bet_but_a_typed_amount_is_not(table):
    assert "Put $12 on Place 6." in table.press("Place 6").text
    assert "Put $24 on Place 8." in table.press("Place 8", chip="25").text
    assert "multiples of $6" in table.press("Place 6", stake="10").alert


def test_marks_in_points_are_bare_numbers(teacher, dice):
    dice("11")
    sam = teacher.set(points="y").student().open("/table").press("Field").press("Roll")
    assert marks(sam) == {"Field": "+20"}


@pytest.mark.parametrize(
    ("path", "label"),
    [("/table", "Field"), ("/craps", "Place wager"), ("/vingt-et-un", "New game")],
)
def test_a_closed_game_says_so_once_and_looks_closed(teacher, path, label):
    sam = teacher.set(open_games=[]).student().open(path)
    assert (sam.text.count("closed this game"), sam.values("data-stopped")) == (1, [""])
    assert sam.press(label, wager="5").text.count("closed this game") == 1
