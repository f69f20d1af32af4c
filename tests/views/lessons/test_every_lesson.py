"""What must hold for each lesson in the catalog."""

from random import Random

import pytest

from webapp.lessons import pacing, results, simulating
from webapp.lessons.catalog import LESSONS
from webapp.play.audit import audit
from webapp.storage import seats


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
            simulating.simulate(database, seat_id, random)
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
def test_it_can_be_done_alone_as_homework(teacher, database, lesson):
    teacher.at().press("Set as homework", lesson=lesson.id)
    ann, random = teacher.student("Ann"), Random(1)
    with database.reading() as connection:
        (seat_id,) = seats.ids(connection)
    for number in range(1, len(lesson.steps) + 1):
        simulating.simulate(database, seat_id, random)
        assert ann.open("/lesson").values("data-step") == [str(number)]
        if number < len(lesson.steps):
            assert not ann.press("Next").alert
    assert "You have finished" in ann.text
    assert "1 of 1 has finished" in teacher.at().text


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_phones_that_share_a_reading_see_what_each_would_alone(
    teacher, database, lesson, monkeypatch
):
    phones, random = [teacher.student(name) for name in ("Ann", "Bo")], Random(1)
    with database.reading() as connection:
        seat_ids = seats.ids(connection)
    teacher.at().press("Start lesson", lesson=lesson.id)
    for number, step in enumerate(lesson.steps, 1):
        for seat_id in seat_ids:
            simulating.simulate(database, seat_id, random)
        if step.kind == "show":
            alone = [str(phone.open("/lesson").page.main) for phone in phones]
            with monkeypatch.context() as patch:
                patch.setattr(results, "LARGE_CLASS", 1)
                assert [str(phone.open("/lesson").page.main) for phone in phones] == alone
        pacing.move(database, teacher.code, 1, number, 1)


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_its_plan_prints(teacher, lesson):
    plan = teacher.at("/plan", lesson=lesson.id).text
    assert all(step.notes.say in plan for step in lesson.steps)
    assert all(text in plan for text in (lesson.for_whom, *lesson.needs, *lesson.goals))
