import pytest

from tests.visitor import words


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
    assert "C 25" in spot(table, "Place 5")
    table.press("Come", chip="5").press("Roll").press("Roll").press("Roll").press("Repeat bets")
    assert "$25 down" in table.text
    assert "cannot go down now: Come ($5)" in table.text


def test_an_old_win_is_not_shown_with_a_balance_that_the_table_has_changed(table, dice):
    dice("34 34")
    table.play_craps().open("/table").press("Field").press("Roll").open("/craps")
    assert (table.result, table.balance) == (None, 1090)
