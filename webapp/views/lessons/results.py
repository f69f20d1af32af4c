"""A class's work in one run of a lesson, as a slide sees it. It never reads the history."""

import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from webapp.storage import _work
from webapp.storage._work import Work
from webapp.storage.classes import Classroom
from webapp.storage.database import Database
from webapp.storage.totals import Totals

# In a large class, every phone asks for the same slide at once, so they share one reading.
LARGE_CLASS = 100
SHARED_SECONDS = 3

_shared: dict[tuple[object, ...], tuple[float, Any]] = {}
_one_reader = threading.RLock()

Made = TypeVar("Made")


@dataclass
class Results:
    """Every method takes a step's key. Removed seats are left out."""

    database: Database
    classroom: Classroom
    run: int  # also a seed for anything that must be the same on every screen
    me: int | None = None  # the id of the seat that is looking; None on the projector
    own: Mapping[str, Work] = field(default_factory=dict)
    _read: dict[str, dict[int, Work]] = field(default_factory=dict)

    def work(self, key: str) -> Mapping[int, Work]:
        """By seat id, in order of arrival."""
        if key not in self._read:
            self._read[key] = self._shared_reading(key) if self._is_shared else self._reading(key)
        return self._read[key]

    def answers(self, key: str) -> dict[int, str]:
        return {seat: work.answer for seat, work in self.work(key).items() if work.answer}

    def numbers(self, key: str) -> dict[int, float]:
        return {seat: float(answer) for seat, answer in self.answers(key).items()}

    def picked(self, key: str) -> list[str]:
        picks = [work for work in self.work(key).values() if work.picked]
        return sorted(str(work.answer) for work in picks)  # in no order that hints at a name

    def finished(self, key: str) -> dict[int, Totals]:
        """The counts of each seat that reached the target, as they stood at that moment."""
        return {seat: work.counts for seat, work in self.work(key).items() if work.is_done}

    def total(self, key: str, *names: str) -> int:
        """The class's sum of these counts, finished or not, without any play past the target."""
        return sum(work.counts[name] for work in self.work(key).values() for name in names)

    def my_answer(self, key: str) -> str | None:
        return self.own[key].answer if key in self.own else None

    def my_counts(self, key: str) -> Totals:
        return self.own[key].counts if key in self.own else Totals()

    def for_everyone(self, make: Callable[["Results"], Made]) -> Made:
        """Let a large class's phones share what `make` gives. It must not depend on who looks."""
        return self._share(make, lambda: make(self)) if self._is_shared else make(self)

    def _reading(self, key: str) -> dict[int, Work]:
        with self.database.reading() as connection:
            return _work.of_step(connection, self.run, key)

    def _shared_reading(self, key: str) -> dict[int, Work]:
        everyone, mine = self._share(key, lambda: self._reading(key)), self.own.get(key)
        return everyone | {mine.seat_id: mine} if mine else everyone

    @property
    def _is_shared(self) -> bool:
        return self.me is not None and self.classroom.seat_count > LARGE_CLASS

    def _share(self, what: object, make: Callable[[], Made]) -> Made:
        """Whatever the teacher does changes `lesson`, so nothing from before it is used after."""
        name = (self.database, self.run, what, self.classroom.lesson)
        with _one_reader:
            now = time.monotonic()
            for old in [each for each, (at, _) in _shared.items() if now - at > SHARED_SECONDS]:
                del _shared[old]
            if name not in _shared:
                _shared[name] = now, make()
            made: Made = _shared[name][1]
            return made
