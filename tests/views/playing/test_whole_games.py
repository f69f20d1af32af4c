"""Play a game and Play 5, in a lesson's task."""

import pytest

from tests.views.lessons.conftest import go_to_step
from webapp.play.audit import audit

WIN, LOSS = "34 ", "11 "


@pytest.fixture
def sam(teacher):
    return go_to_step(teacher.at().press("Start lesson"), "first-games").student().open("/craps")


def test_a_task_takes_a_few_presses_and_stops_at_its_target(sam, teacher, dice, database):
    dice("24 55 33 " + WIN * 3 + LOSS * 16)
    assert sam.press("Play a game").throws == ["2 4", "5 5", "3 3"]
    assert "You played 5 games: 3 won, 2 lost." in sam.press("Play 5").text
    last = sam.press("Play 5").press("Play 5").form("Play 5")
    assert "You played 4 games: 0 won, 4 lost." in sam.send(last).text
    assert (sam.send(last).alert, "20 of 20 games" in sam.text) == ("", True)
    assert "Play 5" not in sam.buttons
    assert [row["wager"] for row in teacher.export("games")] == ["10"] * 20
    assert "We won 4 of 20 games" in teacher.at("/projector").text
    assert audit(database).problems == []


def test_a_repeated_request_plays_nothing_more(sam, dice):
    dice(WIN * 5)
    five = sam.form("Play 5")
    assert (sam.send(five).send(five).balance, sam.alert) == (1050, "")
    assert "more since" not in sam.text


def test_it_wagers_what_is_left_and_stops_when_broke(sam, dice):
    dice(LOSS * 2)
    assert "You played 2 games" in sam.press("Play 5", wager="600").text
    assert (sam.balance, sam.buttons) == (0, ["Start over", "Quit"])


def test_the_lessons_own_page_offers_it_too(sam, dice):
    dice(WIN * 5)
    assert "5 of 20 games" in sam.open("/lesson").press("Play 5").text


def test_it_is_refused_in_free_play_and_where_the_wagers_matter(teacher, player):
    teacher.at().press("Start lesson", lesson="systems")
    while "Play Craps" not in (sam := teacher.student().open("/lesson")).text:
        teacher.press("Next")
    for visitor in (player, sam):
        assert "Play 5" not in visitor.open("/craps").buttons
        assert "only" in visitor.press("Place wager", move="play-5", wager="10").alert
        assert visitor.throws == []
