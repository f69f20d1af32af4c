"""The poll by which a student's open page follows the teacher. static/follow.js is the other half.

A page carries a stamp of its class's row, and asks /follow/CODE?seen=STAMP. The stamp depends on
nothing else, so every worker and server agrees. A page in the live group adds `&group=ID`, and only
its stamp covers the step. A large class polls hundreds of times a second, so polls are answered in
front of Flask, with no cookie, no line in the log and usually no query.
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
from webapp.storage.lesson_state import CurrentLesson
from webapp.storage.session import session
from webapp.views.shared import lost_seat

CACHE_SECONDS = 0.25
UNCHANGED, CHANGED = "204 No Content", "205 Reset Content"
NO_BODY, NO_STORE = ("Content-Length", "0"), ("Cache-Control", "no-store")
SITE_ROOT = "dicehall.site_root"  # in the environ of a rehearsal's phone, which has its own root

Answer = tuple[str, list[tuple[str, str]]]  # a status and its headers

_PATH = re.compile(r"/follow/([A-Z0-9]{1,20})")


@dataclass(frozen=True)
class Following:
    address: str
    seat_id: int
    step_key: str


def step_key(live: CurrentLesson | None) -> str:
    """Return a key that changes exactly when the teacher moves a live group to another step."""
    if not live:
        return ""
    return f"{live.group}.{live.step}" + (".quick" if live.place().rules.is_quick else "")


def following() -> Following | None:
    """Return what a page needs in order to follow. Teachers and players alone never poll."""
    seat = None if "teach" in request.blueprints else session.seat
    if not seat or not seat.classroom:
        return None
    lost_seat.remember_class(seat.classroom)
    live = seat.lesson if seat.lesson and not seat.lesson.self_paced else None
    root = request.environ.get(SITE_ROOT, request.script_root)
    query = _query(seat.classroom, is_in_live_group=live is not None)
    return Following(f"{root}/follow/{seat.classroom.code}?{query}", seat.id, step_key(live))


@lru_cache(maxsize=256)
def _query(classroom: Classroom, is_in_live_group: bool) -> str:
    live = classroom.lesson if is_in_live_group else None
    shown = replace(classroom, seats=0, lesson=live)  # somebody else's joining changes no page
    stamp = hashlib.sha256(repr(shown).encode()).hexdigest()[:12]
    return f"seen={stamp}&group={live.group}" if live else f"seen={stamp}"


@cached_for(CACHE_SECONDS)
def class_state(database: Database, code: str) -> tuple[str, str, CurrentLesson | None] | None:
    """Return the present queries of a page outside and inside the live group, and that group."""
    with database.reading() as connection:
        classroom = classes.find(connection, code)
    if not classroom:
        return None
    live = None if classroom.settings.ended else classroom.lesson
    return _query(classroom, False), _query(classroom, live is not None), live


def _answer(database: Database, code: str, query: str) -> Answer:
    try:
        outside, inside, live = class_state(database, code) or (None, None, None)
    except Unavailable:
        return "503 Service Unavailable", [NO_STORE, NO_BODY]
    is_inside = live is not None and (live.for_everyone or query.endswith(f"&group={live.group}"))
    headers = [NO_STORE, ("Dicehall-Step", step_key(live if is_inside else None))]
    is_current = query == (inside if is_inside else outside)
    return (UNCHANGED, headers) if is_current else (CHANGED, [*headers, NO_BODY])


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
