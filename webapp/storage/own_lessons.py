"""Teachers' own lessons. Each is found through its teacher, so nobody reaches another's."""

from typing import NamedTuple

import sqlalchemy as sa

from webapp.storage import browsers
from webapp.storage.database import Connection
from webapp.storage.schema import own_lessons, teachers
from webapp.storage.teacher_accounts import OWNER, Teacher

_lessons = own_lessons.c


class OwnLesson(NamedTuple):
    id: str
    file: str  # TOML, as it was sent or as the editor last wrote it
    content: str  # as a run would store it
    title: str
    summary: str
    minutes: int


class ListedLesson(NamedTuple):
    id: str
    title: str
    summary: str
    minutes: int


_WHOLE = sa.select(*(_lessons[name] for name in OwnLesson._fields))


def _of(teacher: Teacher) -> sa.ColumnElement[bool]:
    return _lessons.teacher_id.is_(None) if teacher == OWNER else _lessons.teacher_id == teacher.id


def lock(connection: Connection, teacher: Teacher) -> None:
    """Make this teacher's other changes wait, such as the second request of a double press."""
    browsers.lock(connection, f"lessons of {teacher.id}")  # no browser's id has a space


def listed(connection: Connection, teacher: Teacher) -> list[ListedLesson]:
    query = sa.select(*(_lessons[name] for name in ListedLesson._fields)).where(_of(teacher))
    return list(map(ListedLesson._make, connection.execute(query)))


def find(connection: Connection, teacher: Teacher, lesson_id: str) -> OwnLesson | None:
    row = connection.execute(_WHOLE.where(_of(teacher), _lessons.id == lesson_id)).first()
    return OwnLesson._make(row) if row else None


def id_of_file(connection: Connection, teacher: Teacher, file: str) -> str | None:
    query = sa.select(_lessons.id).where(_of(teacher), _lessons.file == file)
    return connection.scalars(query).first()


def add(connection: Connection, teacher: Teacher, lesson: OwnLesson) -> None:
    # For a teacher who has just been removed this is NULL, so the lesson follows their others.
    still_here = sa.select(teachers.c.id).where(teachers.c.id == teacher.id).scalar_subquery()
    connection.execute(own_lessons.insert().values(**lesson._asdict(), teacher_id=still_here))


def save(connection: Connection, teacher: Teacher, lesson: OwnLesson) -> None:
    change = own_lessons.update().where(_of(teacher), _lessons.id == lesson.id)
    connection.execute(change.values(lesson._asdict()))


def delete(connection: Connection, teacher: Teacher, lesson_id: str) -> None:
    connection.execute(own_lessons.delete().where(_of(teacher), _lessons.id == lesson_id))


def of_every_teacher(connection: Connection) -> list[OwnLesson]:
    """List them all, for `dicehall check`."""
    return list(map(OwnLesson._make, connection.execute(_WHOLE.order_by(_lessons.id))))
