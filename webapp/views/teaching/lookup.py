"""From the code in a teacher's address to its class."""

from flask import abort

from webapp import typed
from webapp.storage import classes
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.views.shared.site import site

NO_SUCH_CLASS = "None of your classes has that code. It may have been deleted."


def class_with(connection: Connection, code: str, lock: bool = False) -> Classroom:
    found = classes.find(connection, typed.code(code), lock)
    return found or abort(404, NO_SUCH_CLASS)


def read_class(code: str) -> Classroom:
    with site().database.reading() as connection:
        return class_with(connection, code)


def class_exists(code: str) -> bool:
    with site().database.reading() as connection:
        return classes.find(connection, typed.code(code)) is not None
