"""gunicorn's threaded worker, taking no more than its share of the connections."""

import time
from typing import Any

from gunicorn.workers.gthread import ThreadWorker

SECONDS_PER_CONNECTION = 0.000_003
HEARTBEAT_SECONDS = 0.1


class FairWorker(ThreadWorker):
    """A phone stays with the worker that accepted it, and left alone, one worker wins most of a
    class. So each holds back by how many it has, and the least busy gets there first."""

    _last_heartbeat = 0.0

    def notify(self) -> None:
        """gunicorn would touch a file twice for every poll, to show that the worker is alive."""
        if time.monotonic() - self._last_heartbeat >= HEARTBEAT_SECONDS:
            self._last_heartbeat = time.monotonic()
            super().notify()

    def accept(self, listener: Any) -> None:
        if self.nr_conns > self.cfg.threads:  # fewer than that may all be requests from a proxy
            time.sleep(self.nr_conns * SECONDS_PER_CONNECTION)
        super().accept(listener)
