"""Bringing a database up to the current format, safely even if several servers start at once."""

import threading
import time
from collections.abc import Callable
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from webapp.config import StartupError
from webapp.storage.database import LOCK_TIMEOUT_SECONDS, Connection, Database, Unavailable

FOLDER = Path(__file__).with_name("migrations")
POSTGRES_LOCK = 0xD1CE

_one_at_a_time = threading.Lock()  # Alembic keeps its context in module globals


def migrate(database: Database, before: Callable[[str], object] | None = None) -> None:
    """Migrate the database. Only if it has an earlier format, `before` is called with that."""
    with database.reading() as connection:
        is_current = _is_current(connection)
    if database.is_sqlite:
        _use_write_ahead_log(database)
    if is_current:
        return
    with _one_at_a_time, database.writing(bulk=True) as connection:
        connection.begin()  # tells Alembic that the transaction is ours to commit
        if not database.is_sqlite:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")  # wait for another's migration
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '10min'")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({POSTGRES_LOCK})")
        found = MigrationContext.configure(connection).get_current_revision()
        if before and found and not _is_current(connection):
            before(found)
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
        command.upgrade(config, "head")


def known_formats() -> list[str]:
    """Return the formats that this release knows, newest first."""
    return [script.revision for script in ScriptDirectory(str(FOLDER)).walk_revisions()]


def _is_current(connection: Connection) -> bool:
    found, known = MigrationContext.configure(connection).get_current_revision(), known_formats()
    if found and found not in known:
        raise StartupError(
            f"The database is in format {found}, from a newer Dice Hall. "
            f"This one reads up to format {known[0]}: upgrade it."
        )
    return found == known[0]


def _use_write_ahead_log(database: Database) -> None:
    """Let readers go on during a write. SQLite will not wait for this lock, so we retry."""
    deadline = time.monotonic() + LOCK_TIMEOUT_SECONDS
    while True:
        try:
            with database.reading() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL").all()
            return
        except Unavailable as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
