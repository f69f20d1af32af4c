"""A class in a database, with no site around it."""

import shutil

import pytest

from tests.rosters.classroom import RosteredClass
from webapp.config import Settings
from webapp.storage.opening import open_database


@pytest.fixture
def room(database_url, empty_sqlite, tmp_path):
    folder = shutil.copytree(empty_sqlite, tmp_path / "room")
    database = open_database(Settings(folder, database_url=database_url or None))
    yield RosteredClass(database)
    database.close()
