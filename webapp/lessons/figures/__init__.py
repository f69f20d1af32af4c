"""What each step shows, worked out as numbers and sentences. The views draw it.

A name that is no longer on offer falls back on the step's default, so every stored run still opens.
"""

from dataclasses import replace

from webapp.lessons.figures import (
    craps,
    defaults,
    loaded_die,
    loaded_die_reveals,
    strategy,
    systems,
)
from webapp.lessons.figures.shapes import Figure, Hint, Slide, Statements
from webapp.lessons.named import Named
from webapp.lessons.results import ClassResults, Participant
from webapp.lessons.steps import Ask, Lesson, LessonStep, Play, Show
from webapp.text import listed

SLIDES: dict[str, Named[Slide]] = {
    **craps.SLIDES,
    **loaded_die.SLIDES,
    **loaded_die_reveals.SLIDES,
    **strategy.SLIDES,
    **systems.SLIDES,
}
FIGURES: dict[str, Named[Figure]] = {**loaded_die.FIGURES, **strategy.FIGURES}
HINTS: dict[str, Named[Hint]] = systems.HINTS


def slide(lesson: Lesson, step: Play | Show, results: ClassResults) -> Slide:
    """Return a step's slide. A task's shows the class's results so far."""
    sources, named = lesson.sources(step), SLIDES.get(step.slide or "")
    if named:
        made = named.work_out(results, *sources)
    else:
        made = defaults.plot(results, sources[0]) if sources else Slide("")
    if isinstance(step, Play):
        return made
    made = replace(made, skipped=_skipped(results, sources))
    if not named:
        summary = [made.point] if made.point and not made.skipped else []
        made = replace(made, point=step.headline, remarks=[*summary, *made.remarks])
    if step.lines and not made.figure:
        return replace(made, figure=Statements(step.lines))
    return replace(made, remarks=[*made.remarks, *step.lines])


def _skipped(results: ClassResults, sources: list[LessonStep]) -> str:
    titles = [f"“{step.title}”" for step in sources if not results.work(step)]
    if len(titles) > 1:
        return f"The class skipped {listed(titles, most=3)}, so their results are missing here."
    return f"The class skipped {titles[0]}, so its results are missing here." if titles else ""


def figure_beside(lesson: Lesson, step: Ask, who: Participant) -> Figure | None:
    named = FIGURES.get(step.figure or "")
    return named.work_out(who, *lesson.sources(step)) if named else None


def hint(lesson: Lesson, task: Play, who: Participant) -> Hint | None:
    named = HINTS.get(task.hint or "")
    return named.work_out(who, *lesson.sources(task)) if named else None
