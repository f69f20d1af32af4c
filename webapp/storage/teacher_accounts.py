"""Teachers with keys of their own, and which classes each of them may open.

The server's owner has no row. They may open every class, and own those that no teacher owns.
"""

import hashlib
import secrets
from dataclasses import dataclass, field
from enum import Enum, auto

import sqlalchemy as sa

from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.schema import class_teachers, teachers

_links = class_teachers.c


@dataclass(frozen=True)
class Teacher:
    id: int
    name: str
    key_digest: str = field(default="", repr=False)


OWNER = Teacher(0, "The server's owner")


def new_key() -> str:
    return secrets.token_hex(20)


def _digest(key: str) -> str:
    """Hash a key. It has 160 random bits, so it needs no salt and no slow hash."""
    return hashlib.sha256(key.encode()).hexdigest()


def every(connection: Connection) -> list[Teacher]:
    found = [Teacher(*row) for row in connection.execute(teachers.select())]
    return sorted(found, key=lambda teacher: teacher.name.casefold())


def _where(connection: Connection, condition: sa.ColumnElement[bool]) -> Teacher | None:
    row = connection.execute(teachers.select().where(condition)).first()
    return Teacher(*row) if row else None


def by_id(connection: Connection, teacher_id: int) -> Teacher | None:
    return _where(connection, teachers.c.id == teacher_id)


def by_key(connection: Connection, key: str) -> Teacher | None:
    return _where(connection, teachers.c.key_digest == _digest(key))


def by_name(connection: Connection, name: str) -> Teacher | None:
    """Find a teacher by name, ignoring case, which SQLite can do only in ASCII."""
    wanted = name.casefold()
    return next((each for each in every(connection) if each.name.casefold() == wanted), None)


def add(connection: Connection, name: str, key: str) -> bool:
    """Add a teacher, or return False if the name is taken."""
    if by_name(connection, name):
        return False
    new = "INSERT INTO teachers (name, key_digest) VALUES (:name, :digest) ON CONFLICT DO NOTHING"
    return connection.execute(sa.text(new), {"name": name, "digest": _digest(key)}).rowcount == 1


def set_key(connection: Connection, teacher: Teacher, key: str) -> None:
    change = teachers.update().where(teachers.c.id == teacher.id)
    connection.execute(change.values(key_digest=_digest(key)))


def remove(connection: Connection, teacher: Teacher) -> None:
    """Remove a teacher. Their classes go to the server's owner, and stay shared as they were."""
    connection.execute(teachers.delete().where(teachers.c.id == teacher.id))


def classes_of(connection: Connection, teacher: Teacher) -> dict[int, bool]:
    """Return whether a teacher owns, rather than shares, each of their classes, by its id."""
    query = sa.select(_links.class_id, _links.owns).where(_links.teacher_id == teacher.id)
    return {row.class_id: row.owns for row in connection.execute(query)}


class Access(Enum):
    NONE = auto()
    SHARES = auto()
    OWNS = auto()


def access(connection: Connection, teacher: Teacher, classroom: Classroom) -> Access:
    if teacher == OWNER:
        return Access.OWNS
    theirs = sa.and_(_links.class_id == classroom.id, _links.teacher_id == teacher.id)
    owns = connection.scalar(sa.select(_links.owns).where(theirs))
    return Access.NONE if owns is None else Access.OWNS if owns else Access.SHARES


def owners(connection: Connection) -> dict[int, Teacher]:
    """Return each class's owner, by the class's id. The server's owner's are left out."""
    query = sa.select(_links.class_id, teachers).join_from(class_teachers, teachers)
    return {row[0]: Teacher(*row[1:]) for row in connection.execute(query.where(_links.owns))}


def of_class(connection: Connection, classroom: Classroom) -> tuple[Teacher, list[Teacher]]:
    """Return a class's owner, and the teachers with whom it is shared."""
    query = sa.select(_links.owns, teachers).join_from(class_teachers, teachers)
    rows = connection.execute(query.where(_links.class_id == classroom.id)).all()
    owner = next((Teacher(*row[1:]) for row in rows if row.owns), OWNER)
    return owner, [Teacher(*row[1:]) for row in rows if not row.owns]


def share(connection: Connection, classroom: Classroom, teacher: Teacher) -> None:
    """Share a class. It does nothing for the server's owner, or a teacher who was just removed."""
    # FOR KEY SHARE, which holds off a removal until the row below is in.
    still_here = teachers.select().where(teachers.c.id == teacher.id)
    if connection.execute(still_here.with_for_update(read=True, key_share=True)).first():
        link = "INSERT INTO class_teachers VALUES (:class, :teacher, false) ON CONFLICT DO NOTHING"
        connection.execute(sa.text(link), {"class": classroom.id, "teacher": teacher.id})


def stop_sharing(connection: Connection, classroom: Classroom, teacher: Teacher) -> None:
    theirs = sa.and_(_links.class_id == classroom.id, _links.teacher_id == teacher.id)
    connection.execute(class_teachers.delete().where(theirs, ~_links.owns))


def hand_over(connection: Connection, classroom: Classroom, teacher: Teacher) -> None:
    """Make a teacher the owner of a new or locked class. The last owner goes on sharing it."""
    share(connection, classroom, teacher)
    change = class_teachers.update().where(_links.class_id == classroom.id)
    connection.execute(change.values(owns=_links.teacher_id == teacher.id))
