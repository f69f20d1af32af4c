"""Running the site: the settings that `gunicorn wsgi:app` and `dicehall serve` share.

On macOS gunicorn's master imports this but not the site, so the site's imports are in functions.
"""

import errno
import gc
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from webapp.config import StartupError

if TYPE_CHECKING:
    from flask import Flask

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
    # A bad setting is reported once, and workers share the solved game. But on macOS a worker can
    # crash if its parent used a system framework before the fork, as NumPy and the drivers do.
    "preload_app": sys.platform != "darwin",
    "forwarded_allow_ips": "",  # only DICEHALL_PROXIES decides whom to trust
    "control_socket_disable": True,
}


def get_ready(app: "Flask") -> None:
    """Prepare this process to serve: its log, its limit on sockets and its caches."""
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("dicehall").setLevel(logging.INFO)
    _allow_a_socket_for_each_phone()
    warm_up(app)


def warm_up(app: "Flask") -> None:
    """Do before the first request what would otherwise slow it down."""
    from webapp.views.studying import odds

    gc.freeze()  # so that the work below is not slowed by collecting among the imports
    for template in app.jinja_env.list_templates(extensions=["html"]):
        app.jinja_env.get_template(template)
    odds.warm_up()
    gc.collect()
    gc.freeze()  # all that is left lives for good, so the collector need never walk it


def _allow_a_socket_for_each_phone() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * CONNECTIONS if hard == resource.RLIM_INFINITY else min(2 * CONNECTIONS, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def check_port(host: str, port: int) -> str:
    """Give the address that `host` stands for, if the port is free there.

    gunicorn would retry for five seconds, and say so many times.
    """
    try:
        address = _try_to_listen(host, port)
        if address == "0.0.0.0":
            # macOS and Windows allow both at once, and the other server would get our browser.
            _try_to_listen(HOST, port)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0].rstrip(".")
        advice = "Choose another host or port."
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            advice = "Stop Dice Hall if it is running already, or choose another port."
        raise StartupError(f"Cannot listen on {host}:{port}: {cause}. {advice}") from error
    return address


def _try_to_listen(host: str, port: int) -> str:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.create_server((host, port), family=family) as trial:
        return str(trial.getsockname()[0])


def check_ports_on_start(arbiter: Any) -> None:
    """A gunicorn hook. It skips the check for inherited sockets (systemd, binary upgrade)."""
    if not {"GUNICORN_PID", "LISTEN_FDS"} & set(os.environ) and not arbiter.cfg.reuse_port:
        for address in arbiter.cfg.address:
            if isinstance(address, tuple):
                try:
                    check_port(*address)
                except StartupError as error:
                    sys.exit(str(error))


def serve(app: "Flask", host: str, port: int, workers: int | None) -> None:
    if sys.platform == "win32":
        serve_with_waitress(app, host, port)
    else:
        serve_with_gunicorn(lambda: app, host, port, workers, preload=True)


def serve_with_gunicorn(
    load_site: Callable[[], Any], host: str, port: int, workers: int | None, preload: bool
) -> None:
    from gunicorn.app.base import BaseApplication
    from gunicorn.arbiter import Arbiter

    on_hang_up = signal.getsignal(signal.SIGHUP)  # under nohup, this is to ignore it
    settings = GUNICORN | {
        "bind": f"[{host}]:{port}" if ":" in host else f"{host}:{port}",
        "workers": workers or GUNICORN["workers"],
        "preload_app": preload,
        "loglevel": "warning",
        "post_worker_init": lambda _worker: signal.signal(signal.SIGHUP, on_hang_up),
    }

    class Application(BaseApplication):
        def load_config(self) -> None:
            for name, value in settings.items():
                self.cfg.set(name, value)

        def load(self) -> Any:
            return load_site()

    class Master(Arbiter):
        def handle_hup(self) -> None:
            """The terminal has closed, so stop as for Ctrl-C. Plain gunicorn would reload."""
            if on_hang_up != signal.SIG_IGN:
                self.handle_int()

    Master(Application()).run()


def serve_with_waitress(app: "Flask", host: str, port: int) -> None:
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
        max_request_body_size=16 * 1024 * 1024,  # room for a roster. The site has its own limits
        clear_untrusted_proxy_headers=False,  # only DICEHALL_PROXIES decides whom to trust
    )
