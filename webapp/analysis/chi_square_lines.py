"""What any line costs the chi-square test of one die, in false alarms and in misses."""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache
from math import comb

from webapp.engine.loaded_die import Die, expected_count

MAX_THROWS = 60  # the work grows with the fourth power of this


@cache
def _ways_by_squares(die: Die, throws: int) -> dict[int, int]:
    """Count the equally likely ways to throw a die, by the sum of its squared counts."""
    *weights, last = Counter(die.tickets).values()
    ways = Counter({(throws, 0): 1})  # by the throws left for the other faces, and the sum so far
    for weight in weights:
        before, ways = ways, Counter()
        for (left, squares), count in before.items():
            for hits in range(left + 1):
                ways[left - hits, squares + hits**2] += count * comb(left, hits) * weight**hits
    by_squares: Counter[int] = Counter()
    for (left, squares), count in ways.items():
        by_squares[squares + left**2] += count * last**left
    return by_squares


@lru_cache(maxsize=1024)
def chance_of_reaching(line: Fraction, die: Die, throws: int) -> Fraction:
    """Return the exact chance that a die's chi-square is at this line or beyond it.

    >>> from webapp.engine.loaded_die import FAIR
    >>> chance_of_reaching(Fraction(15), FAIR, 3)  # three of a kind
    Fraction(1, 36)
    """
    # Multiplied out, chi-square is (the sum of the squared counts) / expected - throws.
    least = (line + throws) * expected_count(throws)
    reaching = (ways for squares, ways in _ways_by_squares(die, throws).items() if squares >= least)
    return Fraction(sum(reaching), len(die.tickets) ** throws)
