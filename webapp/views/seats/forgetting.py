"""Asking before a browser forgets a seat, which it cannot undo.

A page shows each seat with the way back to it, and its form sends the ids of those to forget. So
no answer can reach a seat that the page did not name, whatever has happened in another tab since.
"""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from flask import flash, request

from webapp.rosters.cards import namesake_hints
from webapp.storage import roster_lines
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.roster_lines import RosterLine
from webapp.storage.seats import Seat
from webapp.storage.session import session
from webapp.views.shared import lost_seat
from webapp.views.shared.site import site

EVERY_SEAT = "y"  # what release 1.1's one box sent as `forget`


@dataclass(frozen=True)
class ShownSeat:
    """A seat, with what a question needs in order to say whose it is and how to get it back."""

    seat: Seat
    has_card: bool
    hint: str


@dataclass(frozen=True)
class HeldSeats:
    """A browser's seats, as they stand to one that somebody is about to take."""

    in_the_way: ShownSeat | None
    others: list[ShownSeat]


def namesake_hint(connection: Connection, classroom: Classroom, line: RosterLine) -> str:
    """Return what a student's card prints to tell them from another of their name, if any."""
    hints = namesake_hints(roster_lines.every(connection, classroom))
    return ", ".join(filter(None, (hints[line.id], line.section))) if line.id in hints else ""


def shown(seat: Seat) -> ShownSeat:
    with site().database.snapshot() as connection:
        line = roster_lines.by_seat(connection, seat.id)
        if not line or not seat.classroom:
            return ShownSeat(seat, has_card=False, hint="")
        # A hint would say who is behind an alias.
        hint = "" if seat.settings.aliases else namesake_hint(connection, seat.classroom, line)
    return ShownSeat(seat, line.seat_id == seat.id, hint)


def all_shown(seats: Iterable[Seat]) -> list[ShownSeat]:
    return [shown(seat) for seat in seats]


def held_in(classroom: Classroom | None) -> Seat | None:
    """Return the seat that this browser has in a class, or with None, for playing alone."""
    by_class = {seat.classroom and seat.classroom.id: seat for seat in session.seats}
    return by_class.get(classroom and classroom.id)


def held_besides(seat_id: int | None, classroom: Classroom | None) -> HeldSeats:
    """Sort this browser's other seats, for the page that offers this seat in this class."""
    there = held_in(classroom)
    others = all_shown(seat for seat in session.seats if seat is not there)
    return HeldSeats(shown(there) if there and there.id != seat_id else None, others)


def held_among(ids: Sequence[str]) -> list[Seat]:
    return [seat for seat in session.seats if str(seat.id) in ids]


def chosen_to_forget() -> set[int]:
    """Return the ids of this browser's seats that the form for taking another gave up."""
    ids = request.form.getlist("forget")
    return {seat.id for seat in (session.seats if EVERY_SEAT in ids else held_among(ids))}


def note_seat_in_the_way() -> None:
    """Say why a question is being asked again: another tab has brought a seat since."""
    flash("This browser has a seat that the last page did not show, so nothing changed.", "calm")


def mark_new_player() -> None:
    """Change the mark that pages carry for their player. Call it whenever a seat is forgotten.

    static/preferences.js then forgets the switches, and reloads any tab that still shows the last
    person.
    """
    session["player"] = secrets.token_hex(4)
    session.pop("guide", None)
    session.pop(lost_seat.REMEMBERED, None)
