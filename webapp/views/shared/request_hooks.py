"""What every request gets: a size check, headers, and a line in the log."""

import io
import logging
import time
from collections.abc import Callable
from typing import TypeVar

from flask import Flask, Request, Response, abort, current_app, request
from werkzeug.formparser import FormDataParser

from webapp.views.shared.addresses import redirect_mistyped
from webapp.views.shared.swaps import redirect_as_header

log = logging.getLogger("dicehall.requests")

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'"
)
HEADERS = {
    "Content-Security-Policy": f"{POLICY}; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",  # over HTTPS, Flask-WTF needs the Referer
    "X-Content-Type-Options": "nosniff",
}
HEADERS_WITH_FRAMES = HEADERS | {
    "Content-Security-Policy": f"{POLICY}; frame-src 'self'; frame-ancestors 'self'"
}

View = TypeVar("View", bound=Callable[..., object])

_body_limits: dict[object, int] = {}  # by view, for those that take more than an ordinary form


class InMemoryRequest(Request):
    """Keeps an upload in memory, so that a full temporary folder cannot fail it."""

    def make_form_data_parser(self) -> FormDataParser:
        parser = super().make_form_data_parser()
        parser.stream_factory = lambda *_, **__: io.BytesIO()
        return parser


def register(app: Flask) -> None:
    app.request_class = InMemoryRequest
    app.before_request(_begin)
    app.before_request(redirect_mistyped)
    app.after_request(_finish)


def allow_own_frames() -> None:
    """Let this reply frame our pages, and be framed by them. Other sites are still refused."""
    request.environ["dicehall.frames"] = True


def accepts_up_to(size: int) -> Callable[[View], View]:
    """Raise the limit on a request's body for one view. deploy/nginx must allow it too."""

    def note(view: View) -> View:
        _body_limits[view] = size
        return view

    return note


def _begin() -> None:
    request.environ["dicehall.began"] = time.perf_counter()
    if size := _body_limits.get(current_app.view_functions.get(request.endpoint or "")):
        request.max_content_length = request.max_form_memory_size = size
    if (request.content_length or 0) > (request.max_content_length or 0):
        abort(413)


def _finish(response: Response) -> Response:
    response = redirect_as_header(response)
    response.headers.update(
        HEADERS_WITH_FRAMES if "dicehall.frames" in request.environ else HEADERS
    )
    # Only static files have a lifetime. A rehearsal's phone gets them through its own endpoint.
    if request.endpoint != "static" and not response.cache_control.max_age:
        # Back on a shared computer must not show the last person's page.
        response.headers["Cache-Control"] = "no-store"
    took = time.perf_counter() - request.environ["dicehall.began"]
    # The route, never the address: whatever people type or paste there could be a secret.
    route = request.url_rule or "(no such page)"
    log.info("%s %s %d %.0fms", request.method, route, response.status_code, took * 1000)
    return response
