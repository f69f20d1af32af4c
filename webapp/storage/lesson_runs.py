"""Runs: each time that a class takes a lesson."""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import sqlalchemy as sa

from webapp.storage.database import Connection
from webapp.storage.hot import Hot
from webapp.storage.lesson_state import CurrentLesson, StepRules
from webapp.storage.schema import lesson_runs

_CONTENT = Hot(sa.select(lesson_runs.c.content).where(lesson_runs.c.id == sa.bindparam("run")))
_FURTHEST = Hot(sa.select(lesson_runs.c.furthest).where(lesson_runs.c.id == sa.bindparam("run")))


@dataclass(frozen=True)
class LessonRun:
    id: int
    class_id: int
    lesson: str
    started_at: float
    self_paced: bool
    due_at: float | None
    step: int  # where the teacher is, or stopped
    furthest: int
    steps: tuple[StepRules, ...]  # as they were when it began
    content: str = field(repr=False)  # the lesson as it was then; see lessons/steps.py

    def running(self, revision: int = 0) -> CurrentLesson:
        rules = self.steps if self.self_paced else (self.steps[self.step - 1],)
        length = len(self.steps)
        return CurrentLesson(
            self.id, self.lesson, length, self.step, self.self_paced, self.due_at, rules, revision
        )

    def is_late(self, done_at: float | None) -> bool:
        return done_at is not None and self.due_at is not None and done_at > self.due_at


def _from_row(row: Any) -> LessonRun:
    return LessonRun(**row._asdict() | {"steps": tuple(map(StepRules.from_json, row.steps))})


def create(
    connection: Connection,
    class_id: int,
    lesson: str,
    content: str,
    steps: Sequence[StepRules],
    self_paced: bool,
    due_at: float | None,
) -> LessonRun:
    add = lesson_runs.insert().values(
        class_id=class_id,
        lesson=lesson,
        content=content,
        started_at=time.time(),
        self_paced=self_paced,
        due_at=due_at,
        step=1,
        furthest=1,
        steps=list(map(asdict, steps)),
    )
    return _from_row(connection.execute(add.returning(lesson_runs)).one())


def find(connection: Connection, class_id: int, run_id: int) -> LessonRun | None:
    query = lesson_runs.select().where(
        lesson_runs.c.class_id == class_id, lesson_runs.c.id == run_id
    )
    row = connection.execute(query).first()
    return _from_row(row) if row else None


def content(connection: Connection, run_id: int) -> str | None:
    """Return the lesson that a run stored, or None if the run has been deleted."""
    rows = _CONTENT.run(connection, {"run": run_id}).fetchall()
    return str(rows[0][0]) if rows else None


def furthest(connection: Connection, run_id: int) -> int:
    """Return the highest step reached."""
    rows = _FURTHEST.run(connection, {"run": run_id}).fetchall()
    return int(rows[0][0]) if rows else 0


def of_class(connection: Connection, class_id: int) -> list[LessonRun]:
    """List a class's runs, oldest first."""
    query = lesson_runs.select().where(lesson_runs.c.class_id == class_id)
    return list(map(_from_row, connection.execute(query.order_by(lesson_runs.c.id))))


def go_to_step(connection: Connection, run: LessonRun, step: int) -> LessonRun:
    """The class must be locked."""
    furthest = max(step, run.furthest)
    change = lesson_runs.update().where(lesson_runs.c.id == run.id)
    connection.execute(change.values(step=step, furthest=furthest))
    return replace(run, step=step, furthest=furthest)
