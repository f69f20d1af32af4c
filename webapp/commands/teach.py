"""Serving a class from this computer, with its teacher signed in."""

import os
import sys

import click

from webapp import serving
from webapp.commands import browser, serve
from webapp.network import Listener
from webapp.storage.sign_in_links import MINUTES
from webapp.views.teaching import sign_in_link


@click.command()
@click.option("--host", default="0.0.0.0", help="The default lets other devices in.")
@click.option("--port", type=click.IntRange(1, 65535), default=serving.PORT)
@click.option("--no-browser", is_flag=True, help="Only print the sign-in link.")
def teach(host: str, port: int, no_browser: bool) -> None:
    """Serve a class on the network, and sign its teacher in."""

    def announce(listener: Listener) -> None:
        path = sign_in_link.new_path()
        click.echo("Dice Hall is starting. Keep this window open: Ctrl-C stops it.")
        for_others = serve.announce_to_others(listener)
        # Over SSH, the teacher's browser is on another computer.
        url = for_others if for_others and browser.is_over_ssh(os.environ) else listener.own_url
        click.echo(f"Sign in with this link, which works once, within {MINUTES} minutes:")
        click.echo(f"\n    {url}{path}\n")
        if not no_browser and browser.can_open(os.environ, sys.platform):
            browser.open_when_ready(listener.own_url + path + sign_in_link.WITHOUT_A_PRESS)

    serve.start(host, port, None, announce)
