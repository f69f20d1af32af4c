"""The poll by which a student's open page follows the teacher. static/follow.js is the other half.

A page carries a stamp of its class's row, and asks /follow/CODE?seen=STAMP. The stamp depends on
nothing else, so every worker and server agrees. A large class polls hundreds of times a second, so
polls are answered in front of Flask, with no cookie, no line in the log and usually no query.
"""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, request

from webapp.caching import cached_for
from webapp.storage import classes
from webapp.storage.classes import Classroom
from webapp.storage.database import Database, Unavailable
from webapp.storage.session import session
from webapp.views.lessons.following import step_key

CACHE_SECONDS = 0.25
UNCHANGED, CHANGED = "204 No Content", "205 Reset Content"
NO_BODY, NO_STORE = ("Content-Length", "0"), ("Cache-Control", "no-store")

Answer = tuple[str, list[tuple[str, str]]]  # a status and its headers

_PATH = re.compile(r"/follow/([A-Z0-9]{1,20})")


@dataclass(frozen=True)
class Following:
    address: str
    seat_id: int
    step_key: str


def following() -> Following | None:
    """What a page needs in order to follow. Teachers' pages, and players alone, never poll."""
    seat = None if "teach" in request.blueprints else session.seat
    if not seat or not seat.classroom:
        return None
    address = f"{request.script_root}/follow/{seat.classroom.code}?{_seen(seat.classroom)}"
    return Following(address, seat.id, step_key(seat.classroom))


@lru_cache(maxsize=256)
def _seen(classroom: Classroom) -> str:
    shown = replace(classroom, seats=0, cleared=0)  # somebody else's joining changes no page
    return f"seen={hashlib.sha256(repr(shown).encode()).hexdigest()[:12]}"


@cached_for(CACHE_SECONDS)
def class_state(database: Database, code: str) -> tuple[str | None, str]:
    """Return the class's stamp, which is None if it is gone, and its step's key."""
    with database.reading() as connection:
        classroom = classes.find(connection, code)
    return (_seen(classroom), step_key(classroom)) if classroom else (None, "")


def _answer(database: Database, code: str, seen: str) -> Answer:
    try:
        stamp, step = class_state(database, code)
    except Unavailable:
        return "503 Service Unavailable", [NO_STORE, NO_BODY]
    headers = [NO_STORE, ("Dicehall-Step", step)]
    return (UNCHANGED, headers) if seen == stamp else (CHANGED, [*headers, NO_BODY])


def register(app: Flask, database: Database) -> None:
    app.add_template_global(following)
    site = app.wsgi_app

    def answer_polls(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        poll = _PATH.fullmatch(environ["PATH_INFO"])
        if not poll or environ["REQUEST_METHOD"] != "GET":
            return site(environ, start_response)
        start_response(*_answer(database, poll[1], environ.get("QUERY_STRING", "")))
        return []

    app.wsgi_app = answer_polls  # type: ignore[method-assign]
