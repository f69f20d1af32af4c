"""Addresses that people type, and addresses that a page is asked to return to."""

from urllib.parse import quote, unquote, urlsplit

from flask import current_app, redirect, request
from werkzeug import Response
from werkzeug.exceptions import HTTPException, NotFound


def _is_page(path: str, method: str) -> bool:
    try:
        current_app.url_map.bind("").match(path, method)
    except HTTPException:
        return False
    return True


def redirect_mistyped() -> Response | None:
    """Redirect an address with capitals or a trailing slash to its page.

    Students copy addresses from a projector.
    """
    if not isinstance(request.routing_exception, NotFound):
        return None
    meant = "/" + request.path.lower().strip("/")
    if meant == request.path or not _is_page(meant, request.method):
        return None
    query = quote(request.query_string, safe="=&%+")
    return redirect(quote(request.script_root + meant) + (f"?{query}" if query else ""), 308)


def own_page(address: str) -> str | None:
    """Return the address if it is a page of this site, and so safe to redirect to, or else None."""
    plain = address.isascii() and address.isprintable() and "\\" not in address
    if not plain or not address.startswith("/") or address.startswith("//"):
        return None
    path = unquote(urlsplit(address).path)
    inside = path.startswith(f"{request.script_root}/")
    return address if inside and _is_page(path.removeprefix(request.script_root), "GET") else None
