"""Tallies that a teacher types in for students with no phone.

They belong to no seat and earn no credit, so a run keeps them beside its lesson.
"""

import json
from dataclasses import replace
from typing import NamedTuple

from webapp.engine.game import IllegalMove
from webapp.lessons.locking import LockedClass, locked
from webapp.lessons.steps import PAPER_TALLIES, Ask, lesson_of
from webapp.lessons.widgets.tally import TallyQuestion
from webapp.storage import classes, lesson_runs
from webapp.storage.database import Connection, Database
from webapp.storage.lesson_runs import LessonRun

MAX_IN_A_RUN = 300
NO_SUCH_TALLY = "That lesson has no such tally."


class PaperTally(NamedTuple):
    form: str  # names the form that sent it, so that a second sending adds nothing
    group: int
    step: str
    answer: str


def _stored(content: str | None) -> list[PaperTally]:
    return [PaperTally(*each) for each in json.loads(content or "{}").get(PAPER_TALLIES, ())]


def of_step(connection: Connection, run_id: int, key: str, group: int | None) -> list[PaperTally]:
    """List one group's tallies for a question, or every group's, oldest first."""
    every = _stored(lesson_runs.content(connection, run_id))
    return [each for each in every if each.step == key and group in (None, each.group)]


def tally_step(run: LessonRun, key: str) -> Ask | None:
    step = lesson_of(run).step(key) if key in run.by_key else None
    return step if isinstance(step, Ask) and isinstance(step.question, TallyQuestion) else None


def add(database: Database, code: str, tally: PaperTally) -> None:
    """Check a tally as a student's is checked, and store it, or raise typed.Unreadable."""
    with locked(database, code) as held:
        held.require_open()
        run, _ = held.group(tally.group)
        if not (step := tally_step(run, tally.step)):
            raise IllegalMove(NO_SUCH_TALLY)
        tally = tally._replace(answer=step.question.read(tally.answer))
        if tally in (stored := _stored(run.content)):
            return
        if len(stored) >= MAX_IN_A_RUN:
            raise IllegalMove(f"A lesson can take {MAX_IN_A_RUN} tallies from paper.")
        _save(held, run, [*stored, tally])


def remove(database: Database, code: str, tally: PaperTally) -> None:
    with locked(database, code) as held:
        held.require_open()
        run, _ = held.group(tally.group)
        _save(held, run, [each for each in _stored(run.content) if each != tally])


def _save(held: LockedClass, run: LessonRun, tallies: list[PaperTally]) -> None:
    content = json.dumps(json.loads(run.content) | {PAPER_TALLIES: tallies})
    lesson_runs.save(held.connection, replace(run, content=content))
    classes.announce(held.connection, run.class_id)
