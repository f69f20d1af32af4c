"""A class's sections, which exist only as the names on its roster lines."""

import re

import sqlalchemy as sa

from webapp.storage import roster_lines, schema
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.text import folded


def section_names(connection: Connection, classroom: Classroom) -> list[str]:
    lines = schema.roster_lines.c
    query = sa.select(lines.section).where(lines.class_id == classroom.id)
    return sorted(filter(None, connection.scalars(query.distinct())), key=natural_order)


def natural_order(section: str) -> tuple[str, str]:
    """Return a sort key that puts Period 2 before Period 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), folded(section)), section


def seats_in_section(connection: Connection, classroom: Classroom, section: str) -> set[int]:
    """Return the ids of a section's seats. A seat with no roster line is in no section."""
    lines = roster_lines.every(connection, classroom)
    seats_of = roster_lines.seat_ids(connection, classroom)
    in_section = (line for line in lines if line.section == section)
    return {seat_id for line in in_section for seat_id in seats_of.get(line.id, ())}
