import pytest

from tests.visitor import Visitor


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
