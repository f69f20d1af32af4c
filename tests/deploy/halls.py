"""Quick ways to have a site listening, for tests that are not about how it starts."""

import os
import tempfile
import threading
from contextlib import contextmanager

from click.testing import CliRunner
from werkzeug.serving import make_server

from bench.servers import HOST, TEACHER_KEY, Server
from tests.deploy.lean import create_lean_app
from webapp.cli import main

TEMPLATE_CACHE = tempfile.TemporaryDirectory()  # removed when the tests end


def lean_server(folder, workers=2, **settings):
    """gunicorn with its real settings, but without the seconds of warming up that wsgi.py does."""
    app = f"tests.deploy.lean:for_gunicorn({TEMPLATE_CACHE.name!r})"
    return Server(folder, workers, app, **settings)


def dicehall(server, *words):
    """Run a command on a server's data, in this process."""
    unset = {name: None for name in os.environ if name.startswith("DICEHALL_")}
    settings = {name: value for name, value in server.env.items() if name.startswith("DICEHALL_")}
    return CliRunner().invoke(main, words, env=unset | settings, catch_exceptions=False)


@contextmanager
def site_in_this_process(folder, database_url=""):
    """Its timeouts can be patched, and it starts at once. It has a `port` and an `env`."""
    env = {
        "DICEHALL_DATA_DIR": str(folder / "data"),
        "DICEHALL_DATABASE_URL": database_url,
        "DICEHALL_TEACHER_KEY": TEACHER_KEY,
    }
    app = create_lean_app(TEMPLATE_CACHE.name, env)
    server = make_server(HOST, 0, app, threaded=True)
    server.env = env
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        app.extensions["dicehall"].database.close()
