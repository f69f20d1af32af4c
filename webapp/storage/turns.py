"""Letting a worker's threads take turns.

Python runs one thread at a time, and changes thread at every call into the database. With dozens
under way, the changing costs more than the work, and whoever holds the write lock is kept waiting.
Turns are only for speed. No result depends on them.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

SLOW_SECONDS = 1  # once a turn has lasted this long, the rest go ahead without one

_held: ContextVar["Turns | None"] = ContextVar("held", default=None)


class Turns:
    """A queue of threads, of which one runs at a time."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._taken_at = 0.0

    @contextmanager
    def taken(self) -> Iterator[None]:
        """Run the block in this thread's turn."""
        self.wait()
        try:
            yield
        finally:
            _give_up()

    def wait(self) -> None:
        """Wait for a turn, unless the present one has lasted SLOW_SECONDS.

        A long queue is no reason to stop waiting, since that is when turns help most.
        """
        while not self._lock.acquire(timeout=SLOW_SECONDS):
            if time.monotonic() - self._taken_at >= SLOW_SECONDS:
                return
        self._taken_at = time.monotonic()
        _held.set(self)

    def release(self) -> None:
        _held.set(None)
        self._lock.release()


def _give_up() -> Turns | None:
    """End this thread's turn, if it has one, and return the queue that it came from."""
    if turns := _held.get():
        turns.release()
    return turns


@contextmanager
def stepping_aside() -> Iterator[None]:
    """Let the next thread run during the block, and then wait for another turn."""
    turns = _give_up()
    yield
    if turns:
        turns.wait()
