"""Finding and deleting the classes that nobody has used for a long time."""

import sqlalchemy as sa

from webapp.storage import classes, schema, seats
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection, Database

_seats, _groups, _work = schema.seats.c, schema.lesson_groups.c, schema.lesson_work.c


def _is_idle(connection: Connection, classroom: Classroom, since: float) -> bool:
    """Whether nobody has joined, moved, answered or set a lesson since then, and nothing is due."""
    seated, taught = _seats.class_id == classroom.id, _groups.class_id == classroom.id
    signs_of_use = (
        sa.exists().where(seated, _seats.active_at >= since),
        sa.exists().where(seated, _work.seat_id == _seats.id, _work.done_at >= since),
        sa.exists().where(taught, sa.or_(_groups.opened_at >= since, _groups.due_at >= since)),
    )
    return classroom.created_at < since and not connection.scalar(sa.select(sa.or_(*signs_of_use)))


def find(database: Database, since: float) -> list[Classroom]:
    with database.snapshot() as connection:
        return [each for each in classes.every(connection) if _is_idle(connection, each, since)]


def delete(database: Database, classroom: Classroom, since: float) -> bool:
    """Delete a class with all its data, and return False if it has just been used or deleted."""
    with database.writing(bulk=True) as connection:
        if not classes.find(connection, classroom.code, lock=True):
            return False
        seats.lock_all(connection, classroom)
        if is_still_idle := _is_idle(connection, classroom, since):
            classes.delete(connection, classroom)
        return is_still_idle
