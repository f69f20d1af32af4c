"""Telling a repeated request from a press on a page that is out of date."""

from contextlib import suppress

from webapp.engine.game import IllegalMove
from webapp.play.move import Move
from webapp.storage import history
from webapp.storage.database import Connection
from webapp.storage.seats import Seat


def was_made(connection: Connection, seat: Seat, move: Move, from_version: int) -> bool:
    """Whether this very move is the one that took the seat on from that version."""
    logged = history.entry(connection, seat.id, from_version + 1)
    if not logged or logged.move != move.name:
        return False
    made = type(move)(**logged.choices)
    # The class's settings fill in part of a move, and they may have changed since.
    with suppress(IllegalMove):
        made, move = made.for_seat(seat), move.for_seat(seat)
    return made == move
