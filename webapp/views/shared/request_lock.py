"""Running a family of requests one at a time in each worker.

Python runs one thread at a time, and changes thread at every call into the database. With dozens
under way, the changing costs more than the work, and whoever holds the write lock is kept waiting.
"""

import threading
import time
from collections.abc import Callable
from functools import wraps

from flask import request
from flask.typing import ResponseReturnValue

View = Callable[..., ResponseReturnValue]

SLOW_SECONDS = 1  # once a request has had the lock for this long, the rest go ahead without it


class RequestLock:
    """A decorator for views. Those that share one run one at a time."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._taken_at = 0.0

    def __call__(self, view: View) -> View:
        @wraps(view)
        def locked(**from_address: object) -> ResponseReturnValue:
            if request.method == "POST":
                _ = request.form  # read first, so that a stalled upload never holds the lock
            has_lock = self._acquire()
            try:
                return view(**from_address)
            finally:
                if has_lock:
                    self._lock.release()

        return locked

    def _acquire(self) -> bool:
        """Wait for the lock. Return False, without it, once its holder has taken SLOW_SECONDS.

        A long queue is no reason to give up, since that is when the lock helps most.
        """
        while not self._lock.acquire(timeout=SLOW_SECONDS):
            if time.monotonic() - self._taken_at >= SLOW_SECONDS:
                return False
        self._taken_at = time.monotonic()
        return True


game_lock = RequestLock()  # for the games
join_lock = RequestLock()  # for joining, which a whole class does at once
