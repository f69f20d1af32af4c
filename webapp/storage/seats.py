"""Seats: a name, a bankroll and the games in progress, in one versioned row."""

import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import sqlalchemy as sa

from webapp.storage import class_totals, history, lesson_work
from webapp.storage.classes import Classroom, ClassSettings
from webapp.storage.database import Connection
from webapp.storage.history import Logged
from webapp.storage.hot import Hot, as_text, to_text
from webapp.storage.keys import new_code
from webapp.storage.lesson_state import Bookmark, CurrentLesson, LessonPlace
from webapp.storage.schema import classes, seats
from webapp.storage.seat_lessons import open_groups
from webapp.storage.state import State
from webapp.storage.totals import DECISIONS, Totals

RECOVERY_CODE_LENGTH = 16  # 65 bits

PLAYING_ALONE = ClassSettings()


class Conflict(Exception):
    """The seat has moved on since it was read, so nothing was saved."""


@dataclass(frozen=True)
class Seat:
    id: int
    number: int | None  # within its class, which tells two Sams apart
    name: str
    recovery_code: str
    removed: bool
    version: int
    active_at: float
    state: State
    classroom: Classroom | None
    bookmarks: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # by the group's id
    groups: tuple[CurrentLesson, ...] = ()  # the open ones that it is in, oldest first
    looking_at: int | None = None  # a run that one request is about; it is not stored

    @property
    def stamp(self) -> str:
        """What a form carries, to say which state it was drawn from."""
        return f"{self.id}.{self.version}"

    @cached_property
    def settings(self) -> ClassSettings:
        """The class's own, under those of the lesson's step."""
        if not self.classroom:
            return PLAYING_ALONE
        place = self.place
        return self.classroom.settings.during(place.rules) if place else self.classroom.settings

    @cached_property
    def lesson(self) -> CurrentLesson | None:
        """The live group, or else the unfinished homework that the seat opened or was set first."""
        if not self.classroom or self.classroom.settings.ended:
            return None
        if self.looking_at is None:
            choices = [each for each in self.groups if not self.has_finished(each)]
        else:
            choices = [each for each in self.groups if each.run == self.looking_at]
        return min(choices, key=self._precedence, default=None)

    def _precedence(self, group: CurrentLesson) -> tuple[bool, bool, float]:
        return group.self_paced, self.has_finished(group), -self.bookmark_in(group).opened_at

    def bookmark_in(self, group: CurrentLesson) -> Bookmark:
        first = group.given[0]
        return Bookmark(*self.bookmarks.get(str(group.group), (first, first)))

    def has_finished(self, group: CurrentLesson) -> bool:
        return group.is_finished_at(self.bookmark_in(group))

    @property
    def bookmark(self) -> Bookmark:
        return self.bookmark_in(self.lesson) if self.lesson else Bookmark()

    @property
    def place(self) -> LessonPlace | None:
        """The run and step that this seat is on, with the step's rules and options."""
        lesson = self.lesson
        return lesson.place(self.bookmark.step) if lesson else None


_OWN = ("id", "number", "name", "recovery_code", "removed", "version", "active_at", "state")
SELECT = sa.select(
    *as_text(seats, *_OWN), *as_text(classes), *as_text(seats, "bookmarks"), open_groups()
).outerjoin_from(seats, classes)

_LOCK = Hot(
    SELECT.where(seats.c.id == sa.bindparam("seat")).with_for_update(of=seats, key_share=True)
)

_MOVED = ("version", "active_at", "state", "balance", "decisions", "cost_per_decision")
_SAVE = Hot(
    seats.update()
    .where(seats.c.id == sa.bindparam("seat"), seats.c.version == sa.bindparam("read_version"))
    .values(dict.fromkeys(_MOVED))
)


def from_row(row: Any) -> Seat:
    seat_id, number, name, code, removed, version, active_at, state, *in_class = row[:-2]
    bookmarks, open_lessons = row[-2:]
    groups = map(CurrentLesson.from_text, open_lessons.split("\n")) if open_lessons else ()
    classroom = Classroom.from_row(in_class) if in_class[0] else None
    state = State.from_json(json.loads(state))
    own = (seat_id, number, name, code, bool(removed), version, active_at, state)
    in_order = tuple(sorted(groups, key=lambda each: each.group))
    return Seat(*own, classroom, json.loads(bookmarks) if bookmarks else {}, in_order)


def sort_columns(state: State) -> dict[str, Any]:
    return {
        "balance": state.balance,
        "decisions": state.totals[DECISIONS],
        "cost_per_decision": state.cost_per_decision,
    }


