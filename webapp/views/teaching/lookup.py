"""Finding the class whose code is in a teacher's address. A request reads it only once."""

from flask import abort, g

from webapp import typed
from webapp.storage import classes
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.views.shared.site import site

NO_SUCH_CLASS = "None of your classes has that code. It may have been deleted."


def find_class(code: str, connection: Connection | None = None) -> Classroom | None:
    """Return the class as this request first read it, which `access.guard` does before any view."""
    code = typed.code(code)
    found: dict[str, Classroom | None] = g.setdefault("classes_by_code", {})
    if code not in found:
        found[code] = classes.find(connection, code) if connection else _find_now(code)
    return found[code]


def read_class(code: str) -> Classroom:
    """Return the class as this request first read it, or answer 404."""
    return find_class(code) or abort(404, NO_SUCH_CLASS)


def class_with(connection: Connection, code: str, lock: bool = False) -> Classroom:
    """Return the class, or answer 404. With `lock`, which a write needs, it is read again."""
    found = (
        classes.find(connection, typed.code(code), lock) if lock else find_class(code, connection)
    )
    return found or abort(404, NO_SUCH_CLASS)


def reload_class(code: str) -> Classroom:
    """Return the class as it is now, or answer 404 if it was deleted during this request."""
    return _find_now(typed.code(code)) or abort(404, NO_SUCH_CLASS)


def _find_now(code: str) -> Classroom | None:
    with site().database.reading() as connection:
        return classes.find(connection, code)
