"""The exact chances of a program's dice, and what is wrong with them."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from webapp.engine.dice import FACES, every_throw
from webapp.grading.checker.fake_random import RemainingOptions
from webapp.grading.checker.tracing import Dice

HOW_MANY = {1: "one die", 2: "two dice"}


def chances_of(values: Sequence[Any], weights: Sequence[Any] | None = None) -> dict[Any, Fraction]:
    """Return the chance of each value."""
    shares = [Fraction(each).limit_denominator(10_000) for each in weights or [1] * len(values)]
    whole = sum(shares)
    chances: dict[Any, Fraction] = defaultdict(Fraction)
    for value, share in zip(values, shares, strict=False):
        chances[value] += share / whole
    return {value: chance for value, chance in chances.items() if chance}


ONE_DIE = chances_of(FACES)
TWO_DICE = chances_of([sum(throw) for throw in every_throw(2)])


def describe(chances: dict[Any, Fraction]) -> str:
    low, high = min(chances), max(chances)
    even = len(set(chances.values())) == 1 and len(chances) == high - low + 1
    return f"{'evenly' if even else 'unevenly'} from {low} to {high}"


def count(dice: Dice) -> int:
    """Count the dice in a throw. One draw that can reach 12 stands for two."""
    return sum(2 if max(die.options) >= max(TWO_DICE) else 1 for die in dice)


def unfairness(dice: Dice) -> str:
    """Say what is wrong with the dice of one throw, or return "" if they are fair."""
    if len({die.place for die in dice}) < len(dice):
        return "One die is counted twice. Throw each die by itself."
    for die in dice:
        if isinstance(die.drew.options, RemainingOptions):
            return "Both dice come from one sample, so doubles cannot come up."
        if die.drew.weights or sorted(die.options) != list(FACES):
            chances = chances_of(die.options, die.drew.weights)
            if chances not in (ONE_DIE, TWO_DICE):
                return f"The program draws {describe(chances)}. Throw each die from 1 to 6."
    return ""
