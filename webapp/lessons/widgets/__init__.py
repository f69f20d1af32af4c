"""The questions that a lesson's file names as a `widget`, and making any step's question."""

from dataclasses import replace
from fractions import Fraction

from webapp.lessons.questions import (
    ChoiceQuestion,
    NumberQuestion,
    PercentageQuestion,
    Question,
    StrategyQuestion,
    TextQuestion,
)
from webapp.lessons.widgets.fair_die import FairDieQuestion
from webapp.lessons.widgets.point_piece import PieceQuestion
from webapp.lessons.widgets.tally import TallyQuestion
from webapp.lessons.widgets.throw_grid import ThrowGridQuestion
from webapp.storage.records import Json

WIDGETS: dict[str, Question] = {
    "throw-grid": ThrowGridQuestion(),
    "tally": TallyQuestion(),
    "point-piece": PieceQuestion(),
    "fair-die": FairDieQuestion(),
    "strategy-grid": StrategyQuestion(),
}


def question_from(step: Json) -> Question:
    """Make the question of a step that has been checked."""
    right, within = step.get("right"), Fraction(step.get("within", 0))
    if widget := WIDGETS.get(step.get("widget", "")):
        return replace(widget, **{key: step[key] for key in widget.keys if key in step})
    if "choices" in step:
        return ChoiceQuestion(options=step["choices"], right=right)
    if step.get("percentage"):
        return PercentageQuestion(right=right, within=within)
    if "range" in step:
        low, high = map(Fraction, step["range"])
        whole = step.get("whole", False)
        return NumberQuestion(low=low, high=high, right=right, within=within, whole=whole)
    return TextQuestion(right=right)
