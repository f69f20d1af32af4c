"""A class's students: its roster's lines, and the seats that are on no line."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import sqlalchemy as sa

from webapp.storage import roster_lines
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.roster_lines import RosterLine
from webapp.storage.schema import seats
from webapp.storage.seats import Seat
from webapp.text import folded, natural_order


class Order(StrEnum):
    NAME = "name"  # by surname, where it is known
    SECTION = "section"
    IMPORTED = "imported"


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
    def sections(self) -> frozenset[str]:
        return self.line.sections if self.line else frozenset()

    @property
    def has_left(self) -> bool:
        return bool(self.line and self.line.has_left)

    @property
    def section(self) -> str:
        return self.line.section if self.line else ""

    @property
    def seat_id(self) -> int | None:
        return self.seat.id if self.seat else None

    @property
    def is_removed(self) -> bool:
        return bool(self.seats) and all(seat.removed for seat in self.seats)

    @property
    def reference(self) -> str:
        """What a form sends to name this student."""
        return f"line-{self.line.id}" if self.line else f"seat-{self.seat_id}"

    def is_called(self, references: Collection[str]) -> bool:
        """Whether a form named this student, even if their seat has been matched since."""
        own = (self.reference, *(f"seat-{seat.id}" for seat in self.seats))
        return any(each in references for each in own)


_LABELS = sa.select(*(seats.c[name] for name in SeatLabel._fields))


def every(connection: Connection, classroom: Classroom, with_left: bool = False) -> list[Student]:
    """List the roster in its own order, and then by name the other seats, unless removed.

    Those who have left the class are listed only `with_left`.
    """
    rows = connection.execute(_LABELS.where(seats.c.class_id == classroom.id))
    by_id = {row.id: SeatLabel(*row) for row in rows}
    seats_of, listed = roster_lines.seat_ids(connection, classroom), []
    for line in roster_lines.every(connection, classroom):
        seat = by_id.pop(line.seat_id or 0, None)
        extras = tuple(by_id.pop(each) for each in seats_of.get(line.id, ()) if each in by_id)
        if with_left or not line.has_left:
            listed.append(Student(line, seat, extras))
    others = sorted(by_id.values(), key=lambda seat: (folded(seat.name), seat.number))
    return listed + [Student(None, seat) for seat in others if not seat.removed]


def with_seat(connection: Connection, seat: Seat) -> Student:
    """Return the student who has this seat."""
    if not (line := roster_lines.by_seat(connection, seat.id)):
        return Student(None, SeatLabel(seat.id, seat.number or 0, seat.name, seat.removed))
    query = _LABELS.where(seats.c.id.in_(roster_lines.seat_ids_of(connection, line)))
    by_id = {row.id: SeatLabel(*row) for row in connection.execute(query)}
    return Student(line, by_id.pop(line.seat_id or 0, None), tuple(by_id.values()))


def matching(students: Iterable[Student], section: str | None, search: str = "") -> list[Student]:
    """Return those of one section, or of all, whose name, ID or seat number holds `search`."""
    wanted = folded(search)
    in_section = (each for each in students if section is None or section in each.sections)
    return [each for each in in_section if not wanted or wanted in _searched(each)]


def in_order(students: Iterable[Student], order: Order) -> list[Student]:
    """Sort students who are in the order of `every`. Those in no section follow the sections."""
    if order is Order.IMPORTED:
        return list(students)
    by_name = sorted(students, key=_name_order)
    if order is Order.NAME:
        return by_name
    return sorted(by_name, key=lambda each: (not each.sections, natural_order(each.section)))


def _name_order(student: Student) -> tuple[str, tuple[str, str]]:
    surname = student.line and student.line.surname
    return natural_order(surname or student.name)[0], natural_order(student.name)


def _searched(student: Student) -> str:
    seats = " ".join(f"{seat.name} #{seat.number}" for seat in student.seats)
    return folded(f"{student.name} {student.school_id or ''} {seats}")
