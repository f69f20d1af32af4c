import re

import pytest
from bs4 import BeautifulSoup
from flask import get_template_attribute

from tests.analysis.test_coach import house_ends
from tests.visitor import Visitor, words
from webapp.analysis import best_play, table_odds
from webapp.analysis.coach import advice
from webapp.analysis.strategy_grid import EVERY_RULES
from webapp.engine.table.layout import TableRules
from webapp.engine.vingt_et_un import VingtEtUn
from webapp.views.studying.odds import warm_up

PAGES = ("/odds", "/odds/craps", "/odds/vingt-et-un", "/odds/table")


@pytest.fixture
def visitor(app):
    return Visitor(app)


def test_the_front_page_has_the_headline_figures(visitor):
    text = visitor.open("/odds").text
    for figure in ("244/495", "7/495", "is 43%", "Win 52.6% Tie 18.0% Loss 29.4%", "1/66"):
        assert figure in text


def test_the_goal_calculator_is_open_on_the_front_page_when_its_address_is_followed(visitor):
    calculator = visitor.open("/odds", bank=1000, wager=10, goal=2000).page.find(id="ruin")
    assert "is 5.6%" in calculator.text
    assert calculator.details.has_attr("open")
    assert "is 36%" in visitor.press("Work it out", wager="50").text


def test_the_craps_page(visitor):
    text = visitor.open("/odds").follow("Craps, explained").text
    for figure in ("244/495", "$1.41", "557/165", "1671/196", "5.59 billion", "35% of the time"):
        assert figure in text
    assert "is 5.6%" in visitor.press("Work it out", wager="10").text
    assert "Goal must be more" in visitor.press("Work it out", goal="900").alert
    assert "limit" in visitor.press("Work it out", wager="1", goal="1,000,000").alert


def test_the_vingt_et_un_page(visitor):
    text = visitor.open("/odds/vingt-et-un").text
    assert "rolling is worth +0.163 and staying is worth +0.193" in text
    busts = sum(chance for total, chance in house_ends(8).items() if total > 21)
    assert f"Let it finish from 8, and {float(busts):.1%} of the time it goes bust" in text
    assert "Stay at 17 41.4% 16.6% 42.0%" in text
    visitor.press("Solve for these rules", stay_is_final="y")
    assert "50.8%" in visitor.page.select_one("tr.best").text
    assert "Surely you roll? Under these rules you do." in visitor.text


def test_the_table_page(visitor):
    assert "The dearest bet, Any Seven, costs 16.67%" in visitor.open("/odds/table").text
    assert "1/36" in visitor.press("Rank again", triple_twelve="y").page("table")[-1].text
    assert "1/36" not in visitor.press("Rank again", triple_twelve=[]).page("table")[-1].text


@pytest.mark.parametrize("triple_twelve", [False, True])
def test_no_bet_favours_the_player_and_only_the_odds_are_fair(triple_twelve):
    for price in table_odds.ranking(TableRules(triple_twelve=triple_twelve)):
        assert price.edge == 0 if price.bet.kind.startswith("Odds") else price.edge > 0


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_best_play_beats_the_house(rules):
    assert best_play.chances(VingtEtUn(rules)).value > 0


@pytest.mark.parametrize(
    ("query", "anchor", "link", "figure"),
    [
        ("bank=1000&wager=10&goal=2000", "craps", "Craps, explained", "is 5.6%"),
        ("wager=50", "craps", "Craps, explained", "is 36%"),
        ("stay_is_final=y", "vingt-et-un", "Vingt-et-un, solved", "Win 50.8%"),
        ("both_bust=tie&stay_is_final=y", "waiting", "When does waiting pay?", "bust is a tie"),
        ("triple_twelve=y&odds_limit=3-4-5x&wager=10", "table", "The table's bets", "1/36"),
    ],
)
def test_an_address_with_settings_and_an_anchor_shows_its_answer_and_leads_on(
    visitor, query, anchor, link, figure
):
    part = words(visitor.open(f"/odds?{query}").page.find(id=anchor))
    assert figure in part
    assert link in part
    assert figure in visitor.follow(link).text
    assert visitor.path != "/odds"


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("/odds?goal=5", "Goal must be more"),
        ("/odds?both_bust=win", "choose one of loss, tie"),
        ("/odds/craps?bank=", "Bankroll"),
        ("/odds/table?odds_limit=x", "Odds limit"),
        ("/odds/vingt-et-un?both_bust=%00&you=x", "choose one of loss, tie"),
        ("/odds/vingt-et-un?you=12", "House"),
        ("/odds/vingt-et-un?you=12&house=22", "Totals run from 0 to 21"),
        ("/odds/vingt-et-un?you=1&house=5", "never choose on 1 against 5"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(visitor, address, cause):
    assert cause in visitor.open(address).alert
    assert visitor.status == 422


def test_a_square_of_the_grid_shows_its_reason_under_the_chosen_rules(visitor):
    visitor.open("/odds/vingt-et-un", stay_is_final="y").follow("Roll on 18 against 14–15")
    assert "On 18 against 15 Roll. From 15 the house usually beats 18." in visitor.text
    assert words(visitor.page.select_one(".grid [aria-current]")) == "Roll on 18 against 14–15"
    assert "On 12 against 8 Roll. A final stay" in visitor.press("Ask", you="12", house="8").text


def test_no_best_move_shows_while_the_coach_is_hidden(teacher):
    student = teacher.set(hidden="coach").student()
    for path in PAGES:
        student.open(path, you=12, house=8)
        assert student.status == 200
        assert not student.page.select(".grid, .coach-reason, .coach-bars")
        assert not re.search(r"(?i)waiting|stay (at|on|and)|staying is|roll (on|if)", student.text)
    assert student.open("/odds/vingt-et-un").page.find(id="waiting")


def test_every_page_is_hidden_with_the_odds(teacher):
    student = teacher.set(hidden="odds").student()
    assert [student.open(path).status for path in PAGES] == [403] * 4


def test_a_class_that_plays_for_points_sees_no_dollars(teacher, visitor):
    assert "every $100" in visitor.open("/odds/craps").text  # and Jinja must not keep that amount
    student = teacher.set(points="y").student()
    assert not [path for path in PAGES if re.search(r"\$|dollar", student.open(path).text)]


def test_after_warming_up_no_page_has_a_position_left_to_solve(player):
    warm_up()
    solved = best_play.chances.cache_info().misses, best_play.chances_staying_at.cache_info().misses
    for path in (*PAGES, "/practice"):
        player.open(path, stay_is_final="y", both_bust="tie", you=18, house=15)
    assert solved == (
        best_play.chances.cache_info().misses,
        best_play.chances_staying_at.cache_info().misses,
    )


def test_the_coachs_bars_show_win_tie_and_loss_for_each_move(app):
    with app.test_request_context():
        bars = get_template_attribute("studying/coach.html", "bars")
        drawn = BeautifulSoup(bars(advice(VingtEtUn(player=20, house=21))), "html.parser")
    assert words(drawn) == "Roll best Win 0% Tie 17% Loss 83% Stay Win 0% Tie 0% Loss 100%"
    assert [bar["width"] for bar in drawn.select(".better rect")] == ["0.0%", "16.7%", "83.3%"]
