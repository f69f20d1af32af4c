"""A class's sections, which exist only as the names on its roster lines."""

import sqlalchemy as sa

from webapp.storage import roster_lines, schema, seats
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.text import natural_order


def section_names(connection: Connection, classroom: Classroom) -> list[str]:
    """List the sections that have any student who has not left."""
    lines = schema.roster_lines
    query = sa.select(schema.line_sections.c.section).join(lines)
    query = query.where(lines.c.class_id == classroom.id, ~lines.c.has_left)
    return sorted(connection.scalars(query.distinct()), key=natural_order)


def seats_in_section(connection: Connection, classroom: Classroom, section: str | None) -> set[int]:
    """Return the ids of a section's seats, or with None the class's, less those who have left.

    A seat with no roster line is in no section.
    """
    seats_of = roster_lines.seat_ids(connection, classroom)
    line_of = {
        seat_id: line
        for line in roster_lines.every(connection, classroom)
        for seat_id in seats_of.get(line.id, ())
    }
    if section is None:
        gone = {seat_id for seat_id, line in line_of.items() if line.has_left}
        return set(seats.ids(connection, classroom)) - gone
    return {
        each for each, line in line_of.items() if section in line.sections and not line.has_left
    }
