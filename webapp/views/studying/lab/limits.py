"""Keeping the lab from crowding out the games: a cap on each run, and a short queue."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from werkzeug.exceptions import ServiceUnavailable

from webapp.analysis.lab.plan import Plan
from webapp.analysis.settings import BadSetting
from webapp.text import plural
from webapp.views.studying.lab.experiment import Experiment

# Players × games × systems that make about a second's work. `make bench ARGS=lab` times them.
MAX_WORK = {"craps": 20_000_000, "vingt-et-un": 7_000_000, "table": 25_000_000}
MIN_PLAYERS_COUNTED = 2_000  # a game takes about as long for any number of players below this
MAX_PLAYERS = 200_000  # over all the systems of a run
MAX_SYSTEMS = 7

QUEUE_PLACES = 32  # in each worker, which has three times as many threads
MAX_WAIT_SECONDS = 20
RETRY_SECONDS = 5


@contextmanager
def turn_for(experiment: Experiment) -> Iterator[None]:
    """Refuse a run that is too big, or else wait for its turn."""
    _check_size(experiment.game, experiment.plan, len(experiment.strategies))
    with queue.turn():
        yield


def _check_size(game: str, plan: Plan, systems: int) -> None:
    if systems > MAX_SYSTEMS:
        raise BadSetting("system", f"System: compare at most {MAX_SYSTEMS} at a time.")
    for_systems = f"for {plural(systems, 'system')}"
    if plan.players > (most_players := MAX_PLAYERS // systems):
        raise TooBig("players", f"Players can be at most {most_players:,} here, {for_systems}.")
    most_games = MAX_WORK[game] // (max(plan.players, MIN_PLAYERS_COUNTED) * systems)
    if plan.games > most_games:
        size = f"{for_systems} and {plural(plan.players, 'player')}"
        raise TooBig("games", f"Games can be at most {most_games:,} here, {size}.")


class TooBig(BadSetting):
    """Too much for the site, though the command could run it."""


class Queue:
    def __init__(self) -> None:
        self._places = threading.BoundedSemaphore(QUEUE_PLACES)
        self._running = threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Wait until no other run is going, which bounds memory and leaves time for moves."""
        with _holding(self._places, 0), _holding(self._running, MAX_WAIT_SECONDS):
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