def create(connection: Connection, name: str, classroom: Classroom | None) -> Seat:
    """Add an empty seat. In a class it takes the number of the latest seat to be counted."""
    number = classroom.seats if classroom else None
    code, state = new_code(RECOVERY_CODE_LENGTH), State()
    row = {"name": name, "recovery_code": code, "removed": False, "version": 0, "active_at": 0}
    row |= {"class_id": classroom and classroom.id, "number": number, "state": state.to_json()}
    added = connection.execute(seats.insert().returning(seats.c.id), row | sort_columns(state))
    return Seat(added.scalar_one(), number, name, code, False, 0, 0, state, classroom)


def save(
    connection: Connection,
    seat: Seat,
    state: State,
    logged: Logged,
    counts: Totals,
    task_counts: Totals | None = None,
) -> None:
    """Store a move, or raise Conflict if another got there first.

    `counts` go to the class's totals, and `task_counts`, which are None outside a lesson's task, to
    the seat's work on it.
    """
    is_teachers_move = state.voided is not None
    active_at = seat.active_at if is_teachers_move else logged.at
    row = {"version": logged.version, "active_at": active_at, "state": to_text(state.to_json())}
    as_read = {"seat": seat.id, "read_version": seat.version}
    if _SAVE.run(connection, as_read | row | sort_columns(state)).rowcount != 1:
        raise Conflict
    history.append(connection, logged)
    place = None if task_counts is None else seat.place
    if place and lesson_work.count_move(connection, place, logged, task_counts or Totals()):
        note_step_done(connection, seat)
    if seat.classroom and counts:
        class_totals.add(connection, seat.classroom.id, counts)


def set_bookmark(connection: Connection, seat: Seat, group_id: int, bookmark: Bookmark) -> None:
    """Store how far a locked seat has gone in a self-paced group."""
    stored = connection.scalar(sa.select(seats.c.bookmarks).where(seats.c.id == seat.id)) or {}
    change(connection, seat, bookmarks=stored | {str(group_id): bookmark})


def note_step_done(connection: Connection, seat: Seat) -> None:
    """Finish a locked seat's homework, if the step that it has just done is the last."""
    lesson, bookmark = seat.lesson, seat.bookmark
    if lesson and lesson.self_paced and bookmark.step == lesson.given[-1]:
        finished = Bookmark(bookmark.step, bookmark.step + 1, time.time())
        set_bookmark(connection, seat, lesson.group, finished)


def where(connection: Connection, *conditions: Any) -> Seat | None:
    row = connection.execute(SELECT.where(*conditions)).first()
    return from_row(row) if row else None


def by_id(connection: Connection, seat_id: int) -> Seat | None:
    return where(connection, seats.c.id == seat_id)


def by_recovery_code(connection: Connection, code: str) -> Seat | None:
    return where(connection, seats.c.recovery_code == code)


def by_number(connection: Connection, classroom: Classroom, number: int) -> Seat | None:
    return where(connection, seats.c.class_id == classroom.id, seats.c.number == number)


def ids(connection: Connection, classroom: Classroom | None = None) -> list[int]:
    """Of one class's seats, or of all."""
    query = sa.select(seats.c.id).order_by(seats.c.id)
    return list(
        connection.scalars(query.where(seats.c.class_id == classroom.id) if classroom else query)
    )


def stored_sort_columns(connection: Connection, seat: Seat) -> dict[str, Any]:
    columns = (seats.c[name] for name in sort_columns(seat.state))
    return connection.execute(sa.select(*columns).where(seats.c.id == seat.id)).one()._asdict()


def lock_all(connection: Connection, classroom: Classroom) -> list[Seat]:
    query = SELECT.where(seats.c.class_id == classroom.id).order_by(seats.c.id)
    return list(map(from_row, connection.execute(query.with_for_update(of=seats))))


def lock(connection: Connection, seat_id: int) -> Seat | None:
    rows = _LOCK.run(connection, {"seat": seat_id}).fetchall()
    return from_row(rows[0]) if rows else None


def change(connection: Connection, seat: Seat, **values: object) -> None:
    """Change what is no part of the game, such as the name."""
    connection.execute(seats.update().where(seats.c.id == seat.id).values(values))


def prune(connection: Connection, idle_since: float, really: bool) -> int:
    """Count the seats outside any class that have not moved since then, and perhaps delete them."""
    abandoned = sa.and_(seats.c.class_id.is_(None), seats.c.active_at < idle_since)
    if really:
        in_order = sa.select(seats.c.id).where(abandoned).order_by(seats.c.id).with_for_update()
        return connection.execute(seats.delete().where(seats.c.id.in_(in_order))).rowcount
    return connection.execute(sa.select(sa.func.count()).where(abandoned)).scalar_one()
