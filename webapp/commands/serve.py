"""Serving the site."""

import shutil
import socket
import sys
from contextlib import suppress
from pathlib import Path

import click

from webapp import serving
from webapp.app import create_app
from webapp.config import load_settings


@click.command()
@click.option("--host", default=serving.HOST, help="Use 0.0.0.0 to let other devices in.")
@click.option("--port", type=click.IntRange(1, 65535), default=serving.PORT)
@click.option("--workers", type=click.IntRange(1, 64), help="Default: one a core, from 2 to 4.")
def serve(host: str, port: int, workers: int | None) -> None:
    """Serve the site."""
    serving.check_port(host, port)
    app = create_app()
    serving.get_ready(app)

    everywhere = host in ("0.0.0.0", "::")
    here = serving.HOST if host == "0.0.0.0" else "::1" if everywhere else host
    address = f"http://[{here}]:{port}" if ":" in here else f"http://{here}:{port}"
    click.echo(f"Dice Hall is at {address}  (Ctrl-C stops it)")
    if everywhere:
        address = load_settings().public_url or f"http://{_network_address()}:{port}"
        click.echo(f"Other devices can use {address}")
    click.echo(f"Teachers: open {address}/teach and sign in with the key from: {_me()} teacher-key")
    serving.serve(app, host, port, workers)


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
