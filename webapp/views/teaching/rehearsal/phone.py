"""A simulated student's phone: the whole site, mounted under an address of the rehearsal.

Each request is passed on to the ordinary page with that student's session in place of the
teacher's. So the teacher sees what a student would, and their own seats are never touched.
"""

import io
from typing import Any, cast
from urllib.parse import urlencode

from flask import Flask, Response, current_app, request
from flask.ctx import RequestContext
from werkzeug.local import LocalProxy
from werkzeug.routing import BaseConverter

from webapp.storage.session import SeatSession, session
from webapp.views.lessons import poll
from webapp.views.shared.errors import error_page
from webapp.views.shared.site import site

KEPT = "rehearsal_phone"  # in the teacher's cookie: the phone's waiting message or refused form

# These could take the student into a real class, or hand their seat to a real person.
CLOSED_BLUEPRINTS = {"seat", "join", "recover", "card", "cookies", "teach", "sign_in_link"}


class SitePath(BaseConverter):
    """Any page's path, without its first slash. So the menu's is empty."""

    regex = "(?:.*[^/])?"
    part_isolating = False


def answer(browser: str, path: str) -> Response:
    """Answer the present request, whose address ends in `path`, as that browser's visit to it."""
    app = cast("LocalProxy[Flask]", current_app)._get_current_object()
    # With the teacher's CSRF token, a form passes the check on the way in as well as inside.
    identity = {"browser": browser, "csrf_token": session.get("csrf_token")}
    students = SeatSession(session.get(KEPT, {}) | identity)
    students.database = site().database

    with app.app_context(), RequestContext(app, _environ_for(path), session=students):
        response = app.make_response(_closed()) if _is_closed() else app.full_dispatch_request()

    del response.headers["Set-Cookie"]
    kept = {name: value for name, value in students.items() if name not in identity}
    if students.modified:
        session[KEPT] = kept
    return response


def _environ_for(path: str) -> dict[str, Any]:
    address = request.environ.get("SCRIPT_NAME", "") + request.environ["PATH_INFO"]
    inner_path = "/" + path.encode().decode("latin-1")  # as WSGI writes it
    body = urlencode(list(request.form.items(multi=True))).encode()  # the original has been read
    return request.environ | {
        "SCRIPT_NAME": address.removesuffix(inner_path),
        "PATH_INFO": inner_path,
        poll.SITE_ROOT: request.script_root,
        "HTTP_COOKIE": "",
        "CONTENT_TYPE": "application/x-www-form-urlencoded",
        "CONTENT_LENGTH": str(len(body)),
        "wsgi.input": io.BytesIO(body),
    }


def _is_closed() -> bool:
    is_giving_a_name = request.endpoint == "home.page" and request.method == "POST"
    return is_giving_a_name or not CLOSED_BLUEPRINTS.isdisjoint(request.blueprints)


def _closed() -> tuple[str, int]:
    return error_page(403, "Not in a rehearsal", "A simulated student stays in their own seat.")
