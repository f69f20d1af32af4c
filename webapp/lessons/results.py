"""A class's work in one run of a lesson, as a slide sees it. It never reads the history."""

import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from webapp.caching import cached_for
from webapp.lessons import paper_tallies
from webapp.lessons.efforts import Effort, combined
from webapp.lessons.picking import MAX_PICKS
from webapp.lessons.steps import LessonStep
from webapp.storage import lesson_work, seats
from webapp.storage.classes import Classroom
from webapp.storage.database import Database
from webapp.storage.lesson_state import StepRules
from webapp.storage.lesson_work import Work
from webapp.storage.seats import Seat
from webapp.storage.totals import Totals

# In a large class, every phone asks for the same slide at once, so they share one snapshot.
LARGE_CLASS = 100
SHARED_SECONDS = 5

Arguments = ParamSpec("Arguments")
Made = TypeVar("Made")


@dataclass(frozen=True)
class Participant:
    """A seat, with its own work in one run by the step's key."""

    seat: Seat
    work: Mapping[str, Work]
    every_seats_work: Sequence[Work] = ()  # with that of the same student's other seats

    def answer(self, step: LessonStep) -> str | None:
        return self.work[step.key].answer if step.key in self.work else None

    def counts(self, step: LessonStep) -> Totals:
        """Return this seat's counts in a task, or if it has none, those of the student's other."""
        work = (*self.work.values(), *self.every_seats_work)
        return next((each.counts for each in work if each.step == step.key), Totals())

    def effort(self, rules: StepRules) -> Effort | None:
        """Return what the student has done on a step, on any of their seats."""
        work = [each for each in self.every_seats_work if each.step == rules.key]
        return combined(rules, work) if work else None


@dataclass
class _Snapshot:
    """The class's work as it stood at about one moment, and all that has been made from it."""

    work: dict[str, dict[int, Work]] = field(default_factory=dict)  # by the step's key
    made: dict[Hashable, Any] = field(default_factory=dict)
    lock: threading.RLock = field(default_factory=threading.RLock)

    def has_all_of(self, who: Participant) -> bool:
        with self.lock:
            return all(
                work.get(who.seat.id) == who.work.get(key) for key, work in self.work.items()
            )


@cached_for(SHARED_SECONDS)
def shared_snapshots() -> dict[Hashable, _Snapshot]:
    return {}


def same_for_everyone(
    make: Callable[Concatenate["ClassResults", Arguments], Made],
) -> Callable[Concatenate["ClassResults", Arguments], Made]:
    """Work something out once for all who share a snapshot.

    It must not depend on who is looking, and nobody may change what it returns.
    """

    @wraps(make)
    def once(results: "ClassResults", /, *args: Arguments.args, **named: Arguments.kwargs) -> Made:
        snapshot, name = results.snapshot, (make, *args, *named.items())
        with snapshot.lock:
            if name not in snapshot.made:
                snapshot.made[name] = make(results, *args, **named)
            made: Made = snapshot.made[name]
        return made

    return once


@dataclass
class ClassResults:
    """Each step's work by seat id, in order of arrival. Removed seats are left out."""

    database: Database
    classroom: Classroom
    run: int  # also a seed for anything that must be the same on every screen
    viewer: Participant | None = None  # None on the projector
    group: int | None = None  # None pools the results of every group

    @property
    def me(self) -> int | None:
        return self.viewer.seat.id if self.viewer else None

    def my_answer(self, step: LessonStep) -> str | None:
        return self.viewer.answer(step) if self.viewer else None

    def my_counts(self, step: LessonStep) -> Totals:
        return self.viewer.counts(step) if self.viewer else Totals()

    def name_of(self, seat_id: int) -> str | None:
        with self.database.reading() as connection:
            seat = seats.by_id(connection, seat_id)
        return seat.name if seat else None

    @same_for_everyone
    def work(self, step: LessonStep) -> Mapping[int, Work]:
        with self.database.reading() as connection:
            work = lesson_work.of_step(connection, self.run, step.key, self.group)
        self.snapshot.work[step.key] = work
        return work

    @same_for_everyone
    def answers(self, step: LessonStep) -> Mapping[int, str]:
        return {seat: work.answer for seat, work in self.work(step).items() if work.answer}

    @same_for_everyone
    def on_paper(self, step: LessonStep) -> Sequence[str]:
        """Return the answers that the teacher typed in, for students with no phone."""
        with self.database.reading() as connection:
            tallies = paper_tallies.of_step(connection, self.run, step.key, self.group)
        return [each.answer for each in tallies]

    @same_for_everyone
    def numbers(self, step: LessonStep) -> Mapping[int, float]:
        return {seat: float(answer) for seat, answer in self.answers(step).items()}

    @same_for_everyone
    def picked(self, step: LessonStep) -> tuple[str, ...]:
        """Return the texts that the teacher picked, in no order that hints at a name."""
        picked = [work for work in self.work(step).values() if work.picked]
        latest = sorted(picked, key=lambda work: work.group_id)[-MAX_PICKS:]
        return tuple(sorted(str(work.answer) for work in latest))

    @same_for_everyone
    def finished(self, step: LessonStep) -> Mapping[int, Totals]:
        """Return the counts of each seat that reached the target, as they stood at that moment."""
        return {seat: work.counts for seat, work in self.work(step).items() if work.is_done}

    @same_for_everyone
    def total(self, step: LessonStep, *names: str) -> int:
        """Add up these counts for the class, finished or not, without any play past the target."""
        return sum(work.counts[name] for work in self.work(step).values() for name in names)

    @cached_property
    def snapshot(self) -> _Snapshot:
        if not self.viewer or self.classroom.seat_count <= LARGE_CLASS:
            return _Snapshot()
        # A new step, a pick or a removal changes one of these, and so begins a new snapshot.
        version = (self.classroom.lesson, self.classroom.revision)
        shared, name = shared_snapshots(), (self.database, self.run, self.group, version)
        snapshot = shared.setdefault(name, _Snapshot())
        if not snapshot.has_all_of(self.viewer):
            snapshot = shared[name] = _Snapshot()
        return snapshot
