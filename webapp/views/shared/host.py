"""Accepting a host name with an underscore, such as room_4, which school computers often have.

Browsers allow one, but Werkzeug takes such a host for invalid and leaves it empty.
"""

from flask import Flask, Request
from werkzeug.routing import MapAdapter
from werkzeug.wsgi import get_host


def register(app: Flask) -> None:
    # Flask sets the host here, both for the request and for routing's links and redirects.
    create_as_usual = app.create_url_adapter

    def create_url_adapter(request: Request | None) -> MapAdapter | None:
        adapter = create_as_usual(request)
        if adapter and request is not None and not request.host:
            request.host = _host_with_underscores(request)
            adapter.server_name = adapter.server_name or request.host.lower()
        return adapter

    app.create_url_adapter = create_url_adapter  # type: ignore[method-assign]


def _host_with_underscores(request: Request) -> str:
    """Return the Host header if it is valid apart from its underscores.

    Werkzeug checks it with hyphens in their place, so that its other rules still hold.
    """
    sent = request.headers.get("Host", "")
    checked = get_host({**request.environ, "HTTP_HOST": sent.replace("_", "-")})
    return sent[: len(checked)]  # without a standard port, and empty if it is invalid anyway
