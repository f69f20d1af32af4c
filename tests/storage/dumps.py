"""The dumps beside this file are what a release stored. They must never be edited or made again."""

import sqlite3
from contextlib import closing
from pathlib import Path


def load_dump(name, folder):
    """Load format_NAME.sql, where the name begins with the format's number."""
    folder.mkdir(exist_ok=True)
    dump = Path(__file__).with_name(f"format_{name}.sql").read_text(encoding="utf-8")
    with closing(sqlite3.connect(folder / "dicehall.sqlite3")) as database:
        database.executescript(dump)
    return folder / "dicehall.sqlite3"
