"""Runs: one lesson for one class, which is one column of its gradebook. Writers lock the class."""

import time
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

import sqlalchemy as sa

from webapp.storage.database import Connection
from webapp.storage.hot import Hot
from webapp.storage.lesson_state import StepRules
from webapp.storage.schema import lesson_runs

_runs = lesson_runs.c
_CONTENT = Hot(sa.select(_runs.content).where(_runs.id == sa.bindparam("run")))


@dataclass(frozen=True)
class LessonRun:
    id: int
    class_id: int
    lesson: str
    started_at: float
    steps: tuple[StepRules, ...]  # as they were when it began, and then its quick questions
    content: str = field(repr=False)  # the words of those steps; see lessons/steps.py
    number: int | None  # of its column. A question in free play has none until it is ticked
    title: str

    @cached_property
    def length(self) -> int:
        """The number of planned steps."""
        return sum(not rules.is_quick for rules in self.steps)

    @cached_property
    def by_key(self) -> dict[str, StepRules]:
        return {rules.key: rules for rules in self.steps}


def _from_row(row: Any) -> LessonRun:
    return LessonRun(**row._asdict() | {"steps": tuple(map(StepRules.from_json, row.steps))})


def create(
    connection: Connection,
    class_id: int,
    lesson: str,
    title: str,
    content: str,
    steps: Sequence[StepRules],
) -> LessonRun:
    """Add a run. One with planned steps takes the next column."""
    add = lesson_runs.insert().values(
        class_id=class_id,
        lesson=lesson,
        title=title,
        content=content,
        started_at=time.time(),
        steps=list(map(asdict, steps)),
        number=next_number(connection, class_id) if steps else None,
    )
    return _from_row(connection.execute(add.returning(lesson_runs)).one())


def next_number(connection: Connection, class_id: int) -> int:
    latest = sa.select(sa.func.max(_runs.number)).where(_runs.class_id == class_id)
    return (connection.scalar(latest) or 0) + 1


def find(connection: Connection, class_id: int, run_id: int) -> LessonRun | None:
    query = lesson_runs.select().where(_runs.class_id == class_id, _runs.id == run_id)
    row = connection.execute(query).first()
    return _from_row(row) if row else None


def content(connection: Connection, run_id: int) -> str | None:
    """Return the lesson that a run stored, or None if the run has been deleted."""
    rows = _CONTENT.run(connection, {"run": run_id}).fetchall()
    return str(rows[0][0]) if rows else None


def of_class(connection: Connection, class_id: int) -> list[LessonRun]:
    """List a class's runs, oldest first."""
    query = lesson_runs.select().where(_runs.class_id == class_id)
    return list(map(_from_row, connection.execute(query.order_by(_runs.id))))


def latest_of_lessons(
    connection: Connection, class_id: int, other_than: Collection[str]
) -> list[LessonRun]:
    """List the latest run of each lesson that a class has had, apart from these lessons."""
    latest = sa.select(sa.func.max(_runs.id)).group_by(_runs.lesson)
    latest = latest.where(_runs.class_id == class_id, _runs.lesson.not_in(other_than))
    query = lesson_runs.select().where(_runs.id.in_(latest)).order_by(_runs.id)
    return list(map(_from_row, connection.execute(query)))


def save(connection: Connection, run: LessonRun) -> None:
    values = asdict(run)
    connection.execute(lesson_runs.update().where(_runs.id == values.pop("id")).values(values))


def delete(connection: Connection, run: LessonRun) -> None:
    """Delete a run, with its groups, work, points and scores."""
    connection.execute(lesson_runs.delete().where(_runs.id == run.id))
