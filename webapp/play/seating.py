"""Giving people seats, and a class a new round."""

from collections.abc import Collection
from dataclasses import replace

from webapp import typed
from webapp.config import MAX_STUDENTS
from webapp.engine.bankroll import STARTING_BALANCE
from webapp.engine.game import IllegalMove
from webapp.play.aliases import alias
from webapp.play.bankroll import NewRound, SitDown
from webapp.play.making import make_for
from webapp.storage import browsers, card_uses, classes, roster_lines, seat_admin, seats
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection, Database
from webapp.storage.seats import Seat
from webapp.text import shortened

MAX_SEATS = MAX_STUDENTS  # so that every student on a roster can have one
MOST_SEATS = MAX_SEATS  # its name in release 1.0


class SeatInTheWay(Exception):
    """The browser has another seat in that place, and nobody has agreed to forget it."""


def why_not_joinable(classroom: Classroom, connection: Connection | None = None) -> str | None:
    """Return why nobody can join this class by name, or None if they can.

    Without a connection, removed seats cannot be counted, and so still take up a place.
    """
    settings = classroom.settings
    if settings.roster_only and not (settings.ended or settings.rehearsed_by):
        return "This class admits only its roster. Use your seat card, or ask your teacher for it."
    if not settings.joining and not (settings.ended or settings.rehearsed_by):
        return "Your teacher has closed joining. Ask them to open it."
    return _why_no_new_seat(classroom, connection)


def _why_no_new_seat(classroom: Classroom, connection: Connection | None) -> str | None:
    """Return why even a student with a seat card cannot have a new seat, or None."""
    if classroom.settings.rehearsed_by:
        return "This is a rehearsal, which nobody can join."
    if classroom.settings.ended:
        return "This class has ended. Ask your teacher for today's code."
    taken = classroom.seat_count
    if taken >= MAX_SEATS and connection:
        taken = seat_admin.places_taken(connection, classroom)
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
        if not seat and classroom and (reason := why_not_joinable(classroom, connection)):
            raise IllegalMove(reason)
        seat = seat or _new_seat(connection, name, classroom)
        browsers.sit_at(connection, browser, seat)
        return seat


def take(connection: Connection, browser: str, seat: Seat, forget: Collection[int] = ()) -> bool:
    """Put a browser in a seat, and forget only those of its other seats whose ids are given.

    A browser holds one seat in each class and one alone, so raise SeatInTheWay if the one that has
    to go is not among them. Return False if the seat was deleted or reset after it was read.
    """
    browsers.lock(connection, browser)
    held = browsers.seat_in(connection, browser, seat.classroom)
    if held and held.id != seat.id and held.id not in forget:
        raise SeatInTheWay
    if not browsers.sit_at(connection, browser, seat):
        return False
    if forget:
        browsers.forget(connection, browser, set(forget) - {seat.id})
    return True


def sit_by_card(
    database: Database, browser: str, card_code: str, forget: Collection[int] = ()
) -> Seat | None:
    """`take` a card's seat, which its first use creates. Return None if there is no such card."""
    with database.writing() as connection:
        browsers.lock(connection, browser)
        code = roster_lines.class_code_on(connection, card_code)
        classroom = classes.find(connection, code, lock=True) if code else None
        line = roster_lines.by_card(connection, card_code)  # only now that it cannot change
        if not classroom or not line:
            return None
        seat = seats.by_id(connection, line.seat_id) if line.seat_id else None
        if not seat:
            if line.has_left:
                raise IllegalMove(
                    "This card's student is no longer in the class. Ask your teacher."
                )
            if reason := _why_no_new_seat(classroom, connection):
                raise IllegalMove(reason)
            seat = _new_seat(connection, seat_name(line.name), classroom)
            roster_lines.set_seat(connection, line, seat.id)
            seat = seats.by_id(connection, seat.id) or seat  # now with its line's lessons
        held = browsers.seat_in(connection, browser, classroom)
        take(connection, browser, seat, forget)
        if line.seat_id and not (held and held.id == seat.id):
            card_uses.record(connection, seat, browser)
        return seat


def seat_name(name: str) -> str:
    """Shorten a name from the roster to the length that a typed name may have."""
    return shortened(name, typed.LONGEST_NAME)


def _new_seat(connection: Connection, name: str, classroom: Classroom | None) -> Seat:
    if classroom:
        classroom = replace(classroom, seats=classroom.seats + 1)
        classes.save(connection, classroom)
        if classroom.settings.aliases or not name:
            name = alias(classroom.id, classroom.seats)
    seat = seats.create(connection, name, classroom)
    make_for(
        connection, seat, SitDown(classroom.settings.bankroll if classroom else STARTING_BALANCE)
    )
    seated = seats.by_id(connection, seat.id)  # with its bankroll, and the lessons that are open
    assert seated, "this transaction made it"
    return seated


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
