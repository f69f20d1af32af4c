"""The way from a game's form to its move."""

from collections.abc import Mapping
from typing import TypeVar

from flask import abort, flash, request

from webapp.engine.game import IllegalMove
from webapp.play import making
from webapp.play.move import Move, Step
from webapp.storage.seats import Conflict, Seat
from webapp.storage.session import session
from webapp.views.shared.site import go_to

Choice = TypeVar("Choice")


def moving_seat() -> Seat:
    """The visitor's seat, provided that the form was drawn from its present state."""
    seat = session.seat
    if seat is None or not request.form.get("version", "").startswith(f"{seat.id}."):
        gone = (
            "You have changed seats since that page, or its class was deleted, so nothing changed."
        )
        flash(gone, "calm")
        abort(go_to("home.page"))
    if request.form["version"] != seat.stamp:
        raise Conflict
    return seat


def pressed(buttons: Mapping[str, Choice]) -> Choice:
    """What the button that was pressed stands for."""
    try:
        return buttons[request.form["move"]]
    except KeyError:
        raise IllegalMove("That is not one of this page's buttons, so nothing changed.") from None


def make(move: Move) -> Step:
    """A refusal or conflict that the view does not catch is answered in errors.py."""
    return making.make(session, move)
