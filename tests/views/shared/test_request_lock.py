import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from flask import Flask

from webapp.views.shared import request_lock


@pytest.fixture
def queue(monkeypatch):
    """One request that holds the lock, another that waits, and a clock that the test moves."""
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(request_lock, "time", clock)
    monkeypatch.setattr(request_lock, "SLOW_SECONDS", 0.01)
    lock, has_begun, may_end = request_lock.RequestLock(), threading.Event(), threading.Event()

    def send(view):
        with Flask(__name__).test_request_context():
            return lock(view)()

    with ThreadPoolExecutor() as threads:
        threads.submit(send, lambda: (has_begun.set(), may_end.wait(60)))
        has_begun.wait(60)
        yield clock, may_end, threads.submit(send, lambda: "answered")
        may_end.set()


def test_a_request_keeps_waiting_behind_one_that_is_not_slow(queue):
    _, may_end, waiting = queue
    with pytest.raises(TimeoutError):
        waiting.result(timeout=0.1)
    may_end.set()
    assert waiting.result(timeout=60) == "answered"


def test_a_slow_request_stops_nobody(queue):
    clock, _, waiting = queue
    clock.now = 1
    assert waiting.result(timeout=30) == "answered"
