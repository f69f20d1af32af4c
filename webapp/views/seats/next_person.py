"""Handing a browser over to somebody else."""

import secrets

from webapp.storage.session import session


def hand_over() -> None:
    """Pages carry this mark. When it changes, static/preferences.js forgets the switches, and
    reloads any tab that still shows the last person."""
    session["player"] = secrets.token_hex(4)
    session.pop("guide", None)
