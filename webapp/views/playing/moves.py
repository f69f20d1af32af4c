"""Check a submitted form's seat version, run its move, and answer with the game's page."""

import re
from collections.abc import Callable
from contextlib import suppress

from flask import abort, flash, request
from flask.typing import ResponseReturnValue

from webapp.play import making
from webapp.play.move import Move
from webapp.play.repeats import is_same_move, made_since
from webapp.storage.seats import Conflict, Seat
from webapp.storage.session import session
from webapp.storage.state import State
from webapp.views.shared.site import go_to, my_seat, site
from webapp.views.shared.swaps import is_swap

MAX_RACES = 3
OTHER_SEAT = "That page was for a seat that this browser is not using now, so nothing changed."


def require_current_seat() -> Seat:
    """The visitor's seat, provided that the form was drawn for it."""
    seat = session.seat
    if seat is None or not request.form.get("version", "").startswith(f"{seat.id}."):
        flash(OTHER_SEAT, "calm")
        abort(go_to("home.page"))
    return seat


def make(move: Move, moves_in_press: int = 1) -> State | None:
    """Make the move and return the state before it, or return None for a repeated request.

    errors.py answers an IllegalMove or Conflict that the view does not catch.
    """
    for _ in range(MAX_RACES):
        if is_repeated(move, moves_in_press):
            return None
        before = my_seat().state
        with suppress(Conflict):
            making.make(session, move)
            return before
        session.reload()  # another request won the race: this one's twin, or another game's move
    raise Conflict


def is_repeated(move: Move, moves_in_press: int) -> bool:
    """Whether this form's move has been made. Raise Conflict if another has taken its place."""
    seat = require_current_seat()
    if request.form["version"] == seat.stamp:
        return False
    drawn = re.fullmatch(r"\d+\.([0-9]{1,9})", request.form["version"])
    if not drawn or int(drawn[1]) > seat.version:
        raise Conflict
    with site().database.reading() as connection:
        since = made_since(connection, seat, move, int(drawn[1]), most=moves_in_press + 1)
    if not since:
        return False
    if not is_same_move(seat, move, since[0]):
        raise Conflict
    if since[moves_in_press:]:
        flash("That move had already been made, and more since. Here is where you stand.")
    session.reload()  # its twin may have been stored since the seat was read
    return True


def answer(draw: Callable[[Seat], str], **query: object) -> ResponseReturnValue:
    """Return the new page for the script, or else a redirect that keeps Back safe."""
    return draw(my_seat()) if is_swap() else go_to(".page", **query)
