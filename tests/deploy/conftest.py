import sys

import pytest

from bench.servers import Server


@pytest.fixture(autouse=True)
def needs_gunicorn():
    if sys.platform == "win32":
        pytest.skip("gunicorn does not run on Windows")


@pytest.fixture
def server(tmp_path, database_url):
    with Server(tmp_path, DATABASE_URL=database_url) as started:
        yield started
