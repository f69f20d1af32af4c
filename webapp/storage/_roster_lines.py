"""The students on a class's roster."""

from dataclasses import dataclass
from enum import StrEnum

from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.schema import roster_lines


class Identifier(StrEnum):
    """What a course site needs in order to match a student. These names are stored."""

    CANVAS_ID = "canvas_id"
    CANVAS_NAME = "canvas_name"  # as its gradebook lists them: "Last, First"
    SIS_USER_ID = "sis_user_id"
    SIS_LOGIN_ID = "sis_login_id"
    ID_NUMBER = "id_number"  # Moodle's
    USERNAME = "username"
    EMAIL = "email"


@dataclass(frozen=True)
class Line:
    id: int
    class_id: int
    seat_id: int | None
    name: str
    school_id: str | None
    section: str
    identifiers: dict[str, str]
    card_code: str


def every(connection: Connection, classroom: Classroom) -> list[Line]:
    """In the order in which they were imported."""
    query = roster_lines.select().where(roster_lines.c.class_id == classroom.id)
    return [Line(*row) for row in connection.execute(query.order_by(roster_lines.c.id))]
