import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from webapp.storage import turns


@pytest.fixture
def queue(monkeypatch):
    """One request that holds the lock, another that waits, and a clock that the test moves."""
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(turns, "time", clock)
    monkeypatch.setattr(turns, "SLOW_SECONDS", 0.01)
    lock, has_begun, may_end = turns.Turns(), threading.Event(), threading.Event()

    def send(view):
        with lock.taken():
            return view()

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


def test_a_request_that_steps_aside_lets_one_by_and_then_has_its_turn_again(monkeypatch):
    monkeypatch.setattr(turns, "SLOW_SECONDS", 60)
    lock = turns.Turns()

    def send():
        with lock.taken():
            return "answered"

    with ThreadPoolExecutor() as threads:
        with lock.taken():
            with turns.stepping_aside():
                assert threads.submit(send).result(timeout=30) == "answered"
            later = threads.submit(send)
            with pytest.raises(TimeoutError):
                later.result(timeout=0.1)
        assert later.result(timeout=30) == "answered"


def test_a_commit_that_fails_leaves_the_turn_free(monkeypatch):
    monkeypatch.setattr(turns, "SLOW_SECONDS", 60)
    lock = turns.Turns()
    with pytest.raises(OSError, match="lost"), lock.taken(), turns.stepping_aside():
        raise OSError("lost")
    with ThreadPoolExecutor() as threads:
        assert threads.submit(lock.wait).result(timeout=30) is None
