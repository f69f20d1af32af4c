"""Serving the site."""

import os
import shutil
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import click

from webapp import serving
from webapp.config import load_settings

if TYPE_CHECKING:
    from flask import Flask


@click.command()
@click.option("--host", default=serving.HOST, help="Use 0.0.0.0 to let other devices in.")
@click.option("--port", type=click.IntRange(1, 65535), default=serving.PORT)
@click.option("--workers", type=click.IntRange(1, 64), help="Default: one a core, from 2 to 4.")
@click.option("--restarted", is_flag=True, hidden=True)
def serve(host: str, port: int, workers: int | None, restarted: bool) -> None:
    """Serve the site."""
    if restarted:
        serving._serve_with_gunicorn(_load_site, host, port, workers, preload=False)
        return
    serving.check_port(host, port)
    if sys.platform == "darwin":
        _create_site()  # so that a bad setting is reported here, once
        _announce(host, port)
        _restart(host, port, workers)
    app = _load_site()
    _announce(host, port)
    serving.serve(app, host, port, workers)


def _create_site() -> "Flask":
    from webapp.app import create_app  # not at the top, which a restarted master also runs

    return create_app()


def _load_site() -> "Flask":
    app = _create_site()
    serving.get_ready(app)
    return app


def _restart(host: str, port: int, workers: int | None) -> NoReturn:
    """Become a process that has not loaded the site, since only that is safe to fork on macOS."""
    flags = [f"--host={host}", f"--port={port}", *([f"--workers={workers}"] if workers else [])]
    # -P and PYTHONPATH make it find the same modules as this process, whatever the folder.
    command = [sys.executable, "-P", "-m", "webapp", "serve", "--restarted", *flags]
    os.execve(sys.executable, command, os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)})


def _announce(host: str, port: int) -> None:
    everywhere = host in ("0.0.0.0", "::")
    here = serving.HOST if host == "0.0.0.0" else "::1" if everywhere else host
    address = f"http://[{here}]:{port}" if ":" in here else f"http://{here}:{port}"
    click.echo(f"Dice Hall is at {address}  (Ctrl-C stops it)")
    if everywhere:
        address = load_settings().public_url or f"http://{_network_address()}:{port}"
        click.echo(f"Other devices can use {address}")
    click.echo(f"Teachers: open {address}/teach and sign in with the key from: {_me()} teacher-key")


def _network_address() -> str:
    with suppress(OSError):
        for address in socket.gethostbyname_ex(socket.gethostname())[2]:
            if not address.startswith("127."):
                return address
    return "<this computer's network address>"


def _me() -> str:
    """How to run this command again: after `make run` it is not on the PATH."""
    script = Path(sys.argv[0])
    if script.stem != "dicehall":
        return f"{sys.executable} -m webapp"
    if shutil.which("dicehall"):
        return "dicehall"
    return str(script.relative_to(Path.cwd()) if script.is_relative_to(Path.cwd()) else script)
