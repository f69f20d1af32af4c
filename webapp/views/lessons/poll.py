"""The poll by which a student's open page follows the teacher. static/follow.js is the other half.

A page carries a stamp of its class's row. While that has not changed, a poll reads neither the seat
nor, usually, the database. The stamp depends on nothing else, so every worker and server agrees.
"""

import hashlib
import time
from dataclasses import dataclass, replace
from functools import lru_cache

from flask import Blueprint, Response, request

from webapp import typed
from webapp.storage import classes
from webapp.storage.classes import Classroom
from webapp.storage.database import Database
from webapp.storage.session import session
from webapp.views.lessons.following import step_key
from webapp.views.shared.request_hooks import leave_out_of_log
from webapp.views.shared.site import site

pages = Blueprint("follow", __name__)

CACHE_SECONDS = 0.5
UNCHANGED, CHANGED = 204, 205


@dataclass(frozen=True)
class Following:
    seat_id: int
    code: str
    stamp: str
    step_key: str


@pages.app_template_global()
def following() -> Following | None:
    """What a page needs in order to follow. Teachers' pages, and players alone, never poll."""
    seat = None if "teach" in request.blueprints else session.seat
    if not seat or not seat.classroom:
        return None
    return Following(seat.id, seat.classroom.code, _stamp(seat.classroom), step_key(seat))


def _stamp(classroom: Classroom) -> str:
    shown = replace(classroom, seats=0, cleared=0)  # somebody else's joining changes no page
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:12]


@lru_cache(maxsize=256)
def _recent_stamp(database: Database, code: str, _period: int) -> str | None:
    with database.reading() as connection:
        classroom = classes.find(connection, typed.code(code))
    return _stamp(classroom) if classroom else None


@pages.get("/follow/<code>")
def poll(code: str) -> Response:
    seen = request.args.get("seen", "")
    if seen != _recent_stamp(site().database, code, int(time.monotonic() / CACHE_SECONDS)):
        now = following()  # afresh, since the page may be newer than the cache
        if not now or now.stamp != seen:
            return Response(status=CHANGED, headers={"Dicehall-Step": now.step_key if now else ""})
    leave_out_of_log()
    return Response(status=UNCHANGED)
