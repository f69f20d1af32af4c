"""Splitting a result into what was expected and what was luck, so that the lines add up."""

from dataclasses import dataclass
from fractions import Fraction

from webapp.views.shared.wording import adding_up


@dataclass(frozen=True)
class MoneySplit:
    wagered: int
    expected: Fraction
    luck: Fraction
    result: int


def split_money(wagered: int, expected_loss: Fraction, result: int) -> MoneySplit:
    expected, luck = adding_up([-expected_loss, result + expected_loss], places=2)
    return MoneySplit(wagered, expected, luck, result)


@dataclass(frozen=True)
class ScoreSplit:
    expected: Fraction
    luck: Fraction
    mistakes: Fraction
    result: int


def split_score(expected: Fraction, cost_of_mistakes: Fraction, result: int) -> ScoreSplit:
    luck = result - expected + cost_of_mistakes
    expected, luck, mistakes = adding_up([expected, luck, -cost_of_mistakes], places=2)
    return ScoreSplit(expected, luck, mistakes, result)
