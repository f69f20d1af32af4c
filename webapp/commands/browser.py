"""Opening a link in the teacher's browser, once the server answers.

The waiting is done by another process. A thread would not survive the restart on macOS, nor be safe
across gunicorn's forks, and some browsers do not return until they are closed.
"""

import os
import subprocess
import sys
import time
import webbrowser
from collections.abc import Mapping
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from webapp.commands.serve import python_running

WAIT_SECONDS = 120
TEXT_BROWSERS = {"elinks", "links", "links2", "lynx", "w3m", "www-browser"}


def is_over_ssh(environment: Mapping[str, str]) -> bool:
    return bool(environment.get("SSH_CONNECTION"))


def can_open(environment: Mapping[str, str], platform: str) -> bool:
    """Whether there is a screen in front of whoever ran the command, or BROWSER leads to one."""
    if _named_browsers(environment):
        return True
    has_display = bool(environment.get("DISPLAY") or environment.get("WAYLAND_DISPLAY"))
    return (has_display or platform in ("darwin", "win32")) and not is_over_ssh(environment)


def _named_browsers(environment: Mapping[str, str]) -> list[str]:
    named = filter(str.strip, environment.get("BROWSER", "").split(os.pathsep))
    return [each for each in named if Path(each.split()[0]).name not in TEXT_BROWSERS]


def open_when_ready(link: str) -> None:
    """Start a process that opens the link once the server answers, and return at once.

    If no browser opens, the teacher still has the printed link.
    """
    command, environment = python_running(__name__)
    environment["BROWSER"] = os.pathsep.join(_named_browsers(environment))
    environment.pop("TERM", None)  # or webbrowser would fall back on a text browser
    with suppress(OSError):
        waiter = subprocess.Popen(
            [*command, str(os.getpid())],
            env=environment,
            stdin=subprocess.PIPE,  # for the link, since other users can read a command line
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # so that Ctrl-C does not close the browser too
        )
        assert waiter.stdin, "it is a pipe"
        with waiter.stdin as pipe:
            pipe.write(link.encode())


def _answers(host: str) -> bool:
    with suppress(OSError, HTTPException), closing(HTTPConnection(host, timeout=5)) as connection:
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    return False


def _wait_and_open(link: str, server_pid: int) -> None:
    deadline = time.monotonic() + WAIT_SECONDS
    while psutil.pid_exists(server_pid) and time.monotonic() < deadline:
        if _answers(urlsplit(link).netloc):
            webbrowser.open(link)
            return
        time.sleep(0.1)


if __name__ == "__main__":
    _wait_and_open(sys.stdin.read(), int(sys.argv[1]))
