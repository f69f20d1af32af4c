import time
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from tests.lessons.room import Room
from tests.views.lessons.conftest import go_to_step
from tests.views.teaching.gradebook.conftest import answer, score_page, table
from webapp.gradebook.credit import marked_questions
from webapp.lessons import simulating, taking_part
from webapp.lessons.catalog import LESSONS
from webapp.lessons.steps import Play


def set_points(teacher, **points):
    assert not teacher.at("/gradebook/lessons/1").press("Save points", **points).alert


def test_done_partly_done_and_absent(taught):
    assert table(taught) == {
        "Ann": ["10 done", "10 of 10"],
        "Bo": ["5 partly done", "5 of 10"],
        "Cy": ["0 absent", "0 of 10"],
    }


def test_a_running_lesson_gives_nobody_a_zero(teacher):
    ann, _ = teacher.student("Ann"), teacher.student("Bo")
    teacher.at().press("Start lesson", lesson="craps")
    assert table(teacher)["Ann"] == ["nothing set", "\N{EN DASH}"]
    go_to_step(teacher, "prediction")
    answer(ann, "40")
    assert [cells[0] for cells in table(teacher).values()] == ["under way", "not started"]
    assert "still running" in teacher.text

    teacher.at().press("End lesson")
    assert [cells[0] for cells in table(teacher).values()] == ["10 done", "0 absent"]
    teacher.at().press("Take it up again")
    assert table(teacher)["Bo"][0] == "not started"
    teacher.at("/settings").press("End class")
    assert table(teacher)["Bo"][0] == "0 absent"


def test_a_lesson_that_ended_before_its_first_question_does_not_count(taught):
    taught.at().press("Start lesson", lesson="craps").press("End lesson")
    assert table(taught)["Bo"] == ["nothing set", "5 partly done", "5 of 10"]


def test_homework_is_scored_as_each_student_finishes_and_late_costs_nothing(
    teacher, database, monkeypatch
):
    for name in ("Ann", "Bo", "Cy"):
        teacher.student(name)
    due = datetime.now(UTC) + timedelta(hours=1)
    teacher.at().press("Set as homework", lesson="loaded-die", due=due.isoformat())

    def work_through(seat_id, steps):
        for step in range(1, steps + 1):
            simulating.simulate(database, seat_id, Random(1))
            taking_part.move(database, seat_id, 1, step, 1)

    length = len(LESSONS["loaded-die"].steps)
    work_through(1, length), work_through(3, 4)
    monkeypatch.setattr(time, "time", lambda: due.timestamp() + 60)
    work_through(2, length)
    assert [cells[0] for cells in table(teacher).values()] == ["10 done", "10 late", "under way"]
    teacher.at().press("End homework")
    assert table(teacher)["Cy"][0] == "1.82 partly done"  # 2 of its 11 steps


def test_going_broke_and_guessing_badly_cost_nothing(teacher, dice):
    lucky, broke, slow = (teacher.student(name) for name in ("Lucky", "Broke", "Slow"))
    teacher.set(start_over=[])
    teacher.at().press("Start lesson", lesson="craps")
    set_points(teacher, right_answers="5")
    go_to_step(teacher, "prediction")
    answer(lucky, "49.3"), answer(broke, "99"), answer(slow, "1")
    go_to_step(teacher, "first-games")
    dice("34 " * 20 + "11 " * 20 + "34 " * 5)
    for _ in range(20):
        lucky.play_craps("1")
    broke.play_craps("1000").press("Start over")
    for _ in range(19):
        broke.play_craps("1")
    for _ in range(5):
        slow.play_craps("1")
    teacher.at().press("End lesson")
    assert table(teacher) == {
        "Broke": ["15 done", "15 of 15"],
        "Lucky": ["15 done", "15 of 15"],
        "Slow": ["9.38 partly done", "9.38 of 15"],  # a question, and a quarter of a task
    }


