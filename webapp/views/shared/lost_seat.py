"""Telling a student why their browser no longer has its seat in a class."""

from flask import request

from webapp.storage import classes
from webapp.storage.classes import Classroom
from webapp.storage.session import session
from webapp.views.shared.site import site
from webapp.views.shared.swaps import is_poll

REMEMBERED = "class"  # in the cookie: the code of the class whose page it was last shown
CLASS_DELETED = "Your teacher has deleted the class, so your seat in it is gone."
SEAT_TAKEN_BACK = (
    "Your teacher has reset or cleared your seat in {title}, so this browser no longer has it. "
    "Use your seat card if you have one, or ask them how to get back in."
)


def remember_class(classroom: Classroom) -> None:
    if session.get(REMEMBERED) != classroom.code and not is_poll():
        session[REMEMBERED] = classroom.code


def explanation() -> str | None:
    """Return, once, why the seat that this browser last used in a class is gone, if it is."""
    code = session.get(REMEMBERED)
    if not code or any(seat.classroom and seat.classroom.code == code for seat in session.seats):
        return None
    del session[REMEMBERED]
    if "teach" in request.blueprints:  # they did it themselves
        return None
    with site().database.reading() as connection:
        classroom = classes.find(connection, code)
    return SEAT_TAKEN_BACK.format(title=classroom.title) if classroom else CLASS_DELETED
