import pytest

from tests.visitor import Teacher, Visitor
from webapp.lessons import rehearsals
from webapp.lessons.catalog import LESSONS
from webapp.play.audit import audit
from webapp.storage import classes


@pytest.fixture(autouse=True)
def few_students(monkeypatch):
    """For speed. The browser's test has all of them."""
    monkeypatch.setattr(rehearsals, "STUDENTS", 3)


def rehearse(teacher, lesson="strategy"):
    """Give a second tab, whose class is the rehearsal."""
    tab = Teacher(teacher.app)
    tab.client = teacher.client
    tab.code = tab.open("/teach").press(lesson).path.rpartition("/")[2]
    return tab


def titles(database):
    with database.reading() as connection:
        return [each.title for each in classes.every(connection)]


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_every_lesson_can_be_rehearsed_and_leaves_real_classes_alone(teacher, database, lesson):
    teacher.open(f"/join/{teacher.code}").press("Join", name="Ms Lee")
    rehearsal = rehearse(teacher, lesson.id)
    phone = teacher.tab()
    for number, step in enumerate(lesson.steps, 1):
        assert phone.open(f"/teach/{rehearsal.code}/phone/lesson").values("data-step") == [
            str(number)
        ]
        if "Let the students finish" in rehearsal.buttons:
            rehearsal.press("Let the students finish")
        assert step.kind == "show" or "2 of 3 have" in rehearsal.text
        rehearsal.press("Next" if number < len(lesson.steps) else "End lesson")

    assert len(rehearsal.export("answers")) == 3 * sum(step.kind == "ask" for step in lesson.steps)
    assert teacher.export("answers") == teacher.export("games") == []
    assert [row["player"] for row in teacher.export("students")] == ["Ms Lee"]
    assert "Ms Lee" in teacher.open("/").text
    assert audit(database).problems == []


def test_the_phone_plays_and_shows_its_own_messages(teacher):
    rehearsal = rehearse(teacher).press("Next").press("Next")
    assert (
        "Choose one of the answers"
        in rehearsal.like_a_browser().at("/phone/lesson").press("Send").alert
    )
    assert "Sent: Stay" in rehearsal.press("Send", answer="stay").text
    assert rehearsal.path == f"/teach/{rehearsal.code}/phone/lesson"
    assert "Hello" in rehearsal.follow("Menu").text
    assert "Start" in teacher.open("/").buttons


def test_a_plan_needs_no_class(app):
    assert "Usual wrong idea" in Teacher(app).sign_in().follow("Plan").text


def test_nobody_gets_in_and_no_student_gets_out(teacher):
    rehearsal = rehearse(teacher)
    method, _, sent = rehearsal.form("Next")
    for page, move in (("", "open-joining"), ("/settings", ""), ("/lesson", "set-homework")):
        rehearsal.send((method, f"/teach/{rehearsal.code}{page}", {**sent.to_dict(), "move": move}))
    assert Visitor(teacher.app).open(f"/join/{rehearsal.code}").press("Join", name="Sam").alert
    assert "All 3 students" in rehearsal.at().text
    assert rehearsal.at("/seats/1").path == f"/teach/{rehearsal.code}"
    for page in ("seat/code", f"join/{teacher.code}", "recover", "teach"):
        assert rehearsal.at(f"/phone/{page}").status == 403
    assert Visitor(teacher.app).open(f"/teach/{rehearsal.code}/phone/lesson").path == "/teach"


def test_a_real_class_has_no_phone_and_cannot_be_finished_or_framed(teacher, database):
    rehearsal = rehearse(teacher)
    method, _, sent = rehearsal.form("Finish rehearsal")
    teacher.send((method, f"/teach/{teacher.code}/rehearsal", sent))
    assert "Period 1" in titles(database)
    assert teacher.at("/phone/lesson").status == teacher.at("/rehearsal").status == 404
    for tab, allowed in ((teacher, "'none'"), (rehearsal, "'self'")):
        (policy,) = tab.at("/projector").response.headers.getlist("Content-Security-Policy")
        assert policy.endswith(f"frame-ancestors {allowed}")


def test_a_double_press_makes_one_and_the_next_replaces_it(teacher, database):
    first = rehearse(teacher)
    assert rehearse(teacher).code == first.code
    rehearse(Teacher(teacher.app).sign_in(), "craps")
    last = rehearse(first.press("Next"))
    assert last.code != first.code
    assert titles(database) == ["Rehearsal: Beat the house", "Rehearsal: Is it fair?", "Period 1"]
    assert "Rehearsal" not in teacher.open("/teach").text
    finish = last.form("Finish rehearsal")
    assert "is over" in last.send(finish).send(finish).text
    assert titles(database) == ["Rehearsal: Is it fair?", "Period 1"]


def test_old_rehearsals_are_cleared_away(teacher, database, monkeypatch):
    rehearse(teacher)
    monkeypatch.setattr(rehearsals, "KEPT_SECONDS", -1)
    teacher.create_class("Period 2")
    assert titles(database) == ["Period 2", "Period 1"]
