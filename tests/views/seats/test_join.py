import pytest

from tests.visitor import Visitor, words
from webapp.play.aliases import alias


@pytest.mark.parametrize("joint", ["", " ", "-"])
def test_the_code_is_accepted_however_it_is_typed(app, teacher, joint):
    typed = f" {teacher.code[:3]}{joint}{teacher.code[3:]} ".lower()
    assert (
        "Seat #1 in Period 1"
        in Visitor(app).open("/join").press("Join", code=typed, name="Al").text
    )


def test_mistakes_keep_what_was_typed_and_never_lock_anyone_out(app, teacher):
    student = Visitor(app).open("/join")
    for _ in range(30):
        assert "No class has that code" in student.press("Join", code="OOPS", name="Al").alert
    assert "Class code is missing" in student.press("Join", code="").alert
    assert student.page.find(id="name")["value"] == "Al"
    assert "Name is empty" in student.press("Join", code=teacher.code, name=" ").alert
    assert "Hello, Al" in student.press("Join", name="Al").text


def test_three_sams_are_three_seats(teacher):
    for name in ("Sam", "Sam", "sam "):
        teacher.student(name)
    assert list(map(words, teacher.at("/students").page.select(".roster a"))) == [
        "Sam #1",
        "Sam #2",
        "sam #3",
    ]
    assert len(teacher.at(search="#2").page.select(".roster a")) == 1


def test_joining_keeps_the_games_played_alone(player, teacher, dice):
    dice("34")
    alone = player.play_craps().form("Place wager")
    assert (
        player.open(f"/join/{teacher.code}")
        .press("Yes")
        .press("Join", name="Z")
        .open("/craps")
        .balance
        == 1000
    )
    assert "nothing changed" in player.send(alone).alert
    assert player.open("/seat").press("Continue as Zoë, alone").open("/craps").balance == 1100
    assert "Hello, Z " in player.open(f"/join/{teacher.code}").press("Yes").text


def test_a_shared_computer_can_seat_the_next_student(teacher):
    browser = teacher.student("Al").open(f"/join/{teacher.code}").press("No")
    assert "Seat #2" in browser.press("Join", name="Bo").text


def test_a_student_cannot_move_or_take_anothers_seat(teacher):
    victim, other = teacher.student("Al").open("/craps"), teacher.student("Bo").open("/craps")
    stamp = victim.form("Place wager")[2]["version"]
    assert "nothing changed" in other.press("Place wager", wager="5", version=stamp).alert
    assert (
        "does not have that seat"
        in other.open("/seat").press("New player", move="switch", seat="1").alert
    )
    assert "Place wager" in victim.open("/craps").buttons


def test_period_ones_link_never_leads_into_period_two(teacher, monkeypatch):
    first = teacher.code
    teacher.at("/settings").press("End class").create_class("Period 2")
    student = teacher.student()
    assert "has ended" in student.open(f"/join/{first}").press("Join", name="Al").alert

    teacher.open(f"/teach/{first}/delete").press("Delete class", confirm="y")
    codes = iter([first, "CCCCCC"])
    monkeypatch.setattr("webapp.storage.classes.new_code", lambda length: next(codes))
    assert teacher.create_class("Period 3").code == "CCCCCC"
    assert student.open(f"/join/{first}").status == 404


def test_a_full_class_says_so(teacher, database):
    with database.writing() as connection:
        connection.exec_driver_sql("UPDATE classes SET seats = 4999")
    assert "Seat #5000" in teacher.student().text
    assert "limit of 5,000 seats" in teacher.student().alert


def test_typing_the_code_never_lands_in_the_last_persons_seat(teacher):
    browser = teacher.student("Al").open("/join").press("Join", code=teacher.code, name="Bo")
    assert "Are you still Al?" in browser.text
    assert "Seat #2" in browser.press("No").press("Join", name="Bo").text


def test_the_code_is_asked_for_before_the_name(app, teacher):
    student = Visitor(app).open("/join")
    assert not student.page.find(id="name")
    assert "Hello, Al" in student.press("Join", code=teacher.code).press("Join", name="Al").text
    teacher.set(aliases="y")
    assert "Seat #2" in Visitor(app).open("/join").press("Join", code=teacher.code).text


def test_the_next_student_is_asked_who_they_are_with_two_equal_answers(teacher):
    first = teacher.code
    browser = teacher.student("Sam").open(f"/join/{first}")
    assert (words(browser.page.h1), browser.buttons) == ("Are you still Sam?", ["Yes", "No"])
    assert not browser.page.select("button.main, [autofocus]")

    teacher.create_class("Period 2")
    browser.open(f"/join/{teacher.code}").press("Yes")
    assert "Hello, Sam" in browser.press("Join").text
    assert "Continue as Sam in Period 1" in browser.open("/seat").buttons

    teacher.create_class("Period 3")
    browser.open(f"/join/{teacher.code}").press("No").press("Join", name="Bo")
    assert "Sam" not in browser.open("/seat").text
    assert "Are you still Bo?" in browser.open(f"/join/{first}").text


def test_removed_seats_free_their_place(teacher, monkeypatch):
    monkeypatch.setattr("webapp.play.seating.MAX_SEATS", 2)
    monkeypatch.setattr("webapp.rosters.editing.MAX_SEATS", 2)
    teacher.student(), teacher.student()
    assert "full" in teacher.student().alert
    teacher.at("/seats/1").press("Remove")
    assert "Seat #3" in teacher.student().text
    assert "The class is full" in teacher.at("/seats/1").press("Restore").alert


def test_a_join_form_left_open_asks_who_is_there_now(app, teacher):
    first = teacher.code
    ann = Visitor(app).open(f"/join/{teacher.create_class('Period 2').code}")
    ann.tab().open(f"/join/{first}").press("Join", name="Sam")
    assert "Are you still Sam?" in ann.press("Join", name="Ann").text


def test_aliases_can_be_on_from_the_start(teacher):
    def first_name(**choices):
        teacher.open("/teach").press("Create class", title="Period 2", **choices)
        (teacher.code,) = teacher.values("data-class-code")
        teacher.student("Al")
        return teacher.export("students")[0]["player"]

    assert first_name() == "Al"
    assert first_name(aliases="y", like=teacher.code) == alias(3, 1)
    assert first_name(like=teacher.code) == alias(4, 1)
    assert first_name(aliases="y") == alias(5, 1)
