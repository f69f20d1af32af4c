"""Going back over a finished game, to tell luck from skill.

Every turn changes what the game is worth. A choice can only lower it, by the cost of a mistake;
the dice move it either way. So: result = starting value + luck - cost of mistakes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from webapp.analysis import best_play
from webapp.engine.dice import Throw
from webapp.engine.game import Action, replay
from webapp.engine.vingt_et_un import HouseRules, VingtEtUn


@dataclass(frozen=True)
class ReviewedTurn:
    before: VingtEtUn
    throw: Throw
    after: VingtEtUn

    @property
    def action(self) -> Action:
        return Action.ROLL if self.throw else Action.STAY

    @property
    def cost(self) -> Fraction:
        return best_play.cost_of(self.before, self.action)

    @property
    def luck(self) -> Fraction:
        return best_play.chances(self.after).value - best_play.worth(self.before, self.action)

    @property
    def better(self) -> Action | None:
        return best_play.best_action(self.before) if self.cost else None


@dataclass(frozen=True)
class Review:
    turns: list[ReviewedTurn]

    @property
    def starting_value(self) -> Fraction:
        return best_play.chances(self.turns[0].before).value

    @property
    def luck(self) -> Fraction:
        return sum((turn.luck for turn in self.turns), Fraction(0))

    @property
    def cost(self) -> Fraction:
        return sum((turn.cost for turn in self.turns), Fraction(0))


def review(rules: HouseRules, turns: Sequence[Throw]) -> Review:
    steps = zip(pairwise(replay(VingtEtUn(rules), turns)), turns, strict=True)
    return Review([ReviewedTurn(before, throw, after) for (before, after), throw in steps])
