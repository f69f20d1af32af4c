"""What each step shows, worked out as numbers and sentences. The views draw it.

A name that is no longer on offer falls back on the step's default, so every stored run still opens.
"""

from dataclasses import replace
from functools import lru_cache

from webapp.lessons.figures import (
    costly_positions,
    craps,
    craps_pieces,
    defaults,
    fair_die,
    loaded_die,
    loaded_die_reveals,
    strategy,
    strategy_plots,
    systems,
    two_dice,
)
from webapp.lessons.figures.shapes import Figure, Hint, Slide, Statements
from webapp.lessons.named import PIECE, STRATEGY, Named
from webapp.lessons.questions import Question, StrategyQuestion
from webapp.lessons.results import ClassResults, Participant
from webapp.lessons.steps import Ask, Lesson, LessonStep, Play, Show
from webapp.lessons.widgets.tally import TallyQuestion
from webapp.text import listed

SLIDES: dict[str, Named[Slide]] = {
    **two_dice.SLIDES,
    **craps.SLIDES,
    "craps-pieces": Named(craps_pieces.added_up, PIECE),
    **loaded_die.SLIDES,
    **fair_die.SLIDES,
    **loaded_die_reveals.SLIDES,
    **strategy.SLIDES,
    "strategy-costliest": Named(costly_positions.costliest, STRATEGY),
    **systems.SLIDES,
}
FIGURES: dict[str, Named[Figure]] = {**two_dice.FIGURES, **loaded_die.FIGURES, **strategy.FIGURES}
HINTS: dict[str, Named[Hint]] = systems.HINTS


def slide(lesson: Lesson, step: LessonStep, results: ClassResults) -> Slide | None:
    """Return a step's slide. A task's shows the results so far, and most questions have none."""
    sources, named = lesson.sources(step), SLIDES.get(step.slide or "")
    if named:
        made = named.work_out(results, *sources)
    elif isinstance(step, Ask):
        return _poll(results, step) if step.is_poll else None
    else:
        made = defaults.plot(results, sources[0]) if sources else Slide("")
    if not isinstance(step, Show):
        return made
    made = replace(made, skipped=_skipped(results, sources), ideas=step.ideas)
    if not named:
        summary = [made.point] if made.point and not made.skipped else []
        made = replace(made, point=step.headline, remarks=[*summary, *made.remarks])
    if step.lines and not made.figure:
        made = replace(made, figure=Statements(step.lines))
    else:
        made = replace(made, remarks=[*made.remarks, *step.lines])
    if isinstance(made.figure, Statements) and len(made.figure.lines) == len(step.dice):
        return replace(made, figure=replace(made.figure, dice=step.dice))
    return replace(made, dice=step.dice)


def _poll(results: ClassResults, step: Ask) -> Slide:
    """Plot the answers to a question that is still open, with no sign of which is right."""
    made = defaults.plot(results, _unmarked(step))
    return Slide(made.point if step.question.gathers_data else "", made.figure)


@lru_cache(maxsize=64)  # shared results know a step by its identity
def _unmarked(step: Ask) -> Ask:
    return replace(step, question=replace(step.question, right=None))


def _skipped(results: ClassResults, sources: list[LessonStep]) -> str:
    missing = [step for step in sources if not (results.work(step) or results.on_paper(step))]
    titles = [f"“{step.title}”" for step in missing]
    if len(titles) > 1:
        return f"The class skipped {listed(titles, most=3)}, so their results are missing here."
    return f"The class skipped {titles[0]}, so its results are missing here." if titles else ""


def picture(question: Question, answer: str) -> Figure | None:
    """Return a picture of an answer whose words say too little."""
    if isinstance(question, TallyQuestion):
        return two_dice.own_tally(answer)
    return strategy_plots.entry_grid(answer) if isinstance(question, StrategyQuestion) else None


def figure_beside(lesson: Lesson, step: Ask, who: Participant) -> Figure | None:
    named = FIGURES.get(step.figure or "")
    return named.work_out(who, *lesson.sources(step)) if named else None


def hint(lesson: Lesson, task: Play, who: Participant) -> Hint | None:
    named = HINTS.get(task.hint or "")
    return named.work_out(who, *lesson.sources(task)) if named else None
