"""How far chance alone can take results from what is expected."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from webapp.analysis.chance import distribution

Z_95 = 1.959964
_SMALL_COUNT = 20
_SMOOTH_VARIANCE = 10  # of a count of wins, from which the bell curve fits it well
TOTAL_CHANCES = dict(sorted(distribution(lambda throw: sum(throw)).items()))
# The chi-square test is trusted once every total is expected at least five times.
ENOUGH_THROWS = math.ceil(5 / min(TOTAL_CHANCES.values()))


@dataclass(frozen=True)
class Estimate:
    """A measured figure, with its 95% interval if there is enough to go on."""

    value: float
    low: float | None = None
    high: float | None = None


def share(count: int, out_of: int) -> Estimate:
    """Wilson's interval, which still makes sense for a count of none or all."""
    return Estimate(count / out_of, _lowest(count, out_of), 1 - _lowest(out_of - count, out_of))


def _lowest(count: int, out_of: int) -> float:
    """The lower end of a share's interval."""
    seen, pull = count / out_of, Z_95**2 / out_of
    centre = (seen + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * seen * (1 - seen) + pull**2 / 4) / (1 + pull)
    lowest = max(0, min(seen, centre - reach))
    # For a small count Wilson's end can be too high. Lower it until it misses at most 5% of the
    # time, so that the two ends together hold at least 90%.
    while 0 < count <= _SMALL_COUNT and _chance_of_at_least(count, out_of, lowest) > 0.05:
        lowest *= 0.99
    return lowest


def _chance_of_at_least(count: int, out_of: int, chance: float) -> float:
    return 1 - sum(
        math.comb(out_of, fewer) * chance**fewer * (1 - chance) ** (out_of - fewer)
        for fewer in range(count)
    )


def band(chance: float, games: int) -> tuple[float, float]:
    """Where the share of wins falls about 95% of the time, by the normal approximation."""
    variance = games * chance * (1 - chance)
    # Wins come whole, so a few games need up to half a win more at each end.
    rounding = max(0, 1 - variance / _SMOOTH_VARIANCE) / 2
    reach = (Z_95 * math.sqrt(variance) + rounding) / games
    return max(0, chance - reach), min(1, chance + reach)


def games_to_tell_from_even(chance: float) -> int:
    """After how many games the 95% band no longer holds one half."""
    return math.ceil(Z_95**2 * chance * (1 - chance) / (chance - 0.5) ** 2)


@dataclass(frozen=True)
class Fairness:
    chi_square: float
    p_value: float  # how often fair dice stray at least this far


def fairness(totals: Mapping[int, int]) -> Fairness | None:
    """Test the counts of two-dice totals, once there are enough to mean something."""
    throws = sum(totals.values())
    if throws < ENOUGH_THROWS:
        return None
    expected = {total: throws * chance for total, chance in TOTAL_CHANCES.items()}
    chi_square = float(
        sum((totals.get(t, 0) - count) ** 2 / count for t, count in expected.items())
    )
    # Eleven totals give ten degrees of freedom. For an even number, the tail is this short sum.
    half, terms = chi_square / 2, (len(expected) - 1) // 2
    tail = math.exp(-half) * sum(half**k / math.factorial(k) for k in range(terms))
    return Fairness(chi_square, tail)
