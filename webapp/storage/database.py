"""Connections and transactions, the same on SQLite and PostgreSQL."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

PATIENCE = 5  # seconds to wait for a lock or a connection before asking the player to try again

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
            pool_pre_ping=not self.is_sqlite,  # to outlive a restart of the server
            hide_parameters=True,  # keeps keys and recovery codes out of error logs
            json_serializer=json.JSONEncoder(separators=(",", ":")).encode,
        )
        sa.event.listen(self.engine, "connect", self._set_up)
        self._one_writer = threading.Lock()

    @property
    def file(self) -> Path | None:
        return Path(str(self.engine.url.database)) if self.is_sqlite else None

    def _set_up(self, connection: Any, _record: object) -> None:
        if self.is_sqlite:
            connection.execute("PRAGMA synchronous = FULL")  # a commit survives a power cut
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA secure_delete = ON")  # a deleted class is really gone
        else:
            connection.execute(f"SET lock_timeout = '{PATIENCE}s'")

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Read without taking any lock."""
        try:
            with self.engine.connect() as connection:
                yield connection
        except (sa.exc.IntegrityError, sa.exc.ProgrammingError, sa.exc.DataError):
            raise  # these are about the statement, and waiting will not help
        except sa.exc.DBAPIError as error:
            raise Unavailable(str(error.orig).partition("\n")[0]) from error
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
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN")
            yield connection
            connection.exec_driver_sql("COMMIT")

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
