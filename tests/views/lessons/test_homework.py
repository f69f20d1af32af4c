import time
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from webapp.lessons import assigning, simulating, taking_part
from webapp.lessons.catalog import LESSONS
from webapp.play.audit import audit


def test_each_student_moves_alone_and_sees_results_only_after_their_own(teacher):
    teacher.at().press("Set as homework")
    sam, ida = teacher.student("Sam"), teacher.student("Ida")
    onward = sam.form("Next")
    assert sam.send(onward).send(onward).values("data-step") == ["2"]
    assert "Next" not in sam.buttons
    assert "Send your answer first" in sam.press("Back", move="next").alert
    sam.press("Send", answer="40").press("Next")
    assert "Finish the task first" in sam.press("Back", move="next").alert

    assert not sam.open("/craps").press("Place wager", wager="5").alert
    assert "closed" in ida.open("/craps").press("Place wager", wager="5").alert
    assert "Under way (1): Sam #1 (1/10)" in teacher.at().text
    assert "40" not in teacher.at("/runs/1").follow("Projector").page.select_one(".content").text
    assert "244/495" not in teacher.at("/projector", only="craps").text
    assert "244/495" in teacher.follow("Show the theory").text


def test_an_answer_stays_once_its_student_has_moved_on(teacher):
    teacher.at().press("Set as homework")
    sam = teacher.student().press("Next").press("Send", answer="40")
    change = sam.form("Send", answer="49")
    assert "Send" not in sam.press("Next").press("Back").buttons
    assert "too late" in sam.send(change).alert
    assert teacher.export("answers")[0]["answer"] == "40"


def test_the_due_time_is_the_teachers_own(teacher):
    due = datetime.now(UTC).replace(second=0, microsecond=0) + timedelta(days=2)
    in_kolkata = f"{due + timedelta(minutes=330):%Y-%m-%dT%H:%M}"
    for text, cause in (
        ("soon", "date and time"),
        ("2001-01-01", "passed"),
        ("9000-01-01", "year"),
    ):
        assert cause in teacher.at().press("Set as homework", due=text).alert
    teacher.press("Set as homework", due=in_kolkata, utc_offset="330")
    assert teacher.student().values("data-moment") == [str(int(due.timestamp()))]


@pytest.mark.parametrize(("seconds_left", "late"), [(-60, "1"), (600, "0")])
def test_late_work_is_accepted_and_marked(teacher, database, seconds_left, late):
    lesson = LESSONS["craps"]
    assigning.set_homework(database, teacher.code, lesson, due_at=time.time() + seconds_left)
    sam = teacher.student("Sam")
    for number in range(1, len(lesson.steps)):
        simulating.simulate(database, 1, Random(0))
        assert taking_part.move(database, 1, 1, number, 1)
    assert "You have finished" in sam.open("/lesson").text
    assert ("Late" in sam.follow("My answers").text) == (late == "1")
    assert ("Finished late (1): Sam" in teacher.at().text) == (late == "1")
    assert "1 of 1 has finished" in teacher.text
    assert {row["late"] for row in teacher.export("answers")} == {late}
    assert audit(database).problems == []


def test_ended_homework_is_taken_up_where_each_student_was(teacher):
    teacher.at().press("Set as homework")
    sam, ida = teacher.student("Sam").press("Next"), teacher.student("Ida")
    teacher.at().press("End homework").press("Start lesson").press("End lesson")
    teacher.at("/runs/1").press("Take it up again")
    assert [each.open("/lesson").values("data-step") for each in (sam, ida)] == [["2"], ["1"]]
    assert "Sent: 40%" in sam.press("Send", answer="40").text


def test_a_refused_due_time_keeps_the_lesson_and_the_time(teacher):
    teacher.at().press("Set as homework", lesson="systems", due="2001-01-01T09:00")
    assert "already passed" in teacher.alert
    sent = teacher.form("Set as homework")[2]
    assert (sent["lesson"], sent["due"]) == ("systems", "2001-01-01T09:00")
