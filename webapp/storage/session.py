"""`flask.session`, with the bankroll and games behind it in a database row.

The cookie holds a random id for the browser, the CSRF token, the next message to show and a
teacher's ticket. So sending an older cookie undoes nothing, and showing a page never writes to the
database.
"""

import hmac
import secrets
from dataclasses import replace
from typing import Any, cast
from urllib.parse import urlsplit

import flask
import sqlalchemy as sa
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadData

from webapp.storage import schema, seats
from webapp.storage.browsers import ALONE
from webapp.storage.database import Database
from webapp.storage.history import Logged
from webapp.storage.hot import Hot
from webapp.storage.seats import Seat
from webapp.storage.state import State
from webapp.storage.totals import Totals

REMEMBERED_COOKIES = 5_000

_rows = schema.browsers.c
_HELD = Hot(
    seats.SELECT.add_columns(_rows.place, _rows.active)
    .join(schema.browsers, _rows.seat_id == schema.seats.c.id)
    .where(_rows.browser == sa.bindparam("browser"))
    .order_by(_rows.place)
)


class SeatSession(SecureCookieSession):
    database: Database
    classes_only = False  # if so, a seat for playing alone stays stored, but is out of reach
    _seat: Seat | None = None
    _seats: list[Seat] | None = None

    @property
    def browser(self) -> str:
        return str(self.get("browser") or self.setdefault("browser", secrets.token_urlsafe(18)))

    @property
    def seat(self) -> Seat | None:
        """The seat that this browser is using, read on first use and without a lock."""
        return self._seat if self.seats else None

    @property
    def seats(self) -> list[Seat]:
        """Every seat that this browser holds, in use or not."""
        return self.reload() if self._seats is None else self._seats

    def reload(self) -> list[Seat]:
        self._seat, self._seats = None, []  # first, so that an error page does not try again
        if "browser" in self:
            with self.database.reading() as connection:
                rows = _HELD.run(connection, {"browser": self.browser}).fetchall()
            for *columns, place, active in rows:
                if place == ALONE and self.classes_only:
                    continue
                self._seats.append(seats.from_row(columns))
                # With no class seat in use, a browser is back at the seat where it plays alone.
                if active or place == ALONE:
                    self._seat = self._seats[-1]
        return self._seats

    def commit(
        self, state: State, logged: Logged, counts: Totals, task_counts: Totals | None = None
    ) -> None:
        """Store a move now, or raise Conflict. `save_session` is no place for this: it also runs
        after an exception."""
        before = self.seat
        assert before, "a move needs a seat"
        with self.database.writing() as connection:
            seats.save(connection, before, state, logged, counts, task_counts)
        self._seat = after = replace(before, state=state, version=logged.version)
        self._seats = [after if each is before else each for each in self.seats]


class SeatSessionInterface(SecureCookieSessionInterface):
    session_class = SeatSession

    def __init__(
        self, database: Database, public_url: str | None, classes_only: bool = False
    ) -> None:
        self.database, self.classes_only = database, classes_only
        # A cookie stays the same from move to move, so its signature need be checked only once.
        self._verified: dict[str, dict[str, Any]] = {}
        self._suffix = ""
        public = urlsplit(public_url or "")
        self.https_host = public.netloc if public.scheme == "https" else None

    def get_cookie_name(self, app: flask.Flask) -> str:
        """Give each site on a port its own cookie name, since a host's ports share cookies."""
        name = super().get_cookie_name(app)
        if not flask.has_request_context() or ":" not in flask.request.host.rpartition("]")[2]:
            return name
        if not self._suffix:
            identity = f"{app.secret_key!r}".encode(), str(self.database.engine.url).encode()
            self._suffix = hmac.new(*identity, "sha256").hexdigest()[:8]
        return f"{name}-{self._suffix}"

    def open_session(self, app: flask.Flask, request: flask.Request) -> SeatSession:
        """Take our own cookie, or else one that we signed under another name."""
        own, family = self.get_cookie_name(app), app.config["SESSION_COOKIE_NAME"]
        opened = SeatSession()
        for name, cookie in sorted(request.cookies.items(multi=True), key=lambda it: it[0] != own):
            if name.startswith(family) and (data := self._read(app, cookie)):
                opened = SeatSession(data)
                opened.modified = name != own
                break
        opened.database, opened.classes_only = self.database, self.classes_only
        return opened

    def _read(self, app: flask.Flask, cookie: str) -> dict[str, Any] | None:
        if known := self._verified.get(cookie):
            return known
        serializer = self.get_signing_serializer(app)
        assert serializer, "the app has a secret key"
        try:
            # With no max_age, no clock can refuse a cookie. The browser drops it when it is old.
            data: dict[str, Any] = serializer.loads(cookie)
        except BadData:
            return None
        if all(isinstance(value, str | bool) for value in data.values()):  # safe to share
            if len(self._verified) >= REMEMBERED_COOKIES:
                self._verified.clear()
            self._verified[cookie] = data
        return data

    def save_session(
        self, app: flask.Flask, session: SessionMixin, response: flask.Response
    ) -> None:
        if not session.modified or flask.request.endpoint == "static":
            return
        # The id goes out with the first form, so both halves of a double tap carry the same.
        _ = cast(SeatSession, session).browser
        serializer = self.get_signing_serializer(app)
        assert serializer, "the app has a secret key"
        response.set_cookie(
            self.get_cookie_name(app),
            serializer.dumps(dict(session)),
            max_age=app.permanent_session_lifetime,  # counted on the browser's own clock
            domain=self.get_cookie_domain(app),
            path=self.get_cookie_path(app),
            secure=self.get_cookie_secure(app),
            httponly=self.get_cookie_httponly(app),
            samesite=self.get_cookie_samesite(app),
            partitioned=self.get_cookie_partitioned(app),
        )

    def get_cookie_secure(self, app: flask.Flask) -> bool:
        """Whether this request came by HTTPS. A Secure cookie on HTTP would break every form."""
        return flask.request.is_secure or flask.request.host == self.https_host

    def get_cookie_path(self, app: flask.Flask) -> str:
        return flask.request.script_root or "/"


session = cast(SeatSession, flask.session)
