"""`flask.session`, with the bankroll and games behind it in a database row.

The cookie holds a random id for the browser, the CSRF token, flash messages and a teacher's
ticket. So sending an older cookie undoes nothing, and showing a page never writes to the database.
"""

import secrets
from datetime import UTC, datetime
from typing import cast
from urllib.parse import urlsplit

import flask
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin

from webapp.storage import browsers, seats
from webapp.storage.database import Database
from webapp.storage.history import Logged
from webapp.storage.seats import Seat
from webapp.storage.state import State
from webapp.storage.totals import Totals

REMEMBERED_COOKIES = 5_000


class SeatSession(SecureCookieSession):
    database: Database
    _seat: Seat | None = None
    _has_looked = False
    _seats: list[Seat] | None = None

    @property
    def browser(self) -> str:
        return str(self.get("browser") or self.setdefault("browser", secrets.token_urlsafe(18)))

    @property
    def seat(self) -> Seat | None:
        """This browser's seat, read on first use and without a lock."""
        if not self._has_looked and "browser" in self:
            self._has_looked = True  # first, so that an error page does not try again
            with self.database.reading() as connection:
                self._seat = browsers.current_seat(connection, self.browser)
        return self._seat

    @property
    def seats(self) -> list[Seat]:
        """Every seat that this browser holds, in use or not."""
        if self._seats is None:
            self._seats = []  # first, so that an error page does not try again
            if "browser" in self:
                with self.database.reading() as connection:
                    self._seats = browsers.all_seats(connection, self.browser)
        return self._seats

    def commit(self, state: State, logged: Logged, counts: Totals) -> None:
        """Store a move now, or raise Conflict. `save_session` is no place for this: it also runs
        after an exception."""
        assert self.seat, "a move needs a seat"
        with self.database.writing() as connection:
            seats.save(connection, self.seat, state, logged, counts)


class SeatSessionInterface(SecureCookieSessionInterface):
    session_class = SeatSession

    def __init__(self, database: Database, public_url: str | None) -> None:
        self.database = database
        # A cookie stays the same from move to move, so its signature need be checked only once.
        self._verified: dict[str, dict[str, str]] = {}
        public = urlsplit(public_url or "")
        self.https_host = public.netloc if public.scheme == "https" else None

    def open_session(self, app: flask.Flask, request: flask.Request) -> SeatSession:
        cookie = request.cookies.get(self.get_cookie_name(app), "")
        if known := self._verified.get(cookie):
            opened = SeatSession(known)
        else:
            opened = cast(SeatSession, super().open_session(app, request))
            if opened and "_flashes" not in opened:
                if len(self._verified) >= REMEMBERED_COOKIES:
                    self._verified.clear()
                self._verified[cookie] = dict(opened)
        opened.database = self.database
        return opened

    def save_session(
        self, app: flask.Flask, session: SessionMixin, response: flask.Response
    ) -> None:
        if session:
            # The id goes out with the first form, so both halves of a double tap carry the same.
            _ = cast(SeatSession, session).browser
        super().save_session(app, session, response)

    def get_expiration_time(self, app: flask.Flask, session: SessionMixin) -> datetime:
        return datetime.now(UTC) + app.permanent_session_lifetime

    def get_cookie_secure(self, app: flask.Flask) -> bool:
        """Decided for each request: a Secure cookie on plain HTTP would break every form."""
        return flask.request.is_secure or flask.request.host == self.https_host

    def get_cookie_path(self, app: flask.Flask) -> str:
        return flask.request.script_root or "/"


session = cast(SeatSession, flask.session)
