"""Check a submitted form's seat version, run its move, and answer with the game's page."""

import re
from collections.abc import Callable
from contextlib import suppress

from flask import abort, flash, request
from flask.typing import ResponseReturnValue

from webapp.play import making
from webapp.play.move import Move
from webapp.play.repeats import was_made
from webapp.storage.seats import Conflict, Seat
from webapp.storage.session import session
from webapp.storage.state import State
from webapp.views.shared.site import go_to, my_seat, site
from webapp.views.shared.swaps import is_swap

OTHER_SEAT = "That page was for a seat that this browser is not using now, so nothing changed."


def require_current_seat() -> Seat:
    """The visitor's seat, provided that the form was drawn for it."""
    seat = session.seat
    if seat is None or not request.form.get("version", "").startswith(f"{seat.id}."):
        flash(OTHER_SEAT, "calm")
        abort(go_to("home.page"))
    return seat


def make(move: Move) -> State | None:
    """Make the move and return the state before it, or return None for a repeated request.

    errors.py answers an IllegalMove or Conflict that the view does not catch.
    """
    seat = require_current_seat()
    if request.form["version"] == seat.stamp:
        with suppress(Conflict):
            making.make(session, move)
            return seat.state
        session.reload()  # another request won the race, and it may be this one's twin
    _require_repeat(require_current_seat(), move)
    return None


def _require_repeat(seat: Seat, move: Move) -> None:
    drawn = re.fullmatch(r"\d+\.([0-9]{1,9})", request.form["version"])
    with site().database.reading() as connection:
        if not drawn or not was_made(connection, seat, move, int(drawn[1])):
            raise Conflict
    if seat.version > int(drawn[1]) + 1:
        flash("That move had already been made, and more since. Here is where you stand.")


def answer(draw: Callable[[Seat], str], **query: object) -> ResponseReturnValue:
    """Return the new page for the script, or else a redirect that keeps Back safe."""
    return draw(my_seat()) if is_swap() else go_to(".page", **query)
