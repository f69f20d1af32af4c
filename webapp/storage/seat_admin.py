"""What a teacher does to seats: count, rename and reset them, and clear unused ones."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from webapp.storage import classes
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.keys import new_code
from webapp.storage.schema import (
    browsers,
    card_uses,
    history,
    lesson_members,
    lesson_work,
    practice,
    score_overrides,
    seats,
)
from webapp.storage.seats import RECOVERY_CODE_LENGTH, Seat, change


def places_taken(connection: Connection, classroom: Classroom) -> int:
    """Count the seats that take up a place in the class. Removed and cleared ones do not."""
    removed = sa.select(sa.func.count()).where(seats.c.class_id == classroom.id, seats.c.removed)
    return classroom.seat_count - connection.execute(removed).scalar_one()


def links_used(connection: Connection, seat: Seat) -> int:
    return connection.scalar(sa.select(seats.c.links_used).where(seats.c.id == seat.id)) or 0


def use_link(connection: Connection, seat: Seat, used_before: int) -> bool:
    """Use up a link to a seat. Return False if another request used one, or reset it, first."""
    unchanged = seats.update().where(
        seats.c.id == seat.id,
        seats.c.links_used == used_before,
        seats.c.recovery_code == seat.recovery_code,
    )
    return connection.execute(unchanged.values(links_used=used_before + 1)).rowcount == 1


def reset(connection: Connection, seat: Seat) -> None:
    """Give the seat a new recovery code, which also ends its links, and sign every browser out."""
    change(connection, seat, recovery_code=new_code(RECOVERY_CODE_LENGTH))
    connection.execute(browsers.delete().where(browsers.c.seat_id == seat.id))
    connection.execute(card_uses.delete().where(card_uses.c.seat_id == seat.id))


def names(connection: Connection, classroom: Classroom) -> dict[int, tuple[int, str]]:
    """Return each seat's number and name, by its id."""
    query = sa.select(seats.c.id, seats.c.number, seats.c.name)
    rows = connection.execute(query.where(seats.c.class_id == classroom.id))
    return {seat_id: (number, name) for seat_id, number, name in rows}


def rename(connection: Connection, new_names: Mapping[int, str]) -> None:
    """Rename seats. It goes by ascending id, the order in which seats are always locked."""
    if rows := [{"seat": seat_id, "name": name} for seat_id, name in sorted(new_names.items())]:
        connection.execute(seats.update().where(seats.c.id == sa.bindparam("seat")), rows)


def _unused(classroom: Classroom, up_to: int, not_play: Sequence[str]) -> Any:
    played = sa.exists().where(history.c.seat_id == seats.c.id, history.c.move.not_in(not_play))
    practised = sa.exists().where(practice.c.seat_id == seats.c.id)
    answered = sa.exists().where(lesson_work.c.seat_id == seats.c.id)
    scored = sa.exists().where(score_overrides.c.seat_id == seats.c.id)
    on_paper = sa.exists().where(lesson_members.c.seat_id == seats.c.id, lesson_members.c.on_paper)
    candidate = sa.and_(seats.c.class_id == classroom.id, seats.c.number <= up_to)
    return sa.and_(candidate, ~played, ~practised, ~answered, ~scored, ~on_paper)


def count_unused(connection: Connection, classroom: Classroom, not_play: Sequence[str]) -> int:
    """Count the seats whose only moves are those named in `not_play`."""
    unused = _unused(classroom, classroom.seats, not_play)
    return connection.execute(
        sa.select(sa.func.count()).select_from(seats).where(unused)
    ).scalar_one()


def clear_unused(
    connection: Connection, classroom: Classroom, up_to: int, not_play: Sequence[str]
) -> int:
    """Delete the unused seats up to this number, and return how many there were.

    The class and its seats must already be locked.
    """
    count = connection.execute(seats.delete().where(_unused(classroom, up_to, not_play))).rowcount
    classes.save(connection, replace(classroom, cleared=classroom.cleared + count))
    classes.announce(connection, classroom.id)
    return count
