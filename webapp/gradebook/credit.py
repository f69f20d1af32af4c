"""The rules of credit. They see how much a student did, and never how the dice fell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from webapp.lessons import counting
from webapp.lessons.efforts import Effort
from webapp.lessons.steps import Ask, Lesson, lesson_of
from webapp.storage.gradebook_edits import EXCUSED, Points
from webapp.storage.lesson_groups import Group, is_late
from webapp.storage.lesson_members import Member
from webapp.storage.lesson_runs import LessonRun


class Status(StrEnum):
    DONE = "done"
    LATE = "late"  # done, but some of it after the due time
    ON_PAPER = "on paper"
    PARTLY_DONE = "partly done"
    ABSENT = "absent"
    MAKING_UP = "making up"  # absent or partly done, with a make-up open

    # These have no score, which is not a zero.
    UNDER_WAY = "under way"
    NOT_STARTED = "not started"
    EXCUSED = "excused"
    NOTHING_SET = "nothing set"  # their group had no step that counts
    NOT_SET = "not set"  # they were in no group


@dataclass(frozen=True)
class StudentRecord:
    """All that is stored about one student in one run."""

    sections: frozenset[str] = frozenset()
    members: Sequence[Member] = ()
    efforts: Mapping[str, Effort] = field(default_factory=dict)
    worked_in: frozenset[int] = frozenset()  # the groups in which any of their seats did anything
    override: int | None = None

    @property
    def on_paper(self) -> bool:
        return any(member.on_paper for member in self.members)

    def is_in(self, group: Group) -> bool:
        if group.id in self.worked_in:
            return True
        own = [member for member in self.members if member.group_id == group.id]
        if any(member.on_paper or (member.was_set and not member.excused) for member in own):
            return True
        is_excused = any(member.excused for member in own)
        return group.is_open and group.takes_in(self.sections) and not is_excused

    def nearness(self, group: Group) -> tuple[bool, bool, int]:
        """Return a sort key that ends with the student's own latest group, or their section's."""
        return self.is_in(group), group.takes_in(self.sections), group.id

    def due_at(self, group: Group) -> float | None:
        """Return when a group's work is due for this student."""
        own = (member.due_at for member in self.members if member.group_id == group.id)
        return max((each for each in own if each is not None), default=group.due_at)


class CountedSteps(NamedTuple):
    """The keys of the steps that carry credit for a group, and of those that are marked."""

    keys: Sequence[str] = ()
    marked: Sequence[str] = ()


class Mark(NamedTuple):
    """How one student stands in one run. Scores are in hundredths of a point."""

    status: Status
    earned: int | None = None  # None is no score, which is not a zero
    override: int | None = None

    # How it was worked out.
    group: Group | None = None
    counted: CountedSteps = CountedSteps()
    done: int = 0
    right: int = 0
    for_right_answers: int = 0

    @property
    def score(self) -> int | None:
        if self.override is None:
            return self.earned
        return None if self.override == EXCUSED else self.override

    @property
    def is_excused(self) -> bool:
        return self.status is Status.EXCUSED and self.score is None

    @property
    def is_complete(self) -> bool:
        return self.status in (Status.DONE, Status.LATE, Status.ON_PAPER)


