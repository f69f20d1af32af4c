"""Noting that somebody else is now using a browser."""

import secrets

from webapp.storage.session import session
from webapp.views.shared import lost_seat


def mark_new_player() -> None:
    """Change the mark that pages carry for their player.

    static/preferences.js then forgets the switches, and reloads any tab that still shows the last
    person.
    """
    session["player"] = secrets.token_hex(4)
    session.pop("guide", None)
    session.pop(lost_seat.REMEMBERED, None)
