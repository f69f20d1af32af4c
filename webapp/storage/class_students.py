"""The gradebook's students, and how much of each lesson they did. It never reads the history."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from webapp.storage import roster_lines
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.roster_lines import RosterLine
from webapp.storage.schema import lesson_work, seats
from webapp.storage.totals import Totals
from webapp.text import folded


class SeatLabel(NamedTuple):
    id: int
    number: int
    name: str
    removed: bool


@dataclass(frozen=True)
class Student:
    """A line of the roster, a seat, or the two together."""

    line: RosterLine | None
    seat: SeatLabel | None
    extra_seats: tuple[SeatLabel, ...] = ()  # besides the one that their card opens

    @property
    def seats(self) -> tuple[SeatLabel, ...]:
        return (self.seat, *self.extra_seats) if self.seat else self.extra_seats

    @property
    def name(self) -> str:
        known = self.line or self.seat
        assert known, "a student has a line or a seat"
        return known.name

    @property
    def school_id(self) -> str | None:
        return self.line.school_id if self.line else None

    @property
    def section(self) -> str:
        return self.line.section if self.line else ""

    @property
    def seat_id(self) -> int | None:
        return self.seat.id if self.seat else None


def every(connection: Connection, classroom: Classroom) -> list[Student]:
    """The roster in its own order, and then by name the seats that are on no line and have not
    been removed."""
    query = sa.select(*(seats.c[name] for name in SeatLabel._fields))
    rows = connection.execute(query.where(seats.c.class_id == classroom.id))
    by_id = {row.id: SeatLabel(*row) for row in rows}
    seats_of, listed = roster_lines.seat_ids(connection, classroom), []
    for line in roster_lines.every(connection, classroom):
        seat = by_id.pop(line.seat_id or 0, None)
        extras = tuple(by_id.pop(each) for each in seats_of.get(line.id, ()) if each in by_id)
        listed.append(Student(line, seat, extras))
    others = sorted(by_id.values(), key=lambda seat: (folded(seat.name), seat.number))
    return listed + [Student(None, seat) for seat in others if not seat.removed]


def matching(students: Iterable[Student], section: str | None, search: str = "") -> list[Student]:
    """Those of one section, or of all, whose name, ID or seat number holds `search`."""
    wanted = folded(search)
    in_section = (each for each in students if section in (None, each.section))
    return [each for each in in_section if not wanted or wanted in _searched(each)]


def _searched(student: Student) -> str:
    seats = " ".join(f"{seat.name} #{seat.number}" for seat in student.seats)
    return folded(f"{student.name} {student.school_id or ''} {seats}")


class Effort(NamedTuple):
    """What one seat did in one run."""

    seat_id: int
    run_id: int
    done: int  # questions and tasks
    latest: float | None  # when it finished the last of those
    right: int
    unfinished: dict[str, Totals]  # tasks' counts, by their key


def efforts(connection: Connection, seat_ids: Sequence[int]) -> Iterator[Effort]:
    """Yield what these seats did in each run that they have begun."""
    work = lesson_work.c
    # Each unfinished task is a line of one text, since a second query would take as long again.
    task = sa.case((work.done_at.is_(None), work.step + "\t" + sa.cast(work.counts, sa.Text)))
    query = sa.select(
        work.seat_id,
        work.run_id,
        sa.func.count(work.done_at),
        sa.func.max(work.done_at),
        sa.func.count(sa.case((work.is_right, 1))),
        sa.func.aggregate_strings(task, "\n"),
    )
    query = query.where(work.seat_id.in_(seat_ids)).group_by(work.seat_id, work.run_id)
    for seat_id, run_id, done, latest, right, lines in connection.execute(query):
        yield Effort(seat_id, run_id, done, latest, right, _tasks(lines or ""))


def _tasks(lines: str) -> dict[str, Totals]:
    pairs = (line.split("\t") for line in lines.splitlines())
    return {key: Totals(json.loads(counts)) for key, counts in pairs}
