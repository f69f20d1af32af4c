import sys

import pytest

from tests.deploy.halls import lean_server
from tests.deploy.pgbouncer import PGBOUNCER, pgbouncer


@pytest.fixture(autouse=True, scope="session")
def needs_gunicorn():
    if sys.platform == "win32":
        pytest.skip("gunicorn does not run on Windows")


@pytest.fixture
def server(tmp_path, database_url):
    with lean_server(tmp_path, DATABASE_URL=database_url) as started:
        yield started


@pytest.fixture
def short_waits(monkeypatch):
    """For a site in this process, so that a test need not sit through the real timeouts."""
    monkeypatch.setattr("webapp.storage.database.LOCK_TIMEOUT_SECONDS", 0.3)


@pytest.fixture
def through_pgbouncer(postgres):
    """A function from a database's URL to its URL through the pooler."""
    if not PGBOUNCER:
        pytest.skip("PgBouncer is not installed")
    with pgbouncer(postgres.port) as port:
        yield lambda url: url.replace(f":{postgres.port}/", f":{port}/")
