"""Quick ways to have a site listening, for tests that are not about how it starts."""

import os
import threading
from contextlib import contextmanager

from click.testing import CliRunner
from werkzeug.serving import make_server

from bench.servers import HOST, ROOT, TEACHER_KEY, Server
from tests.deploy.lean import create_lean_app
from webapp.cli import main

NO_WARM_UP = "import webapp.serving; webapp.serving.warm_up = lambda app: None"


def lean_server(folder, workers=2, **settings):
    """gunicorn with its real settings, but without the seconds of warming up that wsgi.py does."""
    return Server(folder, workers, "tests.deploy.lean:for_gunicorn()", **settings)


def without_warm_up(server):
    """Make a `dicehall` command skip its seconds of warming up, even after it restarts itself."""
    folder = server.log.with_name("start-up")
    folder.mkdir()
    (folder / "sitecustomize.py").write_text(NO_WARM_UP)
    server.env["PYTHONPATH"] = os.pathsep.join([str(folder), str(ROOT)])
    return server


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
    app = create_lean_app(env)
    server = make_server(HOST, 0, app, threaded=True)
    server.env = env
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        app.extensions["dicehall"].database.close()
