"""What a student did on each step, with all their seats taken together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from webapp.storage.lesson_runs import LessonRun
from webapp.storage.lesson_state import StepRules
from webapp.storage.lesson_work import Work, WorkSummary

AnyWork = Work | WorkSummary


class Effort(NamedTuple):
    group_id: int
    at: float  # of the latest move in a task
    done_at: float | None
    progress: int  # in a task, up to its target
    answer: str | None = None
    is_right: bool | None = None

    @property
    def is_done(self) -> bool:
        return self.done_at is not None


def combined(rules: StepRules, work: Sequence[AnyWork]) -> Effort:
    """Combine the work of a student's seats on one step. Another seat can only improve it.

    Games add up. Of several answers, a right one counts, or else the first.
    """
    if done := [each for each in work if each.done_at is not None]:
        best = (
            done[0] if len(done) == 1 else min(done, key=lambda it: (not it.is_right, it.done_at))
        )
        is_right = None if best.is_right is None else bool(best.is_right)
        return Effort(best.group_id, best.at, best.done_at, rules.target, best.answer, is_right)
    latest = max(work, key=lambda each: each.at)
    progress = min(sum(rules.progress(each.counts) for each in work), rules.target)
    done_at = latest.at if progress == rules.target else None
    return Effort(latest.group_id, latest.at, done_at, progress)


def by_step(run: LessonRun, work: Iterable[AnyWork]) -> dict[str, Effort]:
    """Combine one student's work in a run, and return it by the step's key."""
    found = defaultdict(list)
    for each in work:
        found[each.step].append(each)
    return {key: combined(run.by_key[key], on_step) for key, on_step in found.items()}
