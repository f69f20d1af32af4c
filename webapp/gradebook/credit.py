"""The rules of credit. They see how much a student did, and never how the dice fell."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

from webapp.lessons.steps import Ask, Lesson, Show, lesson_of
from webapp.storage.class_students import Effort
from webapp.storage.gradebook_edits import EXCUSED, Points
from webapp.storage.lesson_runs import LessonRun
from webapp.storage.lesson_state import StepRules

# What a mark says in place of a Attendance, while there is nothing to score.
NOT_STARTED, UNDER_WAY, NOTHING_SET = "not started", "under way", "nothing set"
IS_EXCUSED = "excused"


class Attendance(StrEnum):
    DONE = "done"
    LATE = "late"  # done, but some of it after the due time
    PARTLY_DONE = "partly done"
    ABSENT = "absent"


def steps_reached(run: LessonRun) -> tuple[StepRules, ...]:
    return run.steps if run.self_paced else run.steps[: run.furthest]


def steps_set(run: LessonRun) -> int:
    """Count the questions and tasks that the class reached."""
    return sum(rules.kind != Show.kind for rules in steps_reached(run))


def status_in(run: LessonRun, progress: tuple[int, float | None] | None, to_do: int) -> Attendance:
    """Say how a seat stands, from its count of steps done and the time of the latest."""
    if progress is None:
        return Attendance.ABSENT
    done, latest = progress
    if done < to_do:
        return Attendance.PARTLY_DONE
    return Attendance.LATE if run.is_late(latest) else Attendance.DONE


@dataclass(frozen=True)
class Mark:
    """How one student stands in one run. Scores are in hundredths of a point."""

    status: str
    earned: int | None  # None is no score, which is not a zero
    override: int | None = None

    @property
    def score(self) -> int | None:
        if self.override is None:
            return self.earned
        return None if self.override == EXCUSED else self.override

    @property
    def is_excused(self) -> bool:
        return self.status == IS_EXCUSED and self.score is None


@dataclass(frozen=True)
class RunColumn:
    """A run of a lesson, as the gradebook has it."""

    number: int  # from 1 in its class, like `run` in answers.csv
    run: LessonRun
    points: Points
    is_running: bool

    @property
    def lesson(self) -> Lesson:
        return lesson_of(self.run)

    @property
    def exported_name(self) -> str:
        """It never changes, so a second import updates the first. Canvas would read a number in
        brackets at the end as one of its own assignments."""
        return f"Dice Hall {self.number}: {self.lesson.title}"

    @cached_property
    def steps(self) -> dict[str, StepRules]:
        """The questions and tasks that carry credit. A lesson that is still running may reach
        them all."""
        reached = self.run.steps if self.is_running else steps_reached(self.run)
        return {rules.key: rules for rules in reached if rules.kind != Show.kind}

    @cached_property
    def marked(self) -> list[str]:
        """The keys of those that have a right answer."""
        return [step.key for step in marked_questions(self.lesson) if step.key in self.steps]

    @cached_property
    def is_set(self) -> bool:
        return steps_set(self.run) > 0

    @cached_property
    def possible(self) -> int:
        """0 leaves the run out of the totals and the course sites' files."""
        for_answers = self.points.right_answers if self.marked else 0
        return self.points.taking_part + for_answers if self.is_set else 0

    def mark(self, effort: Effort | None, override: int | None, section: str) -> Mark:
        if not self.is_set:
            return Mark(NOTHING_SET, None)
        if not effort and section in self.points.excused_sections:
            status, earned = IS_EXCUSED, None
        elif self.is_running and (not effort or effort.done < len(self.steps)):
            status, earned = UNDER_WAY if effort else NOT_STARTED, None
        elif effort:
            status = status_in(self.run, (effort.done, effort.latest), len(self.steps)).value
            earned = self.for_taking_part(effort) + self.for_right_answers(effort)
        else:
            status, earned = Attendance.ABSENT.value, 0
        if not self.possible:
            return Mark(status, None)
        return Mark(IS_EXCUSED if override == EXCUSED else status, earned, override)

    def for_taking_part(self, effort: Effort) -> int:
        """Every step has an equal share. A task that was cut short earns its part of that."""
        done: int | Fraction = effort.done
        for key, counts in effort.unfinished.items():
            done += Fraction(self.steps[key].progress(counts), self.steps[key].target)
        return _share(self.points.taking_part, done, len(self.steps))

    def for_right_answers(self, effort: Effort) -> int:
        marked = len(self.marked)
        return _share(self.points.right_answers, min(effort.right, marked), marked) if marked else 0


def counted_effort(efforts: Iterable[Effort]) -> Effort:
    """Choose which of a student's seats counts in a run: the one that did most."""
    return max(efforts, key=lambda it: (it.done, len(it.unfinished), it.right, -it.seat_id))


def marked_questions(lesson: Lesson) -> list[Ask]:
    asked = (step for step in lesson.steps if isinstance(step, Ask))
    return [step for step in asked if step.question.right is not None]


def _share(hundredths: int, part: int | Fraction, whole: int) -> int:
    """To the nearest hundredth, and a half goes to the student.

    >>> _share(1000, 2, 3), _share(25, 1, 2)
    (667, 13)
    """
    return (2 * hundredths * part + whole) // (2 * whole)
