"""Questions about a class's seats. None of them reads the history."""

import re
from typing import Any

import sqlalchemy as sa

from webapp.storage import roster_lines, schema
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.schema import seats
from webapp.storage.seats import SELECT, Seat, from_row
from webapp.text import folded


def _present(classroom: Classroom) -> Any:
    return sa.and_(seats.c.class_id == classroom.id, ~seats.c.removed)


def section_names(connection: Connection, classroom: Classroom) -> list[str]:
    lines = schema.roster_lines.c
    query = sa.select(lines.section).where(lines.class_id == classroom.id)
    return sorted(filter(None, connection.scalars(query.distinct())), key=_in_natural_order)


def _in_natural_order(section: str) -> tuple[str, str]:
    """Period 2 comes before Period 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), folded(section)), section


def seats_in_section(connection: Connection, classroom: Classroom, section: str) -> set[int]:
    """A seat is in the section of its line of the roster, and without a line it is in none."""
    lines = roster_lines.every(connection, classroom)
    seats_of = roster_lines.seat_ids(connection, classroom)
    in_section = (line for line in lines if line.section == section)
    return {seat_id for line in in_section for seat_id in seats_of.get(line.id, ())}


def page(
    connection: Connection,
    classroom: Classroom,
    search: str,
    skip: int,
    most: int,
    section: str | None = None,
) -> list[Seat]:
    """Seats in order of arrival, perhaps only those whose name or number holds `search`."""
    query = sa.select(seats.c.id, seats.c.name, seats.c.number).order_by(seats.c.number)
    everyone = connection.execute(query.where(seats.c.class_id == classroom.id))
    wanted = folded(search)  # matched here, because SQLite can ignore case only in ASCII
    found = [
        row.id for row in everyone if not wanted or wanted in folded(f"{row.name} #{row.number}")
    ]
    if section is not None:
        in_section = seats_in_section(connection, classroom, section)
        found = [seat_id for seat_id in found if seat_id in in_section]
    shown = SELECT.where(seats.c.id.in_(found[skip : skip + most])).order_by(seats.c.number)
    return list(map(from_row, connection.execute(shown)))


def latest_arrivals(connection: Connection, classroom: Classroom, most: int) -> list[Any]:
    query = sa.select(seats.c.name, seats.c.number).where(_present(classroom))
    return list(connection.execute(query.order_by(seats.c.number.desc()).limit(most)))


def balances(connection: Connection, classroom: Classroom) -> list[int]:
    return list(connection.scalars(sa.select(seats.c.balance).where(_present(classroom))))


def best_deciders(
    connection: Connection, classroom: Classroom, least: int, most: int
) -> list[Seat]:
    """Of the seats with at least `least` uncoached decisions, those whose mistakes cost least."""
    query = SELECT.where(_present(classroom), seats.c.decisions >= least)
    order = (seats.c.cost_per_decision, seats.c.decisions.desc(), seats.c.number)
    return list(map(from_row, connection.execute(query.order_by(*order).limit(most))))
