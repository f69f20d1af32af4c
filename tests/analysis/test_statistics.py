import math

import numpy as np
import pytest

from webapp.analysis import statistics

PERFECT = dict(zip(range(2, 13), [5, 10, 15, 20, 25, 30, 25, 20, 15, 10, 5], strict=True))


def test_fairness_waits_for_180_throws():
    assert statistics.fairness(PERFECT | {7: 29}) is None
    assert statistics.fairness(PERFECT) == statistics.Fairness(0, 1)


def test_chi_square_by_hand():
    # 5²/5 + 5²/5 = 10, and printed tables give 0.4405 for 10 degrees of freedom.
    found = statistics.fairness(PERFECT | {2: 10, 12: 0})
    assert (found.chi_square, round(found.p_value, 4)) == (10, 0.4405)


def test_wilsons_interval():
    half, none = statistics.share(50, 100), statistics.share(0, 10)
    assert (half.low, half.high) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert (none.low, none.high) == pytest.approx((0, 0.2775), abs=1e-4)


def binomial(count, out_of, chance):
    return math.comb(out_of, count) * chance**count * (1 - chance) ** (out_of - count)


SIZES = [*range(1, 61), 100, 300, 1000]


def test_a_shares_interval_holds_any_chance_nine_times_in_ten():
    for players in SIZES:
        intervals = [statistics.share(count, players) for count in range(players + 1)]
        # Coverage is lowest just outside the end of an interval.
        ends = np.array([(each.low - 1e-9, each.high + 1e-9) for each in intervals]).ravel()
        chances = ends[(ends > 0) & (ends < 1)]
        held = sum(
            float(math.comb(players, count))
            * chances**count
            * (1 - chances) ** (players - count)
            * ((each.low <= chances) & (chances <= each.high))
            for count, each in enumerate(intervals)
        )
        assert held.min() >= 0.9, players


@pytest.mark.parametrize("chance", [244 / 495, 1 / 6, 1 / 36])
def test_the_band_holds_the_win_rate_nine_times_in_ten(chance):
    for games in SIZES:
        low, high = statistics.band(chance, games)
        inside = [wins for wins in range(games + 1) if low <= wins / games <= high]
        assert sum(binomial(wins, games, chance) for wins in inside) >= 0.9, games


def test_it_takes_some_19000_games_to_see_the_edge():
    games = statistics.games_to_tell_from_even(244 / 495)
    assert round(games, -3) == 19_000
    assert statistics.band(244 / 495, games)[1] < 0.5 < statistics.band(244 / 495, games - 1)[1]
