"""Groups: those who take a run together, live or each at their own pace. Writers lock the class."""

import math
import time
from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import sqlalchemy as sa

from webapp.storage import classes
from webapp.storage.database import Connection
from webapp.storage.hot import to_text
from webapp.storage.lesson_runs import LessonRun
from webapp.storage.lesson_state import CurrentLesson
from webapp.storage.schema import lesson_groups, lesson_sections

_groups = lesson_groups.c


@dataclass(frozen=True, kw_only=True)
class Group:
    id: int = 0
    run_id: int
    class_id: int
    # While it is open, these take in whoever arrives. With neither, it has only its members.
    for_everyone: bool = False
    sections: tuple[str, ...] = ()
    self_paced: bool = False
    started_at: float
    is_open: bool = True
    due_at: float | None = None
    makes_up: int | None = None  # the group whose steps it repeats
    pooled: bool = False  # whether its slides show every group's results

    step: int = 1  # where the teacher is, or stopped
    return_to: int | None = None  # the planned step that a quick question interrupted
    given: tuple[int, ...] = ()  # the numbers of its steps, in the order in which they first came

    # Steps by their keys, as they stood when the teacher last moved or ended a live group.
    used: tuple[str, ...] = ()  # somebody did something there
    marked: tuple[str, ...] = ()  # somebody's answer there was marked right or wrong
    ticks: Mapping[str, bool] = field(default_factory=dict)  # the teacher's word on what counts

    opened_at: float
    earlier_seconds: float = 0  # for how long it was open before that

    @property
    def is_live(self) -> bool:
        return self.is_open and not self.self_paced

    @property
    def seconds_used(self) -> float:
        return self.earlier_seconds + (time.time() - self.opened_at if self.is_open else 0)

    def takes_in(self, sections: Set[str]) -> bool:
        """Whether it is for a student who is in these sections."""
        return self.for_everyone or not sections.isdisjoint(self.sections)

    def current(self, run: LessonRun) -> CurrentLesson:
        numbers = self.given if self.self_paced else (self.step,)
        return CurrentLesson(
            group=self.id,
            run=run.id,
            lesson=run.lesson,
            length=run.length,
            step=self.step,
            self_paced=self.self_paced,
            due_at=self.due_at,
            given=self.given,
            rules=tuple(run.steps[number - 1] for number in numbers),
            for_everyone=self.for_everyone,
            pooled=self.pooled,
        )


def is_late(done_at: float | None, due_at: float | None) -> bool:
    """Whether work came after the minute in which it was due.

    >>> is_late(119.9, 60), is_late(120, 60), is_late(120, None)
    (False, True, False)
    """
    return due_at is not None and math.floor((done_at or 0) / 60) > math.floor(due_at / 60)


def _columns(group: Group) -> dict[str, Any]:
    return {name: value for name, value in vars(group).items() if name not in ("id", "sections")}


def create(connection: Connection, run: LessonRun, group: Group) -> Group:
    add = lesson_groups.insert().values(**_columns(group), current="")
    group = replace(group, id=connection.execute(add.returning(_groups.id)).scalar_one())
    if rows := [{"group_id": group.id, "section": section} for section in group.sections]:
        connection.execute(lesson_sections.insert(), rows)
    save(connection, run, group)
    classes.announce(connection, group.class_id)
    return group


def save(connection: Connection, run: LessonRun, group: Group) -> None:
    """Store a group, and bring its class's copy of the live group up to date."""
    values = _columns(group) | {"current": to_text(asdict(group.current(run)))}
    connection.execute(lesson_groups.update().where(_groups.id == group.id).values(values))
    copy_live_group(connection, group.class_id)


def copy_live_group(connection: Connection, class_id: int) -> None:
    live = sa.select(_groups.current).where(_groups.is_open, ~_groups.self_paced)
    text = connection.scalar(live.where(_groups.class_id == class_id))
    classes.set_lesson(connection, class_id, CurrentLesson.from_text(text) if text else None)


def stored_current(connection: Connection, group: Group) -> CurrentLesson:
    query = sa.select(_groups.current).where(_groups.id == group.id)
    return CurrentLesson.from_text(connection.execute(query).scalar_one())


def _where(connection: Connection, *conditions: Any) -> list[Group]:
    sections = defaultdict(list)
    named = lesson_sections.select().join(lesson_groups).where(*conditions)
    for group_id, section in connection.execute(named):
        sections[group_id].append(section)
    query = sa.select(*(column for column in _groups if column.name != "current"))
    rows = connection.execute(query.where(*conditions).order_by(_groups.id))
    return [_from_row(row, sections[row.id]) for row in rows]


def _from_row(row: Any, sections: list[str]) -> Group:
    lists = {name: tuple(getattr(row, name)) for name in ("given", "used", "marked")}
    return Group(**row._asdict() | lists, sections=tuple(sorted(sections)))


def find(connection: Connection, class_id: int, group_id: int) -> Group | None:
    return next(
        iter(_where(connection, _groups.class_id == class_id, _groups.id == group_id)), None
    )


def of_run(connection: Connection, run: LessonRun) -> list[Group]:
    """List a run's groups, oldest first."""
    return _where(connection, _groups.run_id == run.id)


def of_class(connection: Connection, class_id: int) -> list[Group]:
    """List a class's groups, oldest first."""
    return _where(connection, _groups.class_id == class_id)


def open_homework(connection: Connection, class_id: int) -> list[Group]:
    """List a class's open self-paced groups, oldest first."""
    return _where(connection, _groups.class_id == class_id, _groups.is_open, _groups.self_paced)


def delete(connection: Connection, group: Group) -> None:
    connection.execute(lesson_groups.delete().where(_groups.id == group.id))
