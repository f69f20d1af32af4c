"""Running the site: the settings that `gunicorn wsgi:app` and `dicehall serve` share."""

import gc
import logging
import os
import socket
import sys
from contextlib import suppress
from typing import Any

from flask import Flask

from webapp.analysis import best_play
from webapp.config import StartupError
from webapp.engine.vingt_et_un import VingtEtUn

HOST = "127.0.0.1"
PORT = 8000
# Enough for a full lab queue, thirty silent connections and play, all at once.
THREADS = 96
CONNECTIONS = 2_000

GUNICORN: dict[str, Any] = {
    "bind": f"{HOST}:{PORT}",  # spelled out, or $PORT would open every interface
    "workers": min(max(os.cpu_count() or 2, 2), 4),
    "worker_class": "gthread",  # two silent sockets would freeze two sync workers
    "threads": THREADS,
    "worker_connections": CONNECTIONS,
    "keepalive": 30,  # longer than a player thinks between moves
    "graceful_timeout": 5,
    "preload_app": True,  # a bad setting is reported once, and workers share the solved game
    "forwarded_allow_ips": "",  # only DICEHALL_PROXIES decides whom to trust
    "control_socket_disable": True,
}


def get_ready(app: Flask) -> None:
    """Do before the first request what would otherwise slow it down."""
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("dicehall").setLevel(logging.INFO)
    for template in app.jinja_env.list_templates():
        app.jinja_env.get_template(template)
    best_play.chances(VingtEtUn())
    _allow_a_socket_for_each_phone()
    gc.freeze()  # all of this lives for good, so the collector need never walk it


def _allow_a_socket_for_each_phone() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * CONNECTIONS if hard == resource.RLIM_INFINITY else min(2 * CONNECTIONS, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def check_port(host: str, port: int) -> None:
    """gunicorn would retry for five seconds, and say so many times."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise StartupError(
            f"Cannot listen on {host}:{port}: {cause}. Choose another host or port."
        ) from error


def check_ports_on_start(arbiter: Any) -> None:
    """A gunicorn hook. Sockets that are handed down, by systemd or an upgrade, are rightly busy."""
    if not {"GUNICORN_PID", "LISTEN_FDS"} & set(os.environ) and not arbiter.cfg.reuse_port:
        for address in arbiter.cfg.address:
            if isinstance(address, tuple):
                try:
                    check_port(*address)
                except StartupError as error:
                    sys.exit(str(error))


def serve(app: Flask, host: str, port: int, workers: int | None) -> None:
    if sys.platform == "win32":
        serve_with_waitress(app, host, port)
        return

    from gunicorn.app.base import BaseApplication

    settings = GUNICORN | {
        "bind": f"[{host}]:{port}" if ":" in host else f"{host}:{port}",
        "workers": workers or GUNICORN["workers"],
        "loglevel": "warning",
    }

    class Server(BaseApplication):
        def load_config(self) -> None:
            for name, value in settings.items():
                self.cfg.set(name, value)

        def load(self) -> Any:
            return app

    Server().run()


def serve_with_waitress(app: Flask, host: str, port: int) -> None:
    import waitress

    waitress.serve(
        app,
        host=host,
        port=port,
        threads=THREADS,
        # Windows lets one process watch 512 sockets, so idle ones must give way quickly.
        connection_limit=500,
        channel_timeout=3,
        cleanup_interval=1,
        max_request_body_size=4 * app.config["MAX_CONTENT_LENGTH"],
        clear_untrusted_proxy_headers=False,  # only DICEHALL_PROXIES decides whom to trust
    )
