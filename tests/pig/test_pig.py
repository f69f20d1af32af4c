"""With one registration, and no other change, Pig is a game like the rest."""

import pytest

from tests.pig.game import GAME
from tests.storage.dumps import load_dump
from tests.visitor import Teacher
from webapp.app import create_app
from webapp.play.audit import audit
from webapp.play.games import GAMES


@pytest.fixture(autouse=True)
def registered():
    GAMES.append(GAME)
    yield
    GAMES.remove(GAME)


@pytest.fixture
def student(teacher):
    return teacher.student().follow("Play Pig")


def test_it_is_on_the_menu_and_in_the_navigation_and_rules(player):
    assert "Pig Dare to roll." in player.text
    assert player.page.select_one("header.top a[href='/pig']")
    assert "Roll until you reach 10" in player.open("/rules").text


def test_it_plays_and_survives_a_restart(student, dice, make_app, database):
    dice("6 5")
    student.press("Begin").press("Roll").move_to(make_app())
    assert "Your pig is waiting" in student.open("/").text
    assert "You have $10 at stake" in student.open("/craps").press("Place wager", wager="991").alert
    assert student.open("/pig").press("Roll").balance == 1010
    assert "Games of Pig: 1" in student.open("/goodbye").text
    assert "Pig, a win: 6 5" in student.open("/history", game="pig").text
    assert audit(database).problems == []


def test_the_teacher_closes_and_pauses_it(teacher, student):
    teacher.set(open_games=["craps"])
    assert "closed" in student.press("Begin").alert
    assert "Pig Closed by your teacher." in student.open("/").text
    teacher.set(open_games=["pig"]).press("Pause play")
    assert "paused" in student.open("/pig").press("Begin").alert


def test_a_new_round_voids_it(teacher, student, database):
    student.press("Begin")
    teacher.at("/new-round").press("Start the new round")
    assert "Your $10 at stake was voided" in student.open("/pig").text
    assert student.buttons == ["Begin"]
    assert "Your game of Pig was voided" in student.open("/history").text
    assert audit(database).problems == []


def test_it_is_in_the_roster_and_the_exports(teacher, student, dice):
    dice("4 6")
    student.press("Begin").press("Roll").press("Roll")
    assert "Pig: 1 game" in teacher.at("/students").text
    (game,), (totals,) = teacher.export("games"), teacher.export("students")
    assert (game["game"], game["result"], game["balance_after"]) == ("pig", "win", "1010")
    assert [row["pot"] for row in teacher.export("turns")] == ["0", "4", "10"]
    assert totals["pig_wins"] == "1"


def test_it_joins_a_format_1_database(tmp_path, dice):
    load_dump(1, tmp_path / "data")
    app = create_app()
    teacher = Teacher(app).sign_in("the-key-of-format-1").follow("Période 3")
    (teacher.code,) = teacher.values("data-class-code")
    teacher.set(open_games=["pig"])
    dice("1")
    teacher.student().open("/pig").press("Begin").press("Roll").press("Begin")
    teacher.at("/new-round").press("Start the new round")
    assert audit(app.extensions["dicehall"].database).problems == []
    assert "pig" in [row["game"] for row in teacher.export("games")]
