"""Telling a repeated request from a press on a page that is out of date."""

from contextlib import suppress

from webapp.engine.game import IllegalMove
from webapp.play.games import GAMES
from webapp.play.move import Move
from webapp.storage import history
from webapp.storage.database import Connection
from webapp.storage.history import Logged
from webapp.storage.seats import Seat


def made_since(
    connection: Connection, seat: Seat, move: Move, version: int, most: int
) -> list[Logged]:
    """List the first moves since that version which put this move's page out of date.

    A move in another game does not. If it has used the money, the rules refuse this one.
    """
    other_games = [game for game in GAMES if type(move) not in game.moves]
    harmless = [kind.name for game in other_games for kind in game.moves]
    return history.moves_other_than(connection, seat.id, version, harmless, most)


def is_same_move(seat: Seat, move: Move, logged: Logged) -> bool:
    """Whether this is the very move that was logged."""
    if logged.move != move.name:
        return False
    made = type(move)(**logged.choices)
    # The class's settings fill in part of a move, and they may have changed since.
    with suppress(IllegalMove):
        made, move = made.for_seat(seat), move.for_seat(seat)
    return made == move
