"""The students on a class's roster. Whoever changes a line locks its class first."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.keys import new_code
from webapp.storage.schema import classes, extra_seats, line_sections, roster_lines, seats
from webapp.text import listed, natural_order

CARD_CODE_LENGTH = 12  # 49 bits, and a length that no other code has

_lines = roster_lines.c


class Identifier(StrEnum):
    """What a course site needs in order to match a student. These names are stored."""

    CANVAS_ID = "canvas_id"
    CANVAS_NAME = "canvas_name"  # as its gradebook lists them: "Last, First"
    SIS_USER_ID = "sis_user_id"
    SIS_LOGIN_ID = "sis_login_id"
    ID_NUMBER = "id_number"  # Moodle's
    USERNAME = "username"
    EMAIL = "email"


SCHOOL_IDS = (Identifier.SIS_USER_ID, Identifier.ID_NUMBER)  # course sites' names for the same ID


@dataclass(frozen=True)
class StudentDetails:
    """All that is stored about who a student is."""

    name: str
    school_id: str | None
    sections: frozenset[str]
    identifiers: dict[str, str]
    surname: str = ""  # if it is known
    has_left: bool = False

    @property
    def section(self) -> str:
        """All of their sections, as pages and files show them: "Lab A and Lecture 1"."""
        return listed(sorted(self.sections, key=natural_order))


@dataclass(frozen=True, kw_only=True)
class RosterLine(StudentDetails):
    """One student on a class's roster, with the code on their seat card."""

    id: int
    class_id: int
    seat_id: int | None  # the one that their card opens
    card_code: str

    @property
    def details(self) -> StudentDetails:
        return StudentDetails(
            self.name, self.school_id, self.sections, self.identifiers, self.surname, self.has_left
        )


def every(connection: Connection, classroom: Classroom) -> list[RosterLine]:
    """Return a class's lines in the order of their import, with those of students who have left."""
    return _all_where(connection, _lines.class_id == classroom.id)


def present(connection: Connection, classroom: Classroom) -> list[RosterLine]:
    """Return the lines of the students who have not left."""
    return _all_where(connection, _lines.class_id == classroom.id, ~_lines.has_left)


def _all_where(connection: Connection, *conditions: Any) -> list[RosterLine]:
    query = roster_lines.select().where(*conditions).order_by(_lines.id)
    if not (rows := connection.execute(query).all()):
        return []
    sections = defaultdict(list)
    named = line_sections.select().join(roster_lines).where(*conditions)
    for line_id, section in connection.execute(named):
        sections[line_id].append(section)
    return [RosterLine(**row._asdict(), sections=frozenset(sections[row.id])) for row in rows]


def _where(connection: Connection, *conditions: Any) -> RosterLine | None:
    return next(iter(_all_where(connection, *conditions)), None)


def by_id(connection: Connection, classroom: Classroom, line_id: int) -> RosterLine | None:
    return _where(connection, _lines.class_id == classroom.id, _lines.id == line_id)


def by_seat(connection: Connection, seat_id: int) -> RosterLine | None:
    has_it_too = sa.select(extra_seats.c.line_id).where(extra_seats.c.seat_id == seat_id)
    return _where(connection, sa.or_(_lines.seat_id == seat_id, _lines.id.in_(has_it_too)))


def seat_ids(connection: Connection, classroom: Classroom) -> dict[int, list[int]]:
    """Return the seat ids of each line that has any, by the line's id, the card's seat first."""
    in_class = _lines.class_id == classroom.id
    cards = sa.select(_lines.id, _lines.seat_id).where(in_class, _lines.seat_id.is_not(None))
    extras = sa.select(_lines.id, extra_seats.c.seat_id).join(extra_seats).where(in_class)
    found: dict[int, list[int]] = {}
    for query in (cards, extras.order_by(extra_seats.c.seat_id)):
        for line_id, seat_id in connection.execute(query):
            found.setdefault(line_id, []).append(seat_id)
    return found


