"""Emptying SQLite's write-ahead log, which keeps old copies of rows, without holding up play."""

import sqlite3
import threading
from contextlib import closing
from pathlib import Path

# Emptying the log locks out writers while it waits for readers, so it must not wait for long.
LOCK_TIMEOUT_SECONDS = 0.05
RETRY_SECONDS = 0.25


class WriteAheadLog:
    def __init__(self, database_file: Path) -> None:
        self._database_file = database_file.absolute()
        self._retry_is_due = threading.Lock()

    def empty_soon(self) -> None:
        """Empty it now if possible, and otherwise keep trying in the background."""
        if not self.try_to_empty() and self._retry_is_due.acquire(blocking=False):
            timer = threading.Timer(RETRY_SECONDS, self._retry)
            timer.daemon = True
            timer.start()

    def _retry(self) -> None:
        self._retry_is_due.release()
        self.empty_soon()

    def try_to_empty(self) -> bool:
        if not Path(f"{self._database_file}-wal").exists():
            return True
        uri = f"{self._database_file.as_uri()}?mode=rw"
        try:
            with closing(sqlite3.connect(uri, uri=True, timeout=LOCK_TIMEOUT_SECONDS)) as database:
                database.execute("PRAGMA fullfsync = ON")
                # PASSIVE blocks nobody. It stops short of any page that a reader still needs.
                _, pages, copied = database.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
                if copied < pages:
                    return False
                is_busy, _, _ = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                return not is_busy
        except sqlite3.Error:  # such as a full disk, which a later try may get past
            return False
