"""Which of a run's steps count for a group, and which a make-up repeats."""

from webapp.lessons.steps import Ask, Show, lesson_of
from webapp.storage.lesson_groups import Group
from webapp.storage.lesson_runs import LessonRun


def counts_by_itself(run: LessonRun, group: Group, number: int) -> bool:
    """Whether a step counts when the teacher has not ticked it in or out."""
    rules = run.steps[number - 1]
    if rules.is_quick or not rules.takes_work:
        return False
    if group.self_paced:
        return number in group.given
    is_still_to_come = group.is_open and number >= (group.return_to or group.step)
    return is_still_to_come or rules.key in group.used


def counted_steps(run: LessonRun, group: Group) -> list[str]:
    """List the keys of the questions and tasks that carry credit for a group."""
    return [
        rules.key
        for number, rules in enumerate(run.steps, start=1)
        if group.ticks.get(rules.key, counts_by_itself(run, group, number))
    ]


def marked_steps(run: LessonRun, group: Group) -> list[str]:
    """List the counted steps that have a right answer, unless the group saw it first."""
    steps = map(lesson_of(run).step, counted_steps(run, group))
    keys = [step.key for step in steps if isinstance(step, Ask) and step.question.right is not None]
    return [key for key in keys if key in group.marked or key not in group.used]


def steps_to_make_up(run: LessonRun, group: Group) -> tuple[int, ...]:
    """Return the numbers of the steps that counted for a group, and of the slides that it saw.

    A slide is left out if it shows only the results of steps that did not count.
    """
    counted = set(counted_steps(run, group))

    def is_worth_seeing(slide: Show) -> bool:
        return not slide.results_of or not counted.isdisjoint(slide.results_of)

    return tuple(
        number
        for number, step in enumerate(lesson_of(run).steps, start=1)
        if step.key in counted
        or (isinstance(step, Show) and number in group.given and is_worth_seeing(step))
    )
