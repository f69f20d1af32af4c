"""Finding out which of a form's buttons was pressed."""

from collections.abc import Mapping
from typing import TypeVar

from flask import request

from webapp.engine.game import IllegalMove

Choice = TypeVar("Choice")


def chosen_button(buttons: Mapping[str, Choice]) -> Choice:
    """What the pressed button stands for. Its value is sent as the field `move`."""
    try:
        return buttons[request.form["move"]]
    except KeyError:
        raise IllegalMove("That is not one of this page's buttons, so nothing changed.") from None
