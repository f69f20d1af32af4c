"""What each seat has done in a lesson: one row for each question answered or task begun.

Whoever writes a seat's work locks the seat first, so two writers never meet.
"""

import json
from dataclasses import dataclass, field, replace
from typing import Any

import sqlalchemy as sa

from webapp.storage.database import Connection
from webapp.storage.hot import Hot, as_text, to_text
from webapp.storage.lesson_state import LessonPlace, StepRules
from webapp.storage.schema import lesson_work, seats
from webapp.storage.totals import Totals


@dataclass(frozen=True)
class Work:
    run_id: int
    step: str  # its key
    seat_id: int
    at: float = 0  # of the first answer, or the latest move
    done_at: float | None = None  # when the latest answer was given, or the target reached

    answer: str | None = None
    is_right: bool | None = None  # None if the question has no right answer
    picked: bool = False  # by the teacher, for the projector

    counts: Totals = field(default_factory=Totals)  # up to the move that reached the target
    extra: Totals = field(default_factory=Totals)  # after it
    # The first and last version of each stretch of the seat's history that was played on this step.
    stretches: tuple[tuple[int, int], ...] = ()

    @property
    def is_done(self) -> bool:
        return self.done_at is not None

    def after_move(self, rules: StepRules, version: int, at: float, more: Totals) -> "Work":
        earlier, first = self.stretches, version
        if earlier and earlier[-1][1] == version - 1:
            earlier, first = earlier[:-1], earlier[-1][0]
        moved = replace(self, at=at, stretches=(*earlier, (first, version)))
        if self.is_done:
            return replace(moved, extra=self.extra.plus(more))
        counts = self.counts.plus(more)
        is_reached = rules.progress(counts) >= rules.target
        return replace(moved, counts=counts, done_at=at if is_reached else None)


_rows = lesson_work.c
_JSON = ("counts", "extra", "stretches")
_SELECT = sa.select(*as_text(lesson_work))
_OF_SEAT = _SELECT.where(_rows.seat_id == sa.bindparam("seat"), _rows.run_id == sa.bindparam("run"))
_OWN, _ONE = Hot(_OF_SEAT), Hot(_OF_SEAT.where(_rows.step == sa.bindparam("key")))
_CHANGING = [column.name for column in lesson_work.c if not column.primary_key]
_SAVE = Hot(
    sa.text(
        f"INSERT INTO lesson_work VALUES ({', '.join(f':{each.name}' for each in _rows)}) "
        "ON CONFLICT (run_id, step, seat_id) DO UPDATE SET "
        + ", ".join(f"{name} = excluded.{name}" for name in _CHANGING)
    )
)


def _from_row(row: Any) -> Work:
    run_id, step, seat_id, at, done_at, answer, is_right, picked, counts, extra, stretches = row
    return Work(
        run_id,
        step,
        seat_id,
        at,
        done_at,
        answer,
        None if is_right is None else bool(is_right),
        bool(picked),
        *_parsed(counts, extra, stretches),
    )


def _parsed(counts: str, extra: str, stretches: str) -> tuple[Totals, Totals, Any]:
    """In one go, since a projector reads a whole class's rows every few seconds."""
    within, beyond, played = json.loads(f"[{counts},{extra},{stretches}]")
    return Totals(within), Totals(beyond), tuple(map(tuple, played))


def find(connection: Connection, run_id: int, key: str, seat_id: int) -> Work:
    """Blank if the seat has done nothing there."""
    rows = _ONE.run(connection, {"run": run_id, "key": key, "seat": seat_id}).fetchall()
    return _from_row(rows[0]) if rows else Work(run_id, key, seat_id)


def save(connection: Connection, work: Work) -> None:
    _SAVE.run(connection, vars(work) | {name: to_text(getattr(work, name)) for name in _JSON})


def count_move(
    connection: Connection,
    place: LessonPlace,
    seat_id: int,
    version: int,
    at: float,
    counts: Totals,
) -> None:
    work = find(connection, place.run, place.rules.key, seat_id)
    save(connection, work.after_move(place.rules, version, at, counts))


def own(connection: Connection, run_id: int, seat_id: int) -> dict[str, Work]:
    """A seat's work in one run, by the step's key."""
    rows = _OWN.run(connection, {"run": run_id, "seat": seat_id}).fetchall()
    return {work.step: work for work in map(_from_row, rows)}


def of_seat(connection: Connection, seat_id: int) -> list[Work]:
    return list(map(_from_row, connection.execute(_SELECT.where(_rows.seat_id == seat_id))))


def of_step(connection: Connection, run_id: int, key: str) -> dict[int, Work]:
    """By seat id, in order of arrival. Removed seats are left out."""
    query = _SELECT.join(seats).where(_rows.run_id == run_id, _rows.step == key, ~seats.c.removed)
    rows = connection.execute(query.order_by(_rows.seat_id)).all()
    return {work.seat_id: work for work in map(_from_row, rows)}


def steps_done(connection: Connection, run_id: int) -> dict[int, tuple[int, float | None]]:
    """For each seat that has begun: how many steps it has done, and when it did the latest."""
    query = sa.select(_rows.seat_id, sa.func.count(_rows.done_at), sa.func.max(_rows.done_at))
    rows = connection.execute(query.where(_rows.run_id == run_id).group_by(_rows.seat_id))
    return {seat_id: (done, latest) for seat_id, done, latest in rows}


def answers(connection: Connection, run_id: int, key: str) -> list[Any]:
    """For the export: the answers to one question, with who gave them."""
    who = (seats.c.number, seats.c.name, seats.c.removed)
    query = sa.select(*who, _rows.seat_id, _rows.answer, _rows.is_right, _rows.done_at)
    query = query.join_from(lesson_work, seats).where(_rows.run_id == run_id, _rows.step == key)
    return list(connection.execute(query.order_by(seats.c.number)))


def students(connection: Connection, class_id: int) -> list[Any]:
    """Everyone who is expected to take part: their id, number and name."""
    query = sa.select(seats.c.id, seats.c.number, seats.c.name).order_by(seats.c.number)
    present = query.where(seats.c.class_id == class_id, ~seats.c.removed)
    return list(connection.execute(present).all())
