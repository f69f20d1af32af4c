"""Lists of a class's seats, for the class page and the projector. None reads the history."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.schema import seats
from webapp.storage.seats import SELECT, Seat, from_row
from webapp.storage.sections import seats_in_section
from webapp.text import folded

_BEST_FIRST = (seats.c.cost_per_decision, seats.c.decisions.desc(), seats.c.number)


def _present(classroom: Classroom) -> Any:
    return sa.and_(seats.c.class_id == classroom.id, ~seats.c.removed)


def page(
    connection: Connection,
    classroom: Classroom,
    search: str,
    skip: int,
    most: int,
    section: str | None = None,
) -> list[Seat]:
    """Return seats in order of arrival, perhaps only those whose name or number holds `search`."""
    query = sa.select(seats.c.id, seats.c.name, seats.c.number).order_by(seats.c.number)
    everyone = connection.execute(query.where(seats.c.class_id == classroom.id))
    wanted = folded(search)  # matched here, because SQLite can ignore case only in ASCII
    found = [
        row.id for row in everyone if not wanted or wanted in folded(f"{row.name} #{row.number}")
    ]
    if section is not None:
        in_section = seats_in_section(connection, classroom, section)
        found = [seat_id for seat_id in found if seat_id in in_section]
    return with_ids(connection, found[skip : skip + most])


def with_ids(connection: Connection, seat_ids: Sequence[int]) -> list[Seat]:
    """Return those of a class's seats that have these ids, in order of arrival."""
    query = SELECT.where(seats.c.id.in_(seat_ids)).order_by(seats.c.number)
    return list(map(from_row, connection.execute(query)))


def latest_arrivals(connection: Connection, classroom: Classroom, most: int) -> list[Any]:
    query = sa.select(seats.c.name, seats.c.number).where(_present(classroom))
    return list(connection.execute(query.order_by(seats.c.number.desc()).limit(most)))


def balances(connection: Connection, classroom: Classroom) -> list[int]:
    return list(connection.scalars(sa.select(seats.c.balance).where(_present(classroom))))


def best_deciders(
    connection: Connection, classroom: Classroom, least: int, most: int
) -> list[Seat]:
    """Return the seats whose mistakes cost least, of those with `least` uncoached decisions."""
    query = SELECT.where(_present(classroom), seats.c.decisions >= least)
    return list(map(from_row, connection.execute(query.order_by(*_BEST_FIRST).limit(most))))


def decision_scores(connection: Connection, classroom: Classroom, min_decisions: int) -> list[Any]:
    """Return the name, number and cost_per_decision of each ranked seat, best first."""
    query = sa.select(seats.c.name, seats.c.number, seats.c.cost_per_decision)
    query = query.where(_present(classroom), seats.c.decisions >= min_decisions)
    return list(connection.execute(query.order_by(*_BEST_FIRST)))
