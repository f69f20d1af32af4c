"""The poll by which a student's open page follows the teacher. static/follow.js is the other half.

A page carries a stamp of its class's row, and asks /follow/CODE?seen=STAMP. The stamp depends on
nothing else, so every worker and server agrees. A large class polls hundreds of times a second, so
polls are answered in front of Flask, with no cookie, no line in the log and usually no query.
Under gunicorn most need no thread either: see `webapp/_worker.py`.
"""

import hashlib
import re
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, request

from webapp.storage import classes
from webapp.storage.classes import Classroom
from webapp.storage.database import Database, Unavailable
from webapp.storage.session import session
from webapp.views.lessons.following import step_key

CACHE_SECONDS = 0.25
UNCHANGED, CHANGED = "204 No Content", "205 Reset Content"
NO_BODY = ("Content-Length", "0")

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


@lru_cache(maxsize=256)
def _recently(database: Database, code: str, _period: int) -> tuple[str | None, str]:
    with database.reading() as connection:
        classroom = classes.find(connection, code)
    return (_seen(classroom), step_key(classroom)) if classroom else (None, "")


def _answer(query: str, now: str | None, step: str) -> Answer:
    headers = [("Cache-Control", "no-store"), ("Dicehall-Step", step)]
    return (UNCHANGED, headers) if query == now else (CHANGED, [*headers, NO_BODY])


@dataclass
class _Known:
    at: float
    now: str
    step: str
    is_being_renewed: bool = False


class Polls:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: dict[str, _Known] = {}  # by the poll's path

    def answer(self, poll: re.Match[str], query: str) -> Answer:
        at = time.monotonic()
        try:
            now, step = _recently(self._database, poll[1], int(at / CACHE_SECONDS))
        except Unavailable:
            return "503 Service Unavailable", [("Cache-Control", "no-store"), NO_BODY]
        if now:  # so that made-up codes take no memory
            self._known[poll[0]] = _Known(at, now, step)
        return _answer(query, now, step)

    def at_hand(self, path: str, query: str) -> Answer | None:
        """For the worker's own loop, which must never wait. None sends the poll the usual way."""
        known = self._known.get(path)
        if not known or (age := time.monotonic() - known.at) > 3 * CACHE_SECONDS:
            return None
        if age > CACHE_SECONDS and not known.is_being_renewed:
            known.is_being_renewed = True
            return None
        return _answer(query, known.now, known.step)


def register(app: Flask, database: Database) -> None:
    app.add_template_global(following)
    site = app.wsgi_app
    polls = app.extensions["dicehall.polls"] = Polls(database)

    def answer_polls(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        poll = _PATH.fullmatch(environ["PATH_INFO"])
        if not poll or environ["REQUEST_METHOD"] != "GET":
            return site(environ, start_response)
        start_response(*polls.answer(poll, environ.get("QUERY_STRING", "")))
        return []

    app.wsgi_app = answer_polls  # type: ignore[method-assign]
