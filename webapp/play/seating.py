"""Giving people seats, and a class a new round."""

from dataclasses import replace

from webapp.engine.bankroll import STARTING_BALANCE
from webapp.engine.game import IllegalMove
from webapp.play.aliases import alias
from webapp.play.bankroll import NewRound, SitDown
from webapp.play.making import make_for
from webapp.storage import _seat_admin, browsers, classes, seats
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection, Database
from webapp.storage.seats import Seat

MAX_SEATS = 5_000
MOST_SEATS = MAX_SEATS  # its name in release 1.0


def why_not_joinable(classroom: Classroom, connection: Connection | None = None) -> str | None:
    """Without a connection, removed seats cannot be counted, and so still take up a place."""
    if classroom.settings.rehearsed_by:
        return "This is a rehearsal, which nobody can join."
    if classroom.settings.ended:
        return "This class has ended. Ask your teacher for today's code."
    if not classroom.settings.joining:
        return "Your teacher has closed joining. Ask them to open it."
    taken = classroom.seat_count
    if taken >= MAX_SEATS and connection:
        taken = _seat_admin.places_taken(connection, classroom)
    if taken >= MAX_SEATS:
        return f"This class is full: it has its limit of {MAX_SEATS:,} seats."
    return None


def sit_down(database: Database, browser: str, name: str, code: str | None = None) -> Seat:
    """Seat a browser alone, or in the class with this code. A seat it has there is kept."""
    with database.writing() as connection:
        browsers.lock(connection, browser)
        classroom = classes.find(connection, code, lock=True) if code else None
        if code and not classroom:
            raise IllegalMove("This class no longer exists.")
        seat = browsers.seat_in(connection, browser, classroom)
        seat = seat or _new_seat(connection, name, classroom)
        browsers.sit_at(connection, browser, seat)
        return seat


def _new_seat(connection: Connection, name: str, classroom: Classroom | None) -> Seat:
    if classroom:
        if reason := why_not_joinable(classroom, connection):
            raise IllegalMove(reason)
        classroom = replace(classroom, seats=classroom.seats + 1)
        classes.save(connection, classroom)
        if classroom.settings.aliases or not name:
            name = alias(classroom.id, classroom.seats)
    seat = seats.create(connection, name, classroom)
    make_for(
        connection, seat, SitDown(classroom.settings.bankroll if classroom else STARTING_BALANCE)
    )
    return seat


def start_round(database: Database, code: str, after_round: int) -> bool:
    """Give everyone a fresh bankroll, unless that round is already over, as after a double tap."""
    with database.writing() as connection:
        classroom = classes.find(connection, code, lock=True)
        if not classroom or classroom.round != after_round:
            return False
        classes.save(connection, replace(classroom, round=after_round + 1))
        for seat in seats.lock_all(connection, classroom):
            make_for(connection, seat, NewRound(classroom.settings.bankroll))
        return True
