"""A class's work in one run of a lesson, as a slide sees it. It never reads the history."""

import threading
import time
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from webapp.storage import lesson_work
from webapp.storage.classes import Classroom
from webapp.storage.database import Database
from webapp.storage.lesson_work import Work
from webapp.storage.totals import Totals

# In a large class, every phone asks for the same slide at once, so they share one reading.
LARGE_CLASS = 100
SHARED_SECONDS = 5

Arguments = ParamSpec("Arguments")
Made = TypeVar("Made")


@dataclass
class _Reading:
    """The class's work as it stood at about one moment, and all that has been made from it."""

    began: float = field(default_factory=time.monotonic)
    work: dict[str, dict[int, Work]] = field(default_factory=dict)  # by the step's key
    made: dict[Hashable, Any] = field(default_factory=dict)
    lock: threading.RLock = field(default_factory=threading.RLock)

    def has_all_of(self, seat_id: int, own: Mapping[str, Work]) -> bool:
        with self.lock:
            return all(work.get(seat_id) == own.get(key) for key, work in self.work.items())


_shared: dict[Hashable, _Reading] = {}


def same_for_everyone(
    make: Callable[Concatenate["Results", Arguments], Made],
) -> Callable[Concatenate["Results", Arguments], Made]:
    """Work something out once for all who share a reading. It must not depend on who is looking,
    and nobody may change what it gives."""

    @wraps(make)
    def once(results: "Results", /, *args: Arguments.args, **named: Arguments.kwargs) -> Made:
        reading, name = results.reading, (make, *args, *named.items())
        with reading.lock:
            if name not in reading.made:
                reading.made[name] = make(results, *args, **named)
            made: Made = reading.made[name]
        return made

    return once


@dataclass
class Results:
    """Every method takes a step's key. Removed seats are left out."""

    database: Database
    classroom: Classroom
    run: int  # also a seed for anything that must be the same on every screen
    me: int | None = None  # the id of the seat that is looking; None on the projector
    own: Mapping[str, Work] = field(default_factory=dict)

    @same_for_everyone
    def work(self, key: str) -> Mapping[int, Work]:
        """By seat id, in order of arrival."""
        with self.database.reading() as connection:
            self.reading.work[key] = lesson_work.of_step(connection, self.run, key)
        return self.reading.work[key]

    @same_for_everyone
    def answers(self, key: str) -> Mapping[int, str]:
        return {seat: work.answer for seat, work in self.work(key).items() if work.answer}

    @same_for_everyone
    def numbers(self, key: str) -> Mapping[int, float]:
        return {seat: float(answer) for seat, answer in self.answers(key).items()}

    @same_for_everyone
    def picked(self, key: str) -> list[str]:
        picks = [work for work in self.work(key).values() if work.picked]
        return sorted(str(work.answer) for work in picks)  # in no order that hints at a name

    @same_for_everyone
    def finished(self, key: str) -> Mapping[int, Totals]:
        """The counts of each seat that reached the target, as they stood at that moment."""
        return {seat: work.counts for seat, work in self.work(key).items() if work.is_done}

    @same_for_everyone
    def total(self, key: str, *names: str) -> int:
        """The class's sum of these counts, finished or not, without any play past the target."""
        return sum(work.counts[name] for work in self.work(key).values() for name in names)

    def my_answer(self, key: str) -> str | None:
        return self.own[key].answer if key in self.own else None

    def my_counts(self, key: str) -> Totals:
        return self.own[key].counts if key in self.own else Totals()

    @cached_property
    def reading(self) -> _Reading:
        if self.me is None or self.classroom.seat_count <= LARGE_CLASS:
            return _Reading()
        for name, old in list(_shared.items()):
            if time.monotonic() - old.began > SHARED_SECONDS:
                _shared.pop(name, None)
        # Whatever the teacher does changes `lesson`, so nothing from before it is used after.
        name = (self.database, self.run, self.classroom.lesson)
        reading = _shared.setdefault(name, _Reading())
        if not reading.has_all_of(self.me, self.own):
            reading = _shared[name] = _Reading()
        return reading
