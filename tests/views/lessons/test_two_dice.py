"""The lesson with real dice, and what every lesson gains from it: polls, sheets and data."""

import csv

import pytest

from tests.views.lessons.conftest import go_to_step
from webapp.lessons.catalog import LESSONS
from webapp.play.audit import audit
from webapp.storage import class_totals

COUNTS = dict(zip(range(2, 13), (1, 2, 2, 3, 4, 7, 4, 3, 2, 1, 1), strict=True))
BOXES = {f"total-{total}": str(count) for total, count in COUNTS.items()}
ON_THE_PHONE = "No dice? Throw on the phone"


def go(teacher, key):
    return go_to_step(teacher, key, "two-dice")


@pytest.fixture
def ann(teacher):
    student = teacher.student("Ann")
    go(teacher.at().press("Start lesson", lesson="two-dice"), "tally")
    return student.open("/lesson")


def test_typed_phone_and_paper_tallies_are_pooled_and_kept_from_the_games(
    teacher, ann, dice, database
):
    assert "Sent: 30 throws, typed in" in ann.press("Send", **BOXES).text
    dice("16 25 34 66 " * 7 + "11 12")
    assert "30 throws on the phone" in teacher.student("Bo").press(ON_THE_PHONE).text
    form = teacher.at().follow("Type in a tally").form("Add tally", **BOXES)
    assert "1 tally so far" in teacher.send(form).send(form).text

    assert "7 came up most: 35 of 90 throws, or 39%." in go(teacher, "pooled").text
    assert "Typed in from real dice: 60. Thrown on phones: 30." in teacher.text
    assert [row["answer"] for row in teacher.export("answers")] == [
        "typed: 1 2 2 3 4 7 4 3 2 1 1",
        "phone: 1 1 0 0 0 21 0 0 0 0 7",
    ]
    link = ann.open("/lesson").page.find("a", string="Class data")["href"]
    text = ann.client.get(link, buffered=True).data.decode("utf-8-sig")
    rows = [
        (row["tally_source"], row["tally_total_7"]) for row in csv.DictReader(text.splitlines())
    ]
    assert rows == [("phone", "21"), ("typed", "7"), ("typed", "7")]
    assert "Ann" not in text
    with database.reading() as connection:
        assert not any(class_totals.read(connection, 1).values())
    assert (teacher.export("turns"), audit(database).problems) == ([], [])


def test_the_phone_throws_once_and_a_form_cannot_pass_for_it(teacher, ann, dice):
    assert "Type how many" in ann.press("Send", answer="phone: 66 66 66").alert
    dice("12 " * 30)
    form = ann.form(ON_THE_PHONE)
    ann.send(form).send(form)
    assert [row["answer"] for row in teacher.export("answers")] == ["phone: 0 30" + " 0" * 9]
    assert "30 throws, typed in" in ann.press("Send", **BOXES).send(form).text


def test_a_refused_tally_keeps_its_boxes(teacher, ann):
    slip = BOXES | {"total-7": "77"}
    for page, button in ((ann, "Send"), (teacher.at().follow("Type in a tally"), "Add tally")):
        assert "add up to 100" in page.press(button, **slip).alert
        assert {box["name"]: box["value"] for box in page.page.select(".tally input")} == slip


def test_a_paper_tally_can_be_removed_and_stays_in_its_own_run(teacher, ann):
    teacher.at().follow("Type in a tally").press("Add tally", **BOXES).press("Add tally", **BOXES)
    assert "1 tally so far" in teacher.press("Remove").text
    assert "7 of 30 throws" in go(teacher, "pooled").text
    assert "skipped" not in teacher.text
    teacher.at().press("End lesson").press("Start lesson", lesson="two-dice")
    assert "Nobody has sent a tally" in go(teacher, "pooled").text
    assert teacher.at("/tallies", run=2, group=2, question="race").response.status_code == 404


def test_a_poll_waits_for_half_the_class_and_marks_nothing(teacher):
    ann, bo, _ = (teacher.student(name) for name in ("Ann", "Bo", "Cy"))
    go_to_step(teacher.at().press("Start lesson", lesson="strategy"), "winner", "strategy")
    ann.open("/lesson").press("Send", answer="maybe")
    assert not teacher.at("/projector").page.select("[data-count]")
    bo.open("/lesson").press("Send", answer="yes")
    counts = teacher.at("/projector").page.select("[data-count]")
    assert [each.text for each in counts] == ["1", "1", "0"]
    assert "Right" not in teacher.text + bo.text


def test_each_seat_is_dealt_a_point_and_cannot_choose_another(teacher):
    students = [teacher.student(name) for name in "ABCDEFG"]
    go_to_step(teacher.at().press("Start lesson", lesson="craps"), "piece")
    for student, point in zip(students, (4, 5, 6, 8, 9, 10, 4), strict=True):
        assert f"Your point is {point}" in student.open("/lesson").text
    assert students[0].press("Send", answer="point 6: 25/396").alert
    assert "Sent: point 4: 1/36" in students[0].press("Send", answer="3/36 x 3/9").text


def test_the_fair_die_is_thrown_once_by_the_server(teacher, dice):
    ann = teacher.student()
    go_to_step(teacher.at().press("Start lesson", lesson="loaded-die"), "fair-throws", "loaded-die")
    dice(" ".join(["123456" * 5] * 4 + ["6" * 12 + "111222233344445555"]))
    form = ann.open("/lesson").form("Throw the fair die", answer="0 0 0 0 0 30")
    assert "0.0, 0.0, 0.0, 0.0 and 12.0" in ann.send(form).send(form).text
    assert ann.buttons == []


def test_the_short_version_is_chosen_at_the_start(teacher):
    teacher.at().press("Start lesson", lesson="craps", short="y")
    assert "step 1 of 10" in teacher.text
    assert "This is the short version" in teacher.follow("The whole plan").text
    assert "Step 8 What is the chance that a game" in teacher.follow("Student's sheet").text
    teacher.at().press("End lesson").press("Start lesson", lesson="two-dice", short="y")
    assert "has no short version" in teacher.text


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_sheet_has_every_question_and_no_answer(teacher, lesson):
    sheet = teacher.open("/teach/plan", lesson=lesson.id).follow("Student's sheet").text
    for step in lesson.steps:
        assert step.notes.say not in sheet
        if step.kind != "show":
            assert (step.prompt if step.kind == "ask" else step.task) in sheet
    assert not {"✓", "244/495", "21.1%", "1.41"} & set(sheet.split())


def test_there_is_no_data_before_a_lesson(teacher, player):
    for visitor in (teacher.student(), player):
        assert visitor.open("/lesson/data.csv").response.status_code == 404
