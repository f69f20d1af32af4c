"""A connection to PostgreSQL that works behind a pooler, and gives up on a silent server.

This imports psycopg, which is optional, so it is itself imported only for a PostgreSQL URL.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from psycopg.abc import RV, PQGen

REPLY_TIMEOUT_SECONDS = 10
PING_TIMEOUT_SECONDS = 3


class PostgresConnection(psycopg.Connection[Any]):
    _allowance: float | None = None
    _last_used: float | None = None

    def is_behind_pooler(self) -> bool:
        """Whether this connection goes through a pooler.

        A pooler such as PgBouncer makes up the process id that it announces to a client.
        """
        return self.execute("SELECT pg_backend_pid()").fetchone() != (self.info.backend_pid,)

    def ping_if_idle(self, idle_seconds: float) -> None:
        """Ping after a pause, since the server may have restarted. Always pinging slows moves."""
        now = time.monotonic()
        last_used, self._last_used = self._last_used or now, now
        if now - last_used > idle_seconds:
            with self.allowing(PING_TIMEOUT_SECONDS):
                self.execute("SELECT 1")

    @contextmanager
    def allowing(self, seconds: float) -> Iterator[None]:
        """Use another reply timeout within the block."""
        self._allowance = seconds
        try:
            yield
        finally:
            self._allowance = None

    def wait(self, gen: PQGen[RV], *args: Any, **kwargs: Any) -> RV:
        """Wait for the server, but no longer than the reply timeout.

        psycopg waits for the server only here. No setting can do this job: a silent server applies
        no timeout of its own, and TCP's keepalive is satisfied by any proxy on the way.
        """
        return super().wait(self._until_silent(gen), *args, **kwargs)

    def _until_silent(self, exchange: PQGen[RV]) -> PQGen[RV]:
        timeout, last_heard = self._allowance or REPLY_TIMEOUT_SECONDS, time.monotonic()
        try:
            wanted = next(exchange)
            while True:
                ready = yield wanted  # psycopg answers ten times a second, with 0 if nothing came
                if ready:
                    last_heard = time.monotonic()
                elif time.monotonic() - last_heard > timeout:
                    self.pgconn.finish()
                    raise psycopg.OperationalError(f"no reply in {timeout} seconds")
                wanted = exchange.send(ready)
        except StopIteration as finished:
            result: RV = finished.value
            return result
