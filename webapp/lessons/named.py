"""Parts that are worked out in Python, which a lesson file refers to by name."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Generic, TypeVar

from webapp.lessons.questions import (
    ChoiceQuestion,
    NumberQuestion,
    PercentageQuestion,
    Question,
    StrategyQuestion,
)
from webapp.lessons.steps import Ask, Play
from webapp.lessons.widgets.fair_die import FairDieQuestion
from webapp.lessons.widgets.point_piece import PieceQuestion
from webapp.lessons.widgets.tally import TallyQuestion
from webapp.play.loaded_die import LOADED_DIE
from webapp.storage.totals import CRAPS, VINGT_ET_UN
from webapp.text import listed

Made = TypeVar("Made")


@dataclass(frozen=True)
class Need:
    """What a named part demands of a step that it draws on."""

    description: str
    is_met_by: Callable[..., bool]


class Named(Generic[Made]):
    """A function, with a Need for each step that it is given. `together` is a Need of them all."""

    def __init__(
        self, work_out: Callable[..., Made], *needs: Need, together: Need | None = None
    ) -> None:
        self.work_out, self.needs, self.together = work_out, needs, together


def task_in(game: str) -> Need:
    return Need(f"a task in {game}", lambda step: isinstance(step, Play) and step.game == game)


def question_of(kind: type[Question], description: str) -> Need:
    return Need(description, lambda step: isinstance(step, Ask) and isinstance(step.question, kind))


def choice_among(names: Collection[str]) -> Need:
    def is_met_by(step: object) -> bool:
        question = step.question if isinstance(step, Ask) else None
        return isinstance(question, ChoiceQuestion) and set(question.options) <= set(names)

    return Need(f"a question whose choices are named {listed(list(names), 'or')}", is_met_by)


ANY_TASK = Need("a task", lambda step: isinstance(step, Play))
CRAPS_TASK, VINGT_ET_UN_TASK, DIE_TASK = map(task_in, (CRAPS, VINGT_ET_UN, LOADED_DIE))
ANY_CHOICE = question_of(ChoiceQuestion, "a question with choices")
ANY_NUMBER = question_of(NumberQuestion, "a question that asks for a number")
PERCENTAGE = question_of(PercentageQuestion, "a question that asks for a percentage")
STRATEGY = question_of(StrategyQuestion, "a question with the strategy grid")
TALLY = question_of(TallyQuestion, "a question with the widget tally")
PIECE = question_of(PieceQuestion, "a question with the widget point-piece")
FAIR_DIE = question_of(FairDieQuestion, "a question with the widget fair-die")
