"""Keeping the lab from crowding out the games: a cap on each run, and a short queue."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from werkzeug.exceptions import ServiceUnavailable

from webapp.analysis.lab.plan import Plan
from webapp.analysis.settings import BadSetting

# Players × games × systems that make about a second's work. docs/performance.md has the timings.
MOST_WORK = {"craps": 20_000_000, "vingt-et-un": 7_000_000, "table": 25_000_000}
FEWEST_COUNTED = 2_000  # a game takes about as long for any number of players below this
MOST_PLAYERS = 200_000  # over all the systems of a run
MOST_SYSTEMS = 7

QUEUE_PLACES = 32  # in each worker, which has three times as many threads
LONGEST_WAIT = 20
RETRY_SECONDS = 5


def check_size(game: str, plan: Plan, systems: int) -> None:
    if systems > MOST_SYSTEMS:
        raise BadSetting("system", f"System: compare at most {MOST_SYSTEMS} at a time.")
    if plan.players > (most_players := MOST_PLAYERS // systems):
        message = f"Players can be at most {most_players:,} here, with so many systems."
        raise TooBig("players", message)
    most_games = MOST_WORK[game] // (max(plan.players, FEWEST_COUNTED) * systems)
    if plan.games > most_games:
        message = f"Games can be at most {most_games:,} here, with so many players and systems."
        raise TooBig("games", message)


class TooBig(BadSetting):
    """Too much for the site, though the command could run it."""


class Queue:
    def __init__(self) -> None:
        self._places = threading.BoundedSemaphore(QUEUE_PLACES)
        self._running = threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """One run at a time, so that memory stays bounded and moves get their share."""
        with _holding(self._places, 0), _holding(self._running, LONGEST_WAIT):
            yield


@contextmanager
def _holding(lock: "threading.Lock | threading.Semaphore", wait: float) -> Iterator[None]:
    if not lock.acquire(timeout=wait):
        busy = "The lab is busy with other people's runs. Try again in a few seconds."
        raise ServiceUnavailable(busy, retry_after=RETRY_SECONDS)
    try:
        yield
    finally:
        lock.release()


queue = Queue()
