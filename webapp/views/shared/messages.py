"""What one request leaves in the cookie for the next page: a message, or a refused form."""

import json
import zlib
from typing import Any

from flask import get_flashed_messages, request

from webapp.storage.session import session
from webapp.views.shared import lost_seat
from webapp.views.shared.swaps import is_poll

MAX_KEPT_BYTES = 2_400  # compressed; a browser drops a cookie of over 4,096


def flashed() -> list[Any]:
    """Take the flashed messages. A poll gets none, so that they wait for the next page."""
    if is_poll():
        return []
    waiting = get_flashed_messages(with_categories=True) if "_flashes" in session else []
    lost = lost_seat.explanation()
    return [("calm", lost), *waiting] if lost else waiting


def keep_refused_form(typed: dict[str, list[str]], errors: dict[str, list[str]]) -> bool:
    """Store a refused form in the cookie. Return False if it is too large."""
    kept = {"path": request.path, "typed": typed, "errors": errors}
    if len(zlib.compress(json.dumps(kept).encode())) > MAX_KEPT_BYTES:
        return False
    session["refused"] = kept
    return True


def has_refused_form() -> bool:
    return "refused" in session and request.method == "GET" and not is_poll()


def refused_form() -> dict[str, Any] | None:
    """Take the stored form out of the cookie, and return it if it is this page's."""
    if not has_refused_form():
        return None
    kept: dict[str, Any] = session.pop("refused")
    return kept if kept["path"] == request.path else None