@dataclass(frozen=True)
class RunColumn:
    """A run of a lesson, as the gradebook has it."""

    run: LessonRun
    groups: Mapping[int, Group]  # by id, oldest first. None is open while its class is ended
    points: Points

    @property
    def number(self) -> int | None:
        return self.run.number

    @property
    def lesson(self) -> Lesson:
        return lesson_of(self.run)

    @property
    def is_running(self) -> bool:
        return any(group.is_open and not group.makes_up for group in self.groups.values())

    @cached_property
    def counted(self) -> dict[int, CountedSteps]:
        """What counts for each group, by its id. A make-up follows the group that it repeats."""
        found: dict[int, CountedSteps] = {}
        for group in self.groups.values():
            if group.makes_up:
                found[group.id] = found[group.makes_up]
            elif group.is_live and not self._has_reached_work(group):
                found[group.id] = CountedSteps()
            else:
                keys = counting.counted_steps(self.run, group)
                found[group.id] = CountedSteps(keys, counting.marked_steps(self.run, group))
        return found

    def _has_reached_work(self, group: Group) -> bool:
        given = (self.run.steps[number - 1].key for number in group.given)
        return not set(counting.counted_steps(self.run, group)).isdisjoint(given)

    @cached_property
    def marked(self) -> set[str]:
        return {key for steps in self.counted.values() for key in steps.marked}

    @cached_property
    def is_set(self) -> bool:
        return any(steps.keys for steps in self.counted.values())

    @cached_property
    def possible(self) -> int:
        """The points on offer. 0 leaves the run out of the totals and the course sites' files.

        They do not depend on how far any group has got, since a course site takes them only once.
        """
        return self.points.taking_part + self.points.right_answers if self.is_set else 0

    def mark(self, record: StudentRecord) -> Mark:
        """Mark a student in each of their groups, and return the best."""
        groups = [group for group in self.groups.values() if record.is_in(group)]
        marks = [self.mark_in(group, record) for group in groups]
        mark = max(reversed(marks), key=_rank, default=Mark(Status.NOT_SET))
        if not mark.counted.keys and any(member.excused for member in record.members):
            mark = Mark(Status.EXCUSED)
        if mark.status in (Status.ABSENT, Status.PARTLY_DONE) and any(
            group.is_open and group.makes_up for group in groups
        ):
            mark = mark._replace(status=Status.MAKING_UP)
        if not self.possible:
            return mark._replace(earned=None) if self.is_set else Mark(Status.NOTHING_SET)
        if record.override is None:
            return mark
        status = Status.EXCUSED if record.override == EXCUSED else mark.status
        return mark._replace(status=status, override=record.override)

    def mark_in(self, group: Group, record: StudentRecord) -> Mark:
        """Mark a student on one group's steps, wherever they did them."""
        counted = self.counted[group.id]
        if not counted.keys:
            return Mark(Status.NOTHING_SET, group=group)
        efforts = {key: record.efforts[key] for key in counted.keys if key in record.efforts}
        done = sum(effort.done_at is not None for effort in efforts.values())
        right = sum(key in efforts and bool(efforts[key].is_right) for key in counted.marked)
        status = self._status(group, record, efforts, is_done=done == len(counted.keys))
        if status in (Status.UNDER_WAY, Status.NOT_STARTED):
            return Mark(status, None, None, group, counted, done, right)

        # A group that met no marked question can still earn all the points, by taking part.
        for_answers = self.points.right_answers if counted.marked else 0
        steps = len(counted.keys) if record.on_paper else done + self._parts_done(efforts)
        taking_part = _share(self.possible - for_answers, steps, len(counted.keys))
        answers = _share(for_answers, right, len(counted.marked)) if for_answers else 0
        return Mark(status, taking_part + answers, None, group, counted, done, right, answers)

    def _status(
        self, group: Group, record: StudentRecord, efforts: Mapping[str, Effort], is_done: bool
    ) -> Status:
        if is_done:
            was_late = any(self.is_late(effort, record) for effort in efforts.values())
            return Status.LATE if was_late else Status.DONE
        if record.on_paper:
            return Status.ON_PAPER
        if group.is_open or self.groups[group.makes_up or group.id].is_open:
            return Status.UNDER_WAY if record.efforts else Status.NOT_STARTED
        return Status.PARTLY_DONE if record.efforts else Status.ABSENT

    def _parts_done(self, efforts: Mapping[str, Effort]) -> int | Fraction:
        """Add up the share that was done of each task that was cut short."""
        return sum(
            Fraction(effort.progress, self.run.by_key[key].target)
            for key, effort in efforts.items()
            if effort.done_at is None
        )

    def is_late(self, effort: Effort, record: StudentRecord) -> bool:
        group = self.groups.get(effort.group_id)
        return (
            group is not None and group.self_paced and is_late(effort.done_at, record.due_at(group))
        )


def _rank(mark: Mark) -> tuple[int, bool]:
    return -1 if mark.earned is None else mark.earned, bool(mark.counted.keys)


def marked_questions(lesson: Lesson) -> list[Ask]:
    asked = (step for step in lesson.steps if isinstance(step, Ask))
    return [step for step in asked if step.question.right is not None]


def _share(hundredths: int, part: int | Fraction, whole: int) -> int:
    """Return a share of the points, to the nearest hundredth. A half goes to the student.

    >>> _share(1000, 2, 3), _share(25, 1, 2)
    (667, 13)
    """
    return (2 * hundredths * part + whole) // (2 * whole)
