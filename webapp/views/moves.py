"""The way from a game's form to its move."""

from collections.abc import Mapping
from typing import TypeVar

from flask import request

from webapp.engine.game import IllegalMove
from webapp.play import making
from webapp.play.move import Move, Step
from webapp.storage.seats import Conflict, Seat
from webapp.storage.session import session
from webapp.views.site import my_seat

Choice = TypeVar("Choice")


def moving_seat() -> Seat:
    """The visitor's seat, provided that the form was drawn from its present state."""
    seat = my_seat()
    if request.form.get("version") != seat.stamp:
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
