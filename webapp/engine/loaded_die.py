"""A die that may be loaded, and the test that judges it by its throws.

A loaded die shows a six with chance 3/10, and each other face with chance 7/50. The test calls a
die loaded when the chi-square of its counts is 11.0705 or more.

>>> LOADED.chance(6), LOADED.chance(1), FAIR.chance(6)
(Fraction(3, 10), Fraction(7, 50), Fraction(1, 6))
>>> chi_square([5, 5, 5, 5, 5, 5]), chi_square([3, 4, 3, 4, 4, 12])
(Fraction(0, 1), Fraction(12, 1))
>>> is_called_loaded([3, 4, 3, 4, 4, 12])
True
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from webapp.engine.dice import FACES

HEAVY_FACE = 6
CRITICAL_VALUE = Fraction("11.0705")  # which a fair die reaches about one time in twenty

# How often each face came up, from the ones to the sixes.
Counts = Sequence[int]


@dataclass(frozen=True)
class Die:
    """A die whose faces may have unequal chances."""

    name: str
    tickets: tuple[int, ...]  # equally likely outcomes, in which a likelier face is repeated

    def chance(self, face: int) -> Fraction:
        return Fraction(self.tickets.count(face), len(self.tickets))


FAIR = Die("fair", FACES)
LOADED = Die("loaded", FACES * 7 + (HEAVY_FACE,) * 8)
DICE = (FAIR, LOADED)  # a player is equally likely to be dealt either


def expected_count(throws: int) -> Fraction:
    """How often a fair die shows each face, on average."""
    return Fraction(throws, len(FACES))


def surprises(counts: Counts) -> list[Fraction]:
    """Return each face's term of the chi-square: (count - expected)² / expected."""
    expected = expected_count(sum(counts))
    return [(count - expected) ** 2 / expected for count in counts]


def chi_square(counts: Counts) -> Fraction:
    return sum(surprises(counts), Fraction(0))


def is_called_loaded(counts: Counts) -> bool:
    return chi_square(counts) >= CRITICAL_VALUE
