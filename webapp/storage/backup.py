"""Copying an SQLite database out and back, with SQLite's own backup mechanism."""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from webapp.storage.database import LOCK_TIMEOUT_SECONDS
from webapp.storage.migrate import known_formats


class BackupError(Exception):
    """A backup or restore failed. The message is one line that says what to do."""


def back_up(live: Path, target: Path) -> None:
    """Take a consistent copy, even during play. The file appears only once it is whole."""
    try:
        if target.exists():
            raise BackupError(f"{target} already exists. Choose another name.")
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            partial = Path(folder, "partial")
            partial.touch(mode=0o600)
            _copy(live, partial)
            with closing(sqlite3.connect(partial)) as copy:
                copy.execute("PRAGMA journal_mode = DELETE")  # so that it is one file
            partial.rename(target)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise BackupError(f"Cannot write {target}: {cause}.") from error


def back_up_in_turn(live: Path, folder: Path, keep: int) -> Path:
    """Add a dated backup to a folder, and only then delete all but its newest few."""
    with suppress(OSError):  # `back_up` then says why it cannot write there
        folder.mkdir(mode=0o700)
    target = folder / f"dicehall-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.sqlite3"
    back_up(live, target)
    dated = folder.glob("dicehall-????-??-??-??????.sqlite3")
    for old in sorted(set(dated) - {target}, reverse=True)[keep - 1 :]:
        old.unlink()
    return target


def check_backup(file: Path) -> None:
    if not os.path.isfile(file):  # noqa: PTH113 (Path's raises on too long a name)
        raise BackupError(f"There is no file called {file}.")
    try:
        with closing(_open_to_read(file)) as backup:
            found = backup.execute("SELECT version_num FROM alembic_version").fetchone()
            backup.execute("SELECT 1 FROM seats, history, keys LIMIT 1").fetchall()
            intact = backup.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    except sqlite3.Error as error:
        raise BackupError(f"{file} is not a Dice Hall backup, or is damaged: {error}.") from error
    if not intact or not found:
        raise BackupError(f"{file} is damaged.")
    if found[0] not in known_formats():
        raise BackupError(f"{file} is from a newer Dice Hall. Upgrade, and then restore it.")


def is_worth_keeping(live: Path) -> bool:
    """Whether a database has any lesson, player or class, or cannot be read to find out."""
    try:
        with closing(_open_to_read(live)) as database:
            tables = ("seats", "classes", "own_lessons")
            anyone = " UNION ALL ".join(f"SELECT 1 FROM {table}" for table in tables)
            return database.execute(anyone).fetchone() is not None
    except sqlite3.Error:
        return live.stat().st_size > 0


def keep(live: Path, target: Path) -> None:
    """Copy the database that a restore will replace. One that we cannot use is moved instead."""
    try:
        check_backup(live)
    except BackupError:
        for ending in ("", "-wal", "-shm"):
            if (file := Path(f"{live}{ending}")).exists():
                file.rename(f"{target}{ending}")
    else:
        back_up(live, target)


def restore(file: Path, live: Path) -> None:
    try:
        _copy(file, live)
    except sqlite3.Error as error:
        raise BackupError(f"Cannot restore into {live}: {error}.") from error


def _open_to_read(file: Path) -> sqlite3.Connection:
    uri = f"{file.absolute().as_uri()}?mode=ro"
    return sqlite3.connect(uri, uri=True, timeout=LOCK_TIMEOUT_SECONDS)


def _copy(source: Path, target: Path) -> None:
    def give_up_if_locked(status: int, remaining: int, total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise sqlite3.OperationalError("the database is locked")

    with (
        closing(_open_to_read(source)) as old,
        closing(sqlite3.connect(target, timeout=LOCK_TIMEOUT_SECONDS)) as new,
    ):
        new.execute("PRAGMA fullfsync = ON")  # or on macOS a power cut could lose the copy
        old.backup(new, progress=give_up_if_locked)
