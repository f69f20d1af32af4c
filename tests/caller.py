"""A pytest plugin that undoes what the tests and their servers inherit from whoever runs them."""

import os
import signal
import sys
import time

import pytest

UNWANTED_PREFIXES = ("DICEHALL_", "FLASK_", "GUNICORN_", "LC_", "LISTEN_", "SSH_")
UNWANTED = {
    *("BROWSER", "DISPLAY", "WAYLAND_DISPLAY", "LANGUAGE", "COLUMNS", "LINES"),
    *("HOST", "PORT", "ARGS", "JOBS", "MAKEFLAGS", "MAKELEVEL", "MFLAGS"),
    *("NOTIFY_SOCKET", "SCRIPT_NAME", "WEB_CONCURRENCY"),
    *("PGDATABASE", "PGHOST", "PGHOSTADDR", "PGOPTIONS", "PGPASSWORD", "PGPORT", "PGSERVICE"),
    *("PGSSLMODE", "PGUSER"),
    *("PYTHONIOENCODING", "PYTHONSAFEPATH", "PYTHONUNBUFFERED", "PYTHONWARNINGS"),
    "PYTHONDONTWRITEBYTECODE",  # with it, every server and command would compile the whole site
}
LOOPBACK = "127.0.0.1,localhost,::1"


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests():
    """This runs before the site is imported, and never in a server that a test has set up."""
    pytest.register_assert_rewrite("tests.markup", "tests.tab", "tests.visitor")
    forget_the_caller()


def forget_the_caller():
    """Give this process the same variables, time zone, umask and signals, however it began."""
    for name in list(os.environ):
        if name in UNWANTED or name.startswith(UNWANTED_PREFIXES):
            del os.environ[name]
    sys.dont_write_bytecode = False
    # A proxy stays, since the install tests may need it to reach the package index.
    direct = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
    os.environ["no_proxy"] = os.environ["NO_PROXY"] = ",".join(filter(None, [LOOPBACK, direct]))
    os.environ.update(LANG="C.UTF-8", TZ="UTC")
    if sys.platform != "win32":
        time.tzset()
        os.umask(0o022)
        stop_passing_on_ignored_signals()


def stop_passing_on_ignored_signals():
    """Let child processes hear the signals that `nohup` or a shell's `&` made this one ignore.

    A child inherits an ignored signal but not a handler, so an idle handler takes its place.
    """
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM):
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)
