"""How often the chi-square test is wrong about a die, exactly.

There are 6**120 ways to throw a die 120 times, but the test sees only the counts, and not even
which face has which. The sorted counts that pass it are just a few thousand, so we list them.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import ceil, factorial, prod

from webapp.analysis.settings import BadSetting
from webapp.engine.dice import FACES
from webapp.engine.loaded_die import CRITICAL_VALUE, FAIR, HEAVY_FACE, LOADED, Die, expected_count

MAX_THROWS = 360


@dataclass(frozen=True)
class Rates:
    false_alarm: Fraction  # the chance that a fair die is called loaded
    power: Fraction  # the chance that a loaded die is


@cache
def rates(throws: int) -> Rates:
    """Return the test's exact false-alarm rate and power for this many throws.

    >>> rates(3)  # only three of a kind raises the alarm
    Rates(false_alarm=Fraction(1, 36), power=Fraction(509, 12500))
    """
    if not 1 <= throws <= MAX_THROWS:
        raise BadSetting("throws", f"Throws must be a whole number from 1 to {MAX_THROWS}.")
    passing = _passing_sequences(throws)

    def chance_of_alarm(die: Die) -> Fraction:
        six = die.chance(HEAVY_FACE)
        other = (1 - six) / (len(FACES) - 1)
        return 1 - sum(
            (ways * six**sixes * other ** (throws - sixes) for sixes, ways in passing.items()),
            Fraction(0),
        )

    return Rates(chance_of_alarm(FAIR), chance_of_alarm(LOADED))


def _passing_sequences(throws: int) -> dict[int, int]:
    """For each number of sixes, how many sequences of throws have that many and pass the test."""
    # Multiplied out, chi-square is (the sum of the squared counts) / expected - throws.
    alarm_at = ceil((CRITICAL_VALUE + throws) * expected_count(throws))
    factorials = [factorial(count) for count in range(throws + len(FACES))]
    sequences: Counter[int] = Counter()
    for counts in _sorted_counts(len(FACES), throws, least=0, squares_below=alarm_at):
        orders = factorials[throws] // prod(factorials[count] for count in counts)
        repeats = prod(factorials[counts.count(count)] for count in set(counts))
        # Any of the counts can be the six's, and the rest go to the other faces in any order.
        for sixes in set(counts):
            placings = factorials[len(FACES) - 1] * counts.count(sixes) // repeats
            sequences[sixes] += orders * placings
    return sequences


def _sorted_counts(
    faces: int, throws: int, least: int, squares_below: int
) -> Iterator[tuple[int, ...]]:
    """The ways to share the throws among the faces, smallest count first."""
    if faces == 1:
        yield (throws,)
        return
    for count in range(least, throws // faces + 1):
        left, room = throws - count, squares_below - count**2
        # The other faces' squares add up to least when they share what is left evenly.
        if left**2 < room * (faces - 1):
            for others in _sorted_counts(faces - 1, left, count, room):
                yield (count, *others)
