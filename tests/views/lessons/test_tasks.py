from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
import sqlalchemy as sa

from tests.views.lessons.conftest import go_to_step
from webapp.gradebook import progress
from webapp.lessons import simulating
from webapp.play.audit import audit
from webapp.play.craps import Roll
from webapp.storage import backup, class_totals, lesson_work, schema, seats
from webapp.storage.totals import Totals

WIN, LOSS = "34 ", "11 "


def play_sets(teacher, database, dice, key, wins):
    """The seats, in order, win this many of their 20 games."""
    go_to_step(teacher, key)
    for seat_id, won in enumerate(wins, 1):
        dice(WIN * won + LOSS * (20 - won))
        simulating.simulate(database, seat_id, Random(0))


def test_only_games_on_the_step_and_up_to_the_target_count(teacher, database, dice):
    dice(WIN * 2)
    sam = teacher.student().play_craps()
    go_to_step(teacher.at().press("Start lesson"), "first-games")
    assert "1 of 20 games" in sam.play_craps().text
    dice(LOSS * 19 + WIN + "22 22")
    simulating.simulate(database, 1, Random(0))
    assert "Done ✓ 20 of 20 games" in sam.play_craps().text
    sam.press("Place wager").press("Roll")
    assert "We won 1 of 20 games: 5.0%." in teacher.at("/projector").text

    teacher.press("Next")
    assert sam.press("Roll").result == "win"  # a game that has begun may finish
    with database.reading() as connection:
        work = lesson_work.find(connection, 1, "first-games", 1)
    assert (work.counts["craps.win"], work.extra["craps.win"]) == (1, 1)
    assert audit(database).problems == []


def test_task_counts_reach_no_other_totals(started, database, dice, monkeypatch):
    apply = Roll.apply
    secret = Totals(secret=2)
    monkeypatch.setattr(Roll, "apply", lambda *given: replace(apply(*given), task_counts=secret))
    dice(WIN)
    go_to_step(started, "first-games").student().play_craps()
    with database.reading() as connection:
        assert lesson_work.find(connection, 1, "first-games", 1).counts["secret"] == 2
        assert "secret" not in seats.by_id(connection, 1).state.totals
        assert "secret" not in class_totals.read(connection, 1)
    assert audit(database).problems == []


def test_the_teacher_sees_who_is_stuck_and_going_broke_strands_nobody(started, dice, monkeypatch):
    dice(LOSS)
    go_to_step(started.set(start_over=[]), "first-games")
    sam = started.student("Sam").play_craps("1000")
    assert sam.press("Start over").balance == 1000
    assert "Playing (1): Sam #1 (1/20)" in started.at().text
    monkeypatch.setattr(progress, "STUCK_SECONDS", -1)
    assert "Stuck (1): Sam #1 (1/20)" in started.at().text


@pytest.mark.parametrize(
    ("first", "second", "stars", "band"),
    [
        ((14, 9, 7), (8, 10, 11), "top scorer did worse: 14 wins, then 8.", "inside"),
        ((18, 18, 15), (20, 19, 9), "top 2 did better: 18 wins on average, then 19.5.", "outside"),
        ((9, 9), (3, 12), "Nobody stood out", "inside"),
        ((9,), (3,), "nobody to compare", "inside"),
    ],
)
def test_the_slides_say_what_happened(started, database, dice, first, second, stars, band):
    for _ in first:
        started.student()
    play_sets(started, database, dice, "first-games", first)
    play_sets(started, database, dice, "second-games", second)
    assert f"We won {sum(first)} of {20 * len(first)} games" in go_to_step(started, "band").text
    assert f"We are {band} that band" in started.text
    assert stars in go_to_step(started, "first-and-second").text


def test_the_sum_comes_to_the_known_chance(started):
    text = go_to_step(started, "exact").text
    assert "244/495" in text
    cells = [cell.text for cell in started.page.select("tbody th, tbody td")]
    assert cells[-8:] == ["6 or 8", "10/36", "× 5/11", "= 125/990", "In all", "", "", "488/990"]
    assert "488/990 is 244/495, which is 49.29%" in text


NOBODY = {"group_id": 1, "was_set": True, "on_paper": False, "excused": False}


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        (schema.lesson_work.update().values(counts={"craps.win": 9}), "different counts"),
        (schema.lesson_work.update().values(step="other"), "none of its class's lessons"),
        (schema.lesson_work.update().values(group_id=9), "none of that lesson's groups"),
        (schema.classes.update().values(lesson=None), "present lesson does not match"),
        (schema.lesson_groups.update().values(ticks={"other": True}), "does not fit its lesson"),
        (schema.lesson_groups.update().values(pooled=True), "is out of date"),
        (schema.lesson_runs.update().values(content='{"steps": []}'), "does not match its steps"),
        (schema.lesson_runs.update().values(content=""), "cannot be read"),
        (schema.lesson_members.insert().values(NOBODY), "member who is not in the class"),
        (schema.seats.update().values(bookmarks={"1": [99, 99]}), "does not exist"),
    ],
)
def test_check_notices_damage(started, database, dice, damage, problem):
    dice(WIN)
    go_to_step(started, "first-games").student().play_craps()
    with database.writing() as connection:
        connection.execute(damage)
    assert problem in audit(database).problems[0]


def test_a_restored_backup_carries_on_with_the_lesson(started, database, tmp_path):
    if not database.is_sqlite:
        return  # PostgreSQL is backed up with its own tools
    live, copy = Path(database.engine.url.database), tmp_path / "copy"
    sam = go_to_step(started, "prediction").student().press("Send", answer="40")
    backup.back_up(live, copy)
    sam.press("Send", answer="70")
    started.at().press("End lesson")
    backup.restore(copy, live)
    assert "Sent: 40%" in sam.open("/lesson").text


def test_deleting_a_class_deletes_its_lessons(started, database):
    go_to_step(started, "prediction").student().press("Send", answer="40")
    started.at("/delete")
    started.press(started.buttons[0], confirm="y")
    with database.reading() as connection:
        for table in (schema.lesson_runs, schema.lesson_work):
            assert connection.scalar(sa.select(sa.func.count()).select_from(table)) == 0
