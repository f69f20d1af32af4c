"""Deleted names leave SQLite's files as soon as they can, and no move waits for that."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from bench.servers import wait_until
from webapp.config import Settings
from webapp.play import seating
from webapp.storage import seats
from webapp.storage.opening import FILE_NAME, open_database

NAME = "Rumpelstiltskin"


@pytest.fixture
def database(tmp_path):
    opened = open_database(Settings(tmp_path))
    seating.sit_down(opened, "laptop", NAME)
    yield opened
    opened.close()


def rename(database, name="Sam"):
    with database.writing() as connection:
        seats.change(connection, seats.by_id(connection, 1), name=name)


def is_in_the_files(folder):
    return any(NAME.encode() in file.read_bytes() for file in folder.iterdir())


@contextmanager
def reader(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as other:
        other.execute("BEGIN")
        assert other.execute("SELECT name FROM seats").fetchall() == [(NAME,)]
        yield


def test_with_no_reader_the_name_goes_at_once(database, tmp_path):
    rename(database)
    assert is_in_the_files(tmp_path)
    database.erase_deleted()
    assert not is_in_the_files(tmp_path)


def test_a_reader_delays_the_erasing_but_no_write(database, tmp_path):
    with reader(tmp_path), ThreadPoolExecutor(1) as pool:
        rename(database)
        with closing(sqlite3.connect(tmp_path / FILE_NAME, timeout=0)) as impatient:
            erasing = pool.submit(lambda: [database.erase_deleted() for _ in range(20)])
            while not erasing.done():
                impatient.execute("BEGIN IMMEDIATE")  # raises if it would have to wait at all
                impatient.commit()
        erasing.result()
        assert is_in_the_files(tmp_path)
    wait_until(lambda: not is_in_the_files(tmp_path), 20)


def test_a_reader_erases_as_it_leaves_what_a_finished_command_could_not(database, tmp_path):
    checker = open_database(Settings(tmp_path))
    with checker.snapshot() as connection:
        seats.ids(connection)
        rename(database)
    assert is_in_the_files(tmp_path)
    checker.close()
    assert not is_in_the_files(tmp_path)
