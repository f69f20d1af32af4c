"""Running a family of requests one at a time in each worker.

Python runs one thread at a time, and changes thread at every call into the database. With dozens
under way, the changing costs more than the work, and whoever holds the write lock is kept waiting.
"""

import threading
from collections.abc import Callable
from functools import wraps

from flask import request
from flask.typing import ResponseReturnValue

View = Callable[[], ResponseReturnValue]

LOCK_TIMEOUT_SECONDS = 1  # then a request goes ahead anyway, so a slow one cannot stop the rest


class RequestLock:
    """A decorator for views. Those that share one take turns."""

    def __init__(self) -> None:
        self._lock = threading.Lock()

    def __call__(self, view: View) -> View:
        @wraps(view)
        def locked() -> ResponseReturnValue:
            _ = request.form  # read first, so that a stalled upload never holds the lock
            has_lock = self._lock.acquire(timeout=LOCK_TIMEOUT_SECONDS)
            try:
                return view()
            finally:
                if has_lock:
                    self._lock.release()

        return locked


one_at_a_time = RequestLock()  # for the games