def seat_ids_of(connection: Connection, line: RosterLine) -> list[int]:
    """Return the ids of one line's seats, the card's seat first."""
    extras = sa.select(extra_seats.c.seat_id).where(extra_seats.c.line_id == line.id)
    others = connection.scalars(extras.order_by(extra_seats.c.seat_id))
    return [line.seat_id, *others] if line.seat_id else list(others)


def by_card(connection: Connection, card_code: str) -> RosterLine | None:
    return _where(connection, _lines.card_code == card_code)


def class_code_on(connection: Connection, card_code: str) -> str | None:
    query = sa.select(classes.c.code).join(roster_lines).where(_lines.card_code == card_code)
    return connection.execute(query).scalar_one_or_none()


def count(connection: Connection, classroom: Classroom, have_left: bool = False) -> int:
    """Count the students who are in the class, or else those who have left."""
    wanted = (_lines.class_id == classroom.id, _lines.has_left == have_left)
    query = sa.select(sa.func.count()).where(*wanted)
    return connection.execute(query).scalar_one()


def new_card_code() -> str:
    return new_code(CARD_CODE_LENGTH)


def add(connection: Connection, classroom: Classroom, cards: Mapping[str, StudentDetails]) -> None:
    """Add a line for each card's code."""
    rows = [
        _values(details) | {"class_id": classroom.id, "card_code": code}
        for code, details in cards.items()
    ]
    if rows:
        connection.execute(roster_lines.insert(), rows)
        query = sa.select(_lines.id, _lines.card_code).where(_lines.class_id == classroom.id)
        added = {id_: cards[code] for id_, code in connection.execute(query) if code in cards}
        _add_sections(connection, added)


def update(connection: Connection, changes: Sequence[tuple[RosterLine, StudentDetails]]) -> None:
    if rows := [_values(details) | {"line": line.id} for line, details in changes]:
        connection.execute(roster_lines.update().where(_lines.id == sa.bindparam("line")), rows)
    if moved := {line.id: new for line, new in changes if line.sections != new.sections}:
        connection.execute(line_sections.delete().where(line_sections.c.line_id.in_(moved)))
        _add_sections(connection, moved)


def _values(details: StudentDetails) -> dict[str, Any]:
    return {name: value for name, value in vars(details).items() if name != "sections"}


def _add_sections(connection: Connection, by_line: Mapping[int, StudentDetails]) -> None:
    pairs = ((line_id, name) for line_id, each in by_line.items() for name in each.sections)
    if rows := [{"line_id": line_id, "section": name} for line_id, name in pairs]:
        connection.execute(line_sections.insert(), rows)


def set_seats_removed(connection: Connection, seat_ids: Iterable[int], removed: bool) -> None:
    """Remove or restore seats. It goes by ascending id, in which order seats are always locked."""
    if rows := [{"seat": seat_id, "removed": removed} for seat_id in sorted(seat_ids)]:
        connection.execute(seats.update().where(seats.c.id == sa.bindparam("seat")), rows)


def set_seat(connection: Connection, line: RosterLine, seat_id: int | None) -> None:
    connection.execute(roster_lines.update().where(_lines.id == line.id).values(seat_id=seat_id))


def add_seat(connection: Connection, line: RosterLine, seat_id: int) -> None:
    """Give a line another seat. Its card opens this one only if it had none."""
    if line.seat_id:
        connection.execute(extra_seats.insert().values(seat_id=seat_id, line_id=line.id))
    else:
        set_seat(connection, line, seat_id)


def drop_seat(connection: Connection, line: RosterLine, seat_id: int) -> None:
    if line.seat_id == seat_id:
        set_seat(connection, line, None)
    connection.execute(extra_seats.delete().where(extra_seats.c.seat_id == seat_id))


def replace_card(connection: Connection, line: RosterLine) -> None:
    replacing = roster_lines.update().where(_lines.id == line.id)
    connection.execute(replacing.values(card_code=new_card_code()))


def delete(connection: Connection, lines: Sequence[RosterLine]) -> None:
    """Delete lines and the scores that were set for them. Their seats stay."""
    connection.execute(roster_lines.delete().where(_lines.id.in_([line.id for line in lines])))
