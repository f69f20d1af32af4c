"""What every request gets: a size check, headers, and a line in the log."""

import logging
import time

from flask import Flask, Response, abort, request

from webapp.views.shared.addresses import forgive_typing
from webapp.views.shared.swaps import hand_over_redirect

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


def register(app: Flask) -> None:
    app.before_request(_begin)
    app.before_request(forgive_typing)
    app.after_request(_finish)


def allow_own_frames() -> None:
    """Let this reply frame our pages, and be framed by them. Other sites are still refused."""
    request.environ["dicehall.frames"] = True


def _begin() -> None:
    request.environ["dicehall.began"] = time.perf_counter()
    if (request.content_length or 0) > (request.max_content_length or 0):
        abort(413)


def _finish(response: Response) -> Response:
    response = hand_over_redirect(response)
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
