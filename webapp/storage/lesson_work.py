"""What each seat has done in a lesson: one row for each question answered or task begun.

Whoever writes a seat's work locks the seat first, so two writers never meet.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import sqlalchemy as sa

from webapp.storage.database import Connection
from webapp.storage.history import Logged
from webapp.storage.hot import Hot, as_text, to_text
from webapp.storage.lesson_state import LessonPlace, StepRules
from webapp.storage.schema import lesson_work, seats
from webapp.storage.seat_lessons import seats_of_student
from webapp.storage.totals import Totals

# The moves with which a task's game can begin. Play that was begun before a task is no part of it.
OPENING_MOVES = ("craps-wager", "vingt-et-un-new", "loaded-die-throw")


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

    group_id: int = 0  # in which it was begun

    @property
    def is_done(self) -> bool:
        return self.done_at is not None

    def runs_up_to(self, version: int) -> bool:
        """Whether the move before this one was made on this step."""
        return bool(self.stretches) and self.stretches[-1][1] == version - 1

    def after_move(self, rules: StepRules, version: int, at: float, more: Totals) -> "Work":
        earlier, first = self.stretches, version
        if self.runs_up_to(version):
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
_IN_RUN = _SELECT.where(_rows.run_id == sa.bindparam("run"))
_ONE = Hot(_IN_RUN.where(_rows.seat_id == sa.bindparam("seat"), _rows.step == sa.bindparam("key")))
_OF_STUDENT = Hot(
    _SELECT.where(
        _rows.seat_id.in_(seats_of_student(sa.bindparam("seat"))),
        # Without the + 0, both databases go by the run's index, through the whole class's work.
        _rows.run_id + 0 == sa.bindparam("run"),
    )
)
_CHANGING = [column.name for column in lesson_work.c if not column.primary_key]
_SAVE = Hot(
    sa.text(
        f"INSERT INTO lesson_work SELECT {', '.join(f':{each.name}' for each in _rows)} "
        # A move can cross with the deletion of its group.
        "WHERE EXISTS (SELECT 1 FROM lesson_groups WHERE id = :group_id) "
        "ON CONFLICT (run_id, step, seat_id) DO UPDATE SET "
        + ", ".join(f"{name} = excluded.{name}" for name in _CHANGING)
    )
)


def _from_row(row: Any) -> Work:
    run_id, step, seat_id, at, done_at, answer, is_right, picked, *counts, group_id = row
    return Work(
        run_id,
        step,
        seat_id,
        at,
        done_at,
        answer,
        None if is_right is None else bool(is_right),
        bool(picked),
        *_parsed(*counts),
        group_id,
    )


def _parsed(counts: str, extra: str, stretches: str) -> tuple[Totals, Totals, Any]:
    """Parse the three in one go, since a projector reads a whole class's rows every few seconds."""
    within, beyond, played = json.loads(f"[{counts},{extra},{stretches}]")
    return Totals(within), Totals(beyond), tuple(map(tuple, played))


def find(connection: Connection, run_id: int, key: str, seat_id: int) -> Work:
    """Return a seat's work on a step, which is blank if it has done nothing there."""
    rows = _ONE.run(connection, {"run": run_id, "key": key, "seat": seat_id}).fetchall()
    return _from_row(rows[0]) if rows else Work(run_id, key, seat_id)


def save(connection: Connection, work: Work) -> None:
    _SAVE.run(connection, vars(work) | {name: to_text(getattr(work, name)) for name in _JSON})


def count_move(connection: Connection, place: LessonPlace, move: Logged, counts: Totals) -> bool:
    """Add a move to its seat's task, and return whether it was the one that finished it."""
    before = find(connection, place.run, place.rules.key, move.seat_id)
    if move.move not in OPENING_MOVES and not before.runs_up_to(move.version):
        return False
    after = before.after_move(place.rules, move.version, move.at, counts)
    save(connection, replace(after, group_id=before.group_id or place.group))
    return after.is_done and not before.is_done


def of_student(connection: Connection, run_id: int, seat_id: int) -> list[Work]:
    """List one run's work by this seat, and by any other that the same student has."""
    rows = _OF_STUDENT.run(connection, {"run": run_id, "seat": seat_id}).fetchall()
    return list(map(_from_row, rows))


def of_seat(connection: Connection, seat_id: int) -> list[Work]:
    return list(map(_from_row, connection.execute(_SELECT.where(_rows.seat_id == seat_id))))


def of_step(
    connection: Connection, run_id: int, key: str, group_id: int | None = None
) -> dict[int, Work]:
    """Return one group's work on a step, or every group's, by seat id, without removed seats."""
    query = _SELECT.join(seats).where(_rows.run_id == run_id, _rows.step == key, ~seats.c.removed)
    if group_id is not None:
        query = query.where(_rows.group_id == group_id)
    rows = connection.execute(query.order_by(_rows.seat_id)).all()
    return {work.seat_id: work for work in map(_from_row, rows)}


class WorkSummary(NamedTuple):
    """The part of a Work that credit needs. It is much quicker to read."""

    run_id: int
    step: str
    seat_id: int
    group_id: int
    at: float
    done_at: float | None
    answer: str | None
    is_right: bool | None
    unfinished_counts: str | None

    @property
    def counts(self) -> Totals:
        return Totals(json.loads(self.unfinished_counts or "{}"))


_COUNTS_TEXT = sa.cast(_rows.counts, sa.Text)
_SUMMARY = sa.select(
    *(_rows[name] for name in WorkSummary._fields[:-1]),
    sa.case((_rows.done_at.is_(None), _COUNTS_TEXT)),
)


def summaries_of_seats(connection: Connection, seat_ids: Sequence[int]) -> list[WorkSummary]:
    rows = connection.execute(_SUMMARY.where(_rows.seat_id.in_(seat_ids))).all()
    return list(map(WorkSummary._make, rows))


def summaries_of_run(
    connection: Connection, run_id: int, key: str | None = None
) -> list[WorkSummary]:
    """List the work on one step of a run, or on all."""
    query = _SUMMARY.where(_rows.run_id == run_id)
    rows = connection.execute(query.where(_rows.step == key) if key else query).all()
    return list(map(WorkSummary._make, rows))


def steps_used(connection: Connection, run_id: int, group_id: int) -> dict[str, bool]:
    """Return each step on which a group answered or threw dice, and whether any work was marked."""
    query = sa.select(_rows.step, sa.func.count(_rows.is_right)).group_by(_rows.step)
    did_something = sa.or_(_rows.done_at.is_not(None), _COUNTS_TEXT != "{}")
    query = query.where(_rows.run_id == run_id, _rows.group_id == group_id, did_something)
    return {key: marked > 0 for key, marked in connection.execute(query.order_by(_rows.step))}


def groups_begun(connection: Connection, run_id: int) -> set[int]:
    """Return the ids of a run's groups in which anybody has done anything."""
    query = sa.select(_rows.group_id).where(_rows.run_id == run_id).distinct()
    return set(connection.scalars(query))


def answers(connection: Connection, run_id: int, key: str) -> list[Any]:
    """List the answers to one question, with who gave them."""
    who = (seats.c.number, seats.c.name, seats.c.removed)
    what = (_rows.seat_id, _rows.group_id, _rows.answer, _rows.is_right, _rows.done_at)
    query = sa.select(*who, *what).join_from(lesson_work, seats)
    query = query.where(_rows.run_id == run_id, _rows.step == key)
    return list(connection.execute(query.order_by(seats.c.number)))
