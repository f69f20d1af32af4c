import pytest
from bs4 import BeautifulSoup
from flask import get_template_attribute

from tests.visitor import Visitor, words
from webapp.analysis._coach import advice
from webapp.engine.vingt_et_un import VingtEtUn


@pytest.fixture
def visitor(app):
    return Visitor(app)


def test_the_odds_page(visitor):
    text = visitor.open("/odds").text
    for figure in (
        "244/495",
        "7/495",
        "557/165",
        "1671/196",
        "5.59 billion",
        "42.9756%",
        "+0.193",
        "1/66",
    ):
        assert figure in text
    assert "5.5805%" in visitor.press("Work it out", wager="10").text
    assert "Goal must be more" in visitor.press("Work it out", goal="900").alert
    assert "limit" in visitor.press("Work it out", wager="1", goal="1,000,000").alert
    visitor.press("Solve for these rules", stay_is_final="y")
    assert "50.8%" in visitor.page.select_one("tr.best").text
    assert "1/36" in visitor.press("Rank again", triple_twelve="y").page("table")[-1].text


def test_the_coachs_bars_show_win_tie_and_loss_for_each_move(app):
    with app.test_request_context():
        bars = get_template_attribute("studying/coach.html", "bars")
        drawn = BeautifulSoup(bars(advice(VingtEtUn(player=20, house=21))), "html.parser")
    assert words(drawn) == (
        "Roll worth −0.833 Win 0.0% Tie 16.7% Loss 83.3% "
        "Stay worth −1.000 Win 0.0% Tie 0.0% Loss 100.0%"
    )
    assert [bar["width"] for bar in drawn.select(".better rect")] == ["0.0%", "16.7%", "83.3%"]
