"""Connections and transactions, the same on SQLite and PostgreSQL."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa

from webapp.storage.hot import cursor, to_text

PATIENCE = 5  # seconds to wait for a lock or a connection before asking the player to try again
IDLE_SECONDS = 0.2

Connection = sa.Connection


class Unavailable(Exception):
    """The database is locked, full or out of reach. The same request may work in a moment."""


class Database:
    def __init__(self, url: sa.URL) -> None:
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.engine = sa.create_engine(
            url,
            # We begin transactions ourselves: a plain read needs none, and sqlite3 would not
            # begin one before a SELECT or DDL anyway.
            isolation_level="AUTOCOMMIT",
            connect_args={"timeout" if self.is_sqlite else "connect_timeout": PATIENCE},
            pool_size=16 if self.is_sqlite else 8,
            max_overflow=0,
            pool_timeout=PATIENCE,
            pool_use_lifo=True,
            paramstyle="named" if self.is_sqlite else "pyformat",  # both take a dict
            hide_parameters=True,  # keeps keys and recovery codes out of error logs
            json_serializer=to_text,
        )
        sa.event.listen(self.engine, "connect", self._set_up)
        if not self.is_sqlite:
            sa.event.listen(self.engine, "checkout", self._ping_if_idle)
        self._one_writer = threading.Lock()

    def _set_up(self, connection: Any, _record: object) -> None:
        if self.is_sqlite:
            connection.execute("PRAGMA synchronous = FULL")  # a commit survives a power cut
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA secure_delete = ON")  # a deleted class is really gone
        else:
            connection.execute(f"SET lock_timeout = '{PATIENCE}s'")

    def _ping_if_idle(self, connection: Any, record: Any, _proxy: object) -> None:
        """The server may have restarted since. Asking every time would slow each move."""
        now = time.monotonic()
        last_used, record.info["used"] = record.info.get("used", now), now
        if now - last_used > IDLE_SECONDS:
            try:
                connection.execute("SELECT 1")
            except self.engine.dialect.loaded_dbapi.Error as error:
                raise sa.exc.InvalidatePoolError from error

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Read without taking any lock."""
        driver = self.engine.dialect.loaded_dbapi
        try:
            with self.engine.connect() as connection:
                try:
                    yield connection
                except driver.Error:  # from a hot statement, which SQLAlchemy knows nothing of
                    connection.invalidate()
                    raise
        except (sa.exc.DBAPIError, driver.Error) as error:
            cause = getattr(error, "orig", error)
            if isinstance(
                cause, (driver.IntegrityError, driver.ProgrammingError, driver.DataError)
            ):
                raise  # these are about the statement, and waiting will not help
            raise Unavailable(str(cause).partition("\n")[0]) from error
        except sa.exc.TimeoutError as error:
            raise Unavailable("every connection is in use") from error

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Read several things as they stood at one moment."""
        with self.reading() as connection:
            begin = "BEGIN" if self.is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ"
            connection.exec_driver_sql(begin)
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Write all of the block or none of it. It is on disk when the block ends."""
        with self._turn_to_write(), self.reading() as connection:
            cursor(connection).execute("BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN")
            yield connection
            cursor(connection).execute("COMMIT")

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        """SQLite's writers wait by sleeping and retrying, so queue this process's threads here."""
        if not self.is_sqlite:
            yield
            return
        if not self._one_writer.acquire(timeout=PATIENCE):
            raise Unavailable("database is locked")
        try:
            yield
        finally:
            self._one_writer.release()

    def ping(self) -> None:
        with self.reading() as connection:
            connection.exec_driver_sql("SELECT version_num FROM alembic_version").all()

    def erase_deleted(self) -> None:
        """Empty SQLite's log, which still holds old copies of deleted rows."""
        if self.is_sqlite:
            with self.reading() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all()

    def close(self) -> None:
        """Drop the connections. Others are opened as needed, so this is safe before a fork."""
        self.engine.dispose()
