"""Serving the site.

A restarted master also runs this module, so the site's imports are in functions.
"""

import os
import secrets
import shutil
import sys
from collections.abc import Callable
from ipaddress import ip_address
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import click

from webapp import serving
from webapp.config import StartupError
from webapp.network import Listener, hint_for_virtual_machine

if TYPE_CHECKING:
    from flask import Flask

UNTRIED = "On other devices, try {} (the class page says when one has got through)."


@click.command()
@click.option("--host", default=serving.HOST, help="Use 0.0.0.0 to let other devices in.")
@click.option("--port", type=click.IntRange(1, 65535), default=serving.PORT)
@click.option("--workers", type=click.IntRange(1, 64), help="Default: one a core, from 2 to 4.")
@click.option("--restarted", is_flag=True, hidden=True)
@click.option("--run", default="", hidden=True)
def serve(host: str, port: int, workers: int | None, restarted: bool, run: str) -> None:
    """Serve the site."""
    if restarted:
        listener = Listener(ip_address(host), port, run)
        serving.serve_with_gunicorn(
            lambda: _load_site(listener), host, port, workers, preload=False
        )
    else:
        start(host, port, workers, _announce)


def start(host: str, port: int, workers: int | None, announce: Callable[[Listener], None]) -> None:
    """Serve until stopped. `announce` is called once, just before, and may use the site."""
    listener = Listener(ip_address(serving.check_port(host, port)), port, secrets.token_hex(8))
    # On macOS the site is made here only so that a bad setting is reported once.
    app = _create_site(listener) if sys.platform == "darwin" else _load_site(listener)
    _announce_and_close(app, listener, announce)
    if sys.platform == "darwin":
        _restart(listener, workers)
    serving.serve(app, host, port, workers)


def _announce_and_close(
    app: "Flask", listener: Listener, announce: Callable[[Listener], None]
) -> None:
    from webapp.storage.database import Unavailable
    from webapp.views.shared.site import site

    with app.app_context():
        try:
            announce(listener)
        except Unavailable as error:
            raise StartupError(f"The database is unavailable: {error}") from error
        finally:
            site().database.close()  # so that no connection crosses a fork


def _create_site(listener: Listener) -> "Flask":
    from webapp.app import create_app
    from webapp.views.teaching import network

    app = create_app()
    network.attach(app, listener)
    return app


def _load_site(listener: Listener) -> "Flask":
    app = _create_site(listener)
    serving.get_ready(app)
    return app


def _restart(listener: Listener, workers: int | None) -> NoReturn:
    """Become a process that has not loaded the site, since only that is safe to fork on macOS."""
    flags = [f"--host={listener.ip}", f"--port={listener.port}", f"--run={listener.start_id}"]
    flags += [f"--workers={workers}"] if workers else []
    command, environment = python_running("webapp")
    os.execve(sys.executable, [*command, "serve", "--restarted", *flags], environment)


def python_running(module: str) -> tuple[list[str], dict[str, str]]:
    """Return the command and environment that run a module with this process's import path."""
    path = {"PYTHONPATH": os.pathsep.join(sys.path)}
    return [sys.executable, "-P", "-m", module], os.environ | path


def _announce(listener: Listener) -> None:
    click.echo(f"Dice Hall is at {listener.own_url}  (Ctrl-C stops it)")
    url = listener.own_url
    if not listener.ip.is_loopback:
        url = announce_to_others(listener) or url
    click.echo(
        f"Teachers: open {url}/teach and sign in with the key from: {_own_command()} teacher-key"
    )


def announce_to_others(listener: Listener) -> str | None:
    """Say in one line where other devices can find the site, and give that address."""
    from webapp.views.shared.site import site
    from webapp.views.teaching import address, reach

    if url := site().settings.public_url:
        is_watched = reach.public_host(listener)  # which it cannot be behind a proxy
        click.echo(UNTRIED.format(url) if is_watched else f"On other devices, try {url}")
    elif listener.ip.is_loopback:
        click.echo(f"No other device can join, since it listens only on {listener.ip}.")
    elif choice := address.choose(listener):
        url, kind = f"http://{choice.host}", choice.address.kind
        if hint := hint_for_virtual_machine():
            click.echo(f"Other devices may not reach {url}. {hint}")
        elif kind.is_likely:
            click.echo(UNTRIED.format(url))
        else:
            click.echo(f"Phones can seldom reach {url} ({kind.value}). Use a Wi-Fi network.")
    else:
        click.echo("This computer is on no network, so no other device can join until it is.")
    return url


def _own_command() -> str:
    """How to run this command again: after `make run` it is not on the PATH."""
    script = Path(sys.argv[0])
    if script.stem != "dicehall":
        return f"{sys.executable} -m webapp"
    if shutil.which("dicehall"):
        return "dicehall"
    return str(script.relative_to(Path.cwd()) if script.is_relative_to(Path.cwd()) else script)