def test_every_task_that_was_cut_short_earns_its_part(teacher, dice):
    sam = teacher.student()
    teacher.at().press("Start lesson", lesson="craps")
    dice("34 11 34")
    go_to_step(teacher, "first-games")
    sam.play_craps().play_craps()
    go_to_step(teacher, "second-games")
    sam.play_craps()
    teacher.at().press("End lesson")
    assert table(teacher)["Sam"][0] == "0.75 partly done"  # 3/20 of one step in two


def test_a_bankroll_left_on_the_casino_table_strands_nobody(teacher, dice):
    teacher.set(bankroll="10")
    dice("22 34 34")
    sam = teacher.student().open("/table").press("Pass").press("Roll")
    teacher.at().press("Start lesson", lesson="craps")
    go_to_step(teacher, "first-games")
    assert "casino table" in sam.open("/craps").press("Place wager", wager="1").alert
    sam.open("/table").press("Roll").open("/craps").press("Start over").play_craps("1")
    teacher.at().press("End lesson")
    assert table(teacher)["Sam"][0] == "0.5 partly done"


def test_right_answers_count_only_when_the_teacher_says_so(teacher, database):
    ann, bo = teacher.student("Ann"), teacher.student("Bo")
    teacher.at().press("Start lesson", lesson="craps")
    go_to_step(teacher, "point")
    answer(ann, "3-in-9"), answer(bo, "3-in-36")
    teacher.at().press("End lesson")
    assert [cells[1] for cells in table(teacher).values()] == ["10 of 10"] * 2

    set_points(teacher, taking_part="6", right_answers="2,5")
    assert [cells[1] for cells in table(teacher).values()] == ["8.5 of 8.5", "6 of 8.5"]
    assert "3 in 36 wrong" in score_page(teacher, "Bo").text
    assert "Right answers 1 of 12.5" in score_page(teacher, "Ann").text
    assert "It counts for no group" in teacher.at("/gradebook/lessons/1").text


def test_only_questions_whose_answer_is_the_same_for_everyone_are_marked():
    """Before adding one, check that it is no prediction, opinion or verdict on a student's die."""
    marked = {name: [step.key for step in marked_questions(it)] for name, it in LESSONS.items()}
    assert marked == {
        "craps": ["ending", "point", "new-game"],
        "two-dice": ["sevens", "nines"],
        "loaded-die": ["meaning"],
        "strategy": ["winner"],
        "systems": ["cheapest", "second-thoughts"],
    }


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_no_task_depends_on_winning_or_on_a_bankroll(lesson):
    for step in (step for step in lesson.steps if isinstance(step, Play)):
        rules = step.rules()
        outcomes = {name.rpartition(".")[2] for name in rules.counted}
        assert outcomes in ({"win", "tie", "loss"}, set("123456"))
        assert rules.settings["start_over"]


def test_the_page_never_reads_the_history(taught, database):
    with database.writing() as connection:
        connection.exec_driver_sql("ALTER TABLE history RENAME TO hidden")
    assert table(taught)["Ann"][0] == "10 done"
    assert "Flat" in taught.follow("Ann").text


def test_a_large_class_is_paged_both_ways_and_totals_cover_every_lesson(
    taught, database, monkeypatch
):
    monkeypatch.setattr("webapp.views.teaching.gradebook.STUDENTS_SHOWN", 2)
    room = Room(database, taught.code)
    room.seat_ids["Cy"] = 3
    for _ in range(11):
        room.start(LESSONS["systems"]).next().answer(Cy="even").end()
    assert list(table(taught)) == ["Ann", "Bo"]
    assert "Lessons 5 to 12 of 12" in taught.text
    taught.follow("Next").follow("Earlier lessons")
    assert "Lessons 1 to 4 of 12" in taught.text
    assert "Cy#3 10 done 10 done 10 done 0 absent 110 of 120" in taught.text
    assert taught.follow("Cy").text.count("No, but it can break even") == 10
    assert "break even" in taught.follow("Answers and score").text
    assert "Nobody matches" in taught.at("/gradebook?page=9&earlier=-4").text
