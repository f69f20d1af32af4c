"""What a teacher does with a lesson: start it, step through it and end it. No request is needed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256

from webapp.engine.game import IllegalMove
from webapp.lessons.steps import Lesson
from webapp.storage import classes, lesson_runs, lesson_work, seats
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection, Database
from webapp.storage.lesson_runs import LessonRun

MAX_RUNS = 200  # in one class
MAX_PICKS = 4  # the texts that fit on a slide


@contextmanager
def _locked(database: Database, code: str) -> Iterator[tuple[Connection, Classroom]]:
    with database.writing() as connection:
        classroom = classes.find(connection, code, lock=True)
        if not classroom:
            raise IllegalMove("This class no longer exists.")
        if classroom.settings.ended:
            raise IllegalMove("This class has ended. Reopen it first.")
        yield connection, classroom


def _put_on(connection: Connection, classroom: Classroom, run: LessonRun) -> None:
    revision = classroom.lesson.revision + 1 if classroom.lesson else 0
    classes.save(connection, replace(classroom, lesson=run.running(revision)))


def start(
    database: Database,
    code: str,
    lesson: Lesson,
    self_paced: bool = False,
    due_at: float | None = None,
) -> bool:
    """False if a lesson is already running, as after a double press."""
    with _locked(database, code) as (connection, classroom):
        if classroom.lesson:
            return False
        if len(lesson_runs.of_class(connection, classroom.id)) >= MAX_RUNS:
            raise IllegalMove(f"This class has had its limit of {MAX_RUNS} lessons. Make another.")
        steps = [step.rules() for step in lesson.steps]
        run = lesson_runs.create(
            connection, classroom.id, lesson.id, lesson.content, steps, self_paced, due_at
        )
        _put_on(connection, classroom, run)
        return True


def resume(database: Database, code: str, run_id: int) -> bool:
    """Take up an earlier run where it stopped. False if a lesson is running."""
    with _locked(database, code) as (connection, classroom):
        run = lesson_runs.find(connection, classroom.id, run_id)
        if classroom.lesson or not run:
            return False
        _put_on(connection, classroom, run)
        return True


def move(database: Database, code: str, run_id: int, from_step: int, by: int) -> bool:
    """Go `by` steps on. False if the class is no longer where the teacher's screen had it."""
    with _locked(database, code) as (connection, classroom):
        now = classroom.lesson
        if not now or now.self_paced or (now.run, now.step) != (run_id, from_step):
            return False
        run = lesson_runs.find(connection, classroom.id, run_id)
        if not run or not 1 <= from_step + by <= now.length:
            return False
        _put_on(connection, classroom, lesson_runs.go_to_step(connection, run, from_step + by))
        return True


def end(database: Database, code: str, run_id: int) -> bool:
    """The class's own settings were never changed, so they simply apply again."""
    with _locked(database, code) as (connection, classroom):
        if not classroom.lesson or classroom.lesson.run != run_id:
            return False
        classes.save(connection, replace(classroom, lesson=None))
        return True


def fingerprint(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def pick(
    database: Database, code: str, run_id: int, key: str, seat_id: int, seen: str, picked: bool
) -> None:
    """Put a text on the projector or take it off. `seen` is the fingerprint of what the teacher
    read, so that a student cannot slip other words in."""
    with _locked(database, code) as (connection, classroom):
        run = lesson_runs.find(connection, classroom.id, run_id)
        if not run or key not in [rules.key for rules in run.steps]:
            raise IllegalMove("This class was asked no such question.")
        seats.lock(connection, seat_id)
        texts = lesson_work.of_step(connection, run_id, key)
        work = texts.get(seat_id)
        if not work or not work.answer or (picked and fingerprint(work.answer) != seen):
            raise IllegalMove(
                "That answer has just been changed. Read it again before you pick it."
            )
        if picked and not work.picked and sum(each.picked for each in texts.values()) >= MAX_PICKS:
            raise IllegalMove(f"The slide holds {MAX_PICKS} answers. Take one off first.")
        lesson_work.save(connection, replace(work, picked=picked))
        if now := classroom.lesson:
            changed = replace(now, revision=now.revision + 1)
            classes.save(connection, replace(classroom, lesson=changed))
