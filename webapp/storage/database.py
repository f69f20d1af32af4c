"""Connections and transactions, the same on SQLite and PostgreSQL."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from webapp.storage import turns
from webapp.storage.hot import cursor, to_text
from webapp.storage.sqlite_log import WriteAheadLog

# How long to wait for a lock or a connection before asking the player to try again.
LOCK_TIMEOUT_SECONDS = 5
PATIENCE = LOCK_TIMEOUT_SECONDS  # the name in release 1.0
IDLE_SECONDS = 0.2  # a PostgreSQL connection that has rested for longer is checked before use
_BULK_REPLY_TIMEOUT_SECONDS = 600
_ABANDONED_AFTER_SECONDS = 15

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
            connect_args={"timeout" if self.is_sqlite else "connect_timeout": LOCK_TIMEOUT_SECONDS},
            pool_size=16 if self.is_sqlite else 8,
            max_overflow=0,
            pool_timeout=LOCK_TIMEOUT_SECONDS,
            pool_use_lifo=True,
            paramstyle="named" if self.is_sqlite else "pyformat",  # both take a dict
            hide_parameters=True,  # keeps keys and recovery codes out of error logs
            json_serializer=to_text,
        )
        if self.is_sqlite:
            sa.event.listen(self.engine, "connect", _set_up_sqlite)
        else:
            sa.event.listen(self.engine, "do_connect", _connect_to_postgres)
            sa.event.listen(self.engine, "checkout", self._ping_if_idle)
        self._log = WriteAheadLog(Path(str(url.database))) if self.is_sqlite else None
        self._one_writer = threading.Lock()

    def _ping_if_idle(self, connection: Any, _record: object, _proxy: object) -> None:
        try:
            connection.ping_if_idle(IDLE_SECONDS)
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
            # After a rollback, psycopg would have every statement planned afresh.
            connection.exec_driver_sql("COMMIT")

    @contextmanager
    def writing(self, *, bulk: bool = False) -> Iterator[Connection]:
        """Write all of the block or none of it. It is on disk when the block ends.

        With `bulk`, one statement may take minutes without PostgreSQL being taken for lost.
        """
        with ExitStack() as outermost, self._turn_to_write(), self.reading() as connection:
            cursor(connection).execute("BEGIN IMMEDIATE" if self.is_sqlite else _postgres_begin())
            with _allowing_minutes(connection) if bulk and not self.is_sqlite else nullcontext():
                yield connection
                # On SQLite the next thread could only wait too. The turn is taken up again
                # outermost, so that no thread queues with a connection in its hands.
                if not self.is_sqlite:
                    outermost.enter_context(turns.stepping_aside())
                cursor(connection).execute("COMMIT")

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        """Queue this process's writing threads. Left to SQLite, they would sleep and retry."""
        if not self.is_sqlite:
            yield
            return
        if not self._one_writer.acquire(timeout=LOCK_TIMEOUT_SECONDS):
            raise Unavailable("database is locked")
        try:
            yield
        finally:
            self._one_writer.release()

    def ping(self) -> None:
        with self.reading() as connection:
            connection.exec_driver_sql("SELECT version_num FROM alembic_version").all()

    def erase_deleted(self) -> None:
        """Erase the copies of deleted rows from SQLite's files, once no reader needs them."""
        if self._log:
            self._log.empty_soon()

    def close(self) -> None:
        """Drop the connections. Others are opened as needed, so this is safe before a fork."""
        self.engine.dispose()
        if self._log:
            self._log.try_to_empty()  # for a process that ended while our reading held it up


def _set_up_sqlite(connection: Any, _record: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")  # a commit survives a power cut
    connection.execute("PRAGMA fullfsync = ON")  # on macOS too, where fsync stops at the cache
    connection.execute("PRAGMA cache_size = -500")  # in KB. Another's commit empties it anyway
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # a deleted class is really gone


def _connect_to_postgres(_dialect: object, _record: object, args: Any, options: Any) -> Any:
    from webapp.storage.postgres import PostgresConnection

    ours = {"autocommit": True, "client_encoding": "utf8"}
    connection = PostgresConnection.connect(*args, **options | ours)
    if connection.is_behind_pooler():
        connection.prepare_threshold = None  # the next transaction's session would not have them
    else:
        connection.execute(f"SET lock_timeout = '{LOCK_TIMEOUT_SECONDS}s'")  # for plain reads
    return connection


def _postgres_begin() -> str:
    """Return the SQL that begins a transaction.

    It uses SET LOCAL, since a pooler may change sessions. As one message, it is one round trip.
    """
    return (
        f"BEGIN; SET LOCAL lock_timeout = '{LOCK_TIMEOUT_SECONDS}s'; "
        # This frees the locks of a worker that is cut off in the middle of a move.
        f"SET LOCAL idle_in_transaction_session_timeout = '{_ABANDONED_AFTER_SECONDS}s'"
    )


def _allowing_minutes(connection: Connection) -> AbstractContextManager[None]:
    driver: Any = connection.connection.driver_connection
    allowance: AbstractContextManager[None] = driver.allowing(_BULK_REPLY_TIMEOUT_SECONDS)
    return allowance
