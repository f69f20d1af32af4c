"""Helpers for any view: the site's settings and database, the visitor's seat, and redirects."""

from dataclasses import dataclass
from urllib.parse import quote, urlencode

from flask import Flask, abort, current_app, redirect, request, url_for
from werkzeug import Response

from webapp.config import Settings
from webapp.storage.classes import ClassSettings
from webapp.storage.database import Database
from webapp.storage.seats import PLAYING_ALONE, Seat
from webapp.storage.session import session


@dataclass(frozen=True)
class Site:
    settings: Settings
    database: Database


def attach(app: Flask, settings: Settings, database: Database) -> None:
    app.extensions["dicehall"] = Site(settings, database)


def site() -> Site:
    found: Site = current_app.extensions["dicehall"]
    return found


def go_to(endpoint: str, **values: object) -> Response:
    return redirect(url_for(endpoint, **values), 303)  # type: ignore[arg-type]


def this_address() -> str:
    """The path and query that were asked for, ready for a link or a redirect."""
    query = urlencode(list(request.args.items(multi=True)))
    return quote(request.script_root + request.path) + (f"?{query}" if query else "")


def my_seat() -> Seat:
    """The visitor's seat. One who has none is sent to give a name."""
    return session.seat or abort(go_to("home.page"))


def my_settings() -> ClassSettings:
    seat = session.seat
    return seat.settings if seat else PLAYING_ALONE


def other_seats() -> list[Seat]:
    """The seats that this browser holds but is not using."""
    return [seat for seat in session.seats if not session.seat or seat.id != session.seat.id]


def page_number() -> int:
    number = request.args.get("page", 1, type=int)
    return number if 1 <= number <= 1_000_000 else abort(404, "There is no such page number.")
