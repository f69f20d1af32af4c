"""What one student did in one run of a lesson: for their own look back, and for a gradebook."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from webapp.storage.lesson_runs import LessonRun
from webapp.storage.lesson_state import StepRules
from webapp.storage.lesson_work import Work
from webapp.text import plural
from webapp.views.lessons.catalog import LESSONS
from webapp.views.lessons.questions import Question
from webapp.views.lessons.steps import Ask, Lesson, Play, Show


class Status(StrEnum):
    DONE = "done"
    LATE = "late"  # done, but some of it after the due time
    PARTLY_DONE = "partly done"
    ABSENT = "absent"


def steps_reached(run: LessonRun) -> tuple[StepRules, ...]:
    return run.steps if run.self_paced else run.steps[: run.furthest]


def steps_set(run: LessonRun) -> int:
    """How many questions and tasks there were to do. Those the class never reached are excused."""
    return sum(rules.kind != Show.kind for rules in steps_reached(run))


def status(
    run: LessonRun, progress: tuple[int, float | None] | None, to_do: int | None = None
) -> Status:
    """`progress` is a seat's entry in `_work.steps_done`, if it has one. Whoever asks about a
    whole class can save time by giving `steps_set` as `to_do`."""
    if progress is None:
        return Status.ABSENT
    done, latest = progress
    if done < (steps_set(run) if to_do is None else to_do):
        return Status.PARTLY_DONE
    return Status.LATE if run.is_late(latest) else Status.DONE


@dataclass(frozen=True)
class Line:
    asked: str
    did: str
    is_late: bool
    is_right: bool | None
    question: Question | None = None  # None for a task
    answer: str | None = None  # as it is stored


@dataclass(frozen=True)
class Record:
    run: LessonRun
    lesson: Lesson
    lines: list[Line]


def record(run: LessonRun, seats_work: Iterable[Work]) -> Record:
    lesson, lines = LESSONS[run.lesson], []
    by_key = {work.step: work for work in seats_work if work.run_id == run.id}
    for rules in run.steps:
        if work := by_key.get(rules.key):
            step, is_late = lesson.step(rules.key), run.is_late(work.done_at)
            if isinstance(step, Ask):
                given = step.question.in_words(str(work.answer))
                lines.append(
                    Line(step.prompt, given, is_late, work.is_right, step.question, work.answer)
                )
            elif isinstance(step, Play):
                done = min(rules.progress(work.counts), rules.target)
                did = f"{done:,} of {plural(rules.target, step.unit)}"
                lines.append(Line(step.task, did, is_late, None))
    return Record(run, lesson, lines)
