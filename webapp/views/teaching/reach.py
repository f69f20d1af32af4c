"""Noticing that another device has reached the server: the only proof that students can."""

from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from webapp import network
from webapp.caching import cached_for
from webapp.network import Listener
from webapp.storage import server_notes
from webapp.storage.database import Connection, Database, Unavailable
from webapp.views.shared.site import site
from webapp.views.teaching import address


def public_host(server: Listener) -> str | None:
    """The host in DICEHALL_PUBLIC_URL, unless its scheme or port shows that a proxy is between."""
    public = urlsplit(site().settings.public_url or "")
    is_direct = public.scheme == "http" and (public.port or 80) == server.port
    return public.netloc.lower().removesuffix(":80") if is_direct else None


def is_reached(connection: Connection, server: Listener, host: str) -> bool:
    return server_notes.read(connection, server_notes.reached(host)) == server.start_id


def watch(app: Flask) -> None:
    """Wrap the app, to note each host that another device reaches it by.

    Once a host is noted, that costs a request one set lookup.
    """
    with app.app_context():
        server, database = address.listener(), site().database
        if not server:
            return
        public = public_host(server)
    noted: set[str] = set()
    answer = app.wsgi_app

    @cached_for(address.CACHE_SECONDS)
    def own_hosts() -> dict[str, network.IP | None]:
        offered = server.offers(address.interfaces())
        return ({public: None} if public else {}) | {server.host(it.ip): it.ip for it in offered}

    def note_if_another_device(host: str, remote: str) -> None:
        hosts = own_hosts()
        visitor = network.parse_ip(remote) if host in hosts else None
        if visitor and network.is_another_device(visitor, hosts[host], address.interfaces()):
            noted.add(host)  # first, so that only one request waits for the write
            try:
                _note(database, server, host)
            except Unavailable:
                noted.discard(host)

    def watched(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        host = environ.get("HTTP_HOST", "")
        if host not in noted:
            note_if_another_device(host, environ.get("REMOTE_ADDR", ""))
        return answer(environ, start_response)

    app.wsgi_app = watched  # type: ignore[method-assign]


def _note(database: Database, server: Listener, host: str) -> None:
    with database.reading() as connection:
        if is_reached(connection, server, host):  # another worker saw it
            return
    with database.writing() as connection:
        server_notes.write(connection, server_notes.reached(host), server.start_id)
