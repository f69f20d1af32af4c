"""SQL that finds a seat's roster line and its open groups, as part of another query."""

from typing import Any

import sqlalchemy as sa

from webapp.storage import schema

_lines, _extras = schema.roster_lines.alias("own_line"), schema.extra_seats.alias("own_extra")
_groups, _members, _sections = (
    schema.lesson_groups.c,
    schema.lesson_members.c,
    schema.lesson_sections.c,
)


def line_of(seat_id: Any) -> Any:
    """Return an expression for the id of the roster line that has this seat."""
    by_card = sa.select(_lines.c.id).where(_lines.c.seat_id == seat_id).correlate_except(_lines)
    as_extra = sa.select(_extras.c.line_id).where(_extras.c.seat_id == seat_id)
    return sa.func.coalesce(
        by_card.scalar_subquery(), as_extra.correlate_except(_extras).scalar_subquery()
    )


def seats_of_student(seat_id: Any) -> Any:
    """Return a query for this seat's id, and those of the other seats on its roster line."""
    lines, extras, line_id = schema.roster_lines.c, schema.extra_seats.c, line_of(seat_id)
    return sa.union_all(
        sa.select(sa.cast(seat_id, sa.Integer)),
        sa.select(lines.seat_id).where(lines.id == line_id),
        sa.select(extras.seat_id).where(extras.line_id == line_id),
    )


def open_groups() -> Any:
    """Return a column for a query of seats, with a line for each open group's `current`."""
    seat, own = schema.seats.c, schema.line_sections.c
    in_group = sa.and_(_members.group_id == _groups.id, _members.was_set)
    ways_in = (
        sa.exists().where(in_group, _members.line_id == line_of(seat.id)),
        sa.exists().where(in_group, _members.seat_id == seat.id),
        sa.exists().where(
            _sections.group_id == _groups.id,
            _sections.section == own.section,
            own.line_id == line_of(seat.id),
        ),
    )
    is_theirs = sa.or_(
        _groups.for_everyone,
        *(way.correlate(schema.seats, schema.lesson_groups) for way in ways_in),
    )
    newline: Any = sa.literal_column("'\n'")  # hot.py could not fill in a parameter here
    query = sa.select(sa.func.aggregate_strings(_groups.current, newline))
    query = query.where(_groups.class_id == seat.class_id, _groups.is_open, is_theirs)
    return query.correlate(schema.seats).scalar_subquery()
