"""What must hold for each lesson in the catalog."""

from random import Random

import pytest

from webapp.play.audit import audit
from webapp.storage import seats
from webapp.views.lessons import taking_part
from webapp.views.lessons.catalog import LESSONS


@pytest.mark.parametrize("takes_part", [True, False], ids=["simulated", "idle"])
@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_it_runs_to_its_end(teacher, database, lesson, takes_part):
    phone, *_ = [teacher.student(name) for name in ("Ann", "Bo", "Cy")]
    with database.reading() as connection:
        seat_ids = seats.ids(connection) if takes_part else []
    teacher.at().press("Start lesson", lesson=lesson.id)
    random = Random(1)
    for number, step in enumerate(lesson.steps, 1):
        for seat_id in seat_ids:
            taking_part.simulate(database, seat_id, random)
        assert phone.open("/lesson").values("data-step") == [str(number)]
        assert teacher.at("/projector").values("data-step") == [str(number)]
        assert step.notes.say not in teacher.text + phone.text
        if step.kind != "show":
            assert f"{len(seat_ids)} of 3 have" in teacher.text
        assert step.notes.say in teacher.at().text
        teacher.press("Next" if number < len(lesson.steps) else "End lesson")

    assert "No lesson is running" in phone.open("/lesson").text
    questions = sum(step.kind == "ask" for step in lesson.steps)
    assert len(teacher.export("answers")) == questions * len(seat_ids)
    assert audit(database).problems == []


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_its_plan_prints_and_fills_a_period(teacher, lesson):
    plan = teacher.at("/plan", lesson=lesson.id).text
    assert all(step.notes.say in plan for step in lesson.steps)
    assert 40 <= lesson.minutes <= 50
