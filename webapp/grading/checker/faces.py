"""Telling dice from other random choices, and making them land as the checker wants."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from numbers import Real
from typing import Any

from webapp.engine.dice import FACES, every_throw
from webapp.grading.checker.fake_random import RemainingOptions
from webapp.grading.checker.runs import Drew

MOST_FACES = 40
NO_DOUBLES = "takes both dice from one sample, which never repeats, so doubles cannot come up"
FRACTIONS = [(i + 0.5) / 60 for i in range(60)]  # a fraction from 0 to 1, as equally likely cases


def chances_of(values: Sequence[Any], weights: Sequence[Any] | None = None) -> dict[Any, Fraction]:
    """The chance of each value."""
    shares = [Fraction(each).limit_denominator(10_000) for each in weights or [1] * len(values)]
    whole = sum(shares)
    chances: Counter[Any] = Counter()
    for value, share in zip(values, shares, strict=False):
        chances[value] += share / whole  # type: ignore[assignment]
    return {value: Fraction(chance) for value, chance in chances.items() if chance}


ONE_DIE = chances_of(FACES)
TWO_DICE = chances_of([sum(throw) for throw in every_throw(2)])


def is_numeric(drew: Drew) -> bool:
    return isinstance(drew.options, range) or all(isinstance(each, Real) for each in drew.options)


def is_die(drew: Drew) -> bool:
    """Whether a draw looks like a die, and not a coin, a choice of message or a time to wait."""
    if not drew.options:
        return True
    if is_numeric(drew):
        whole = isinstance(drew.options, range) or all(x == int(x) for x in drew.options)
        return whole and 4 <= len(drew.options) <= MOST_FACES
    phrases = any(re.search(r"[a-z]{2} |[a-z][!.]", str(each)) for each in drew.options)
    return len(drew.options) in (len(FACES), len(FACES) ** 2) and not phrases


def is_whole_throw(drew: Drew) -> bool:
    """Whether one draw stands for both dice, as in randint(2, 12)."""
    return len(drew.options) > 9


def bars_doubles(options: Sequence[Any]) -> bool:
    """Whether this is the second die of `sample(range(1, 7), 2)`."""
    return isinstance(options, RemainingOptions) and len(options) == len(FACES) - 1


def showing(drew: Drew, face: int) -> Any:
    """The value that makes a die show this face, even if a faulty range leaves that face out."""
    if not drew.options:
        return (face - 0.5) / len(FACES)
    from_zero = len(drew.options) == len(FACES) and 0 in drew.options
    return drew.options[face - 1] if from_zero or not is_numeric(drew) else face


def describe(chances: dict[Any, Fraction]) -> str:
    low, high = min(chances), max(chances)
    even = len(set(chances.values())) == 1 and len(chances) == high - low + 1
    return f"{'evenly' if even else 'unevenly'} from {low} to {high}"
