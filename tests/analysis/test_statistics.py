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


def test_it_takes_some_19000_games_to_see_the_edge():
    games = statistics.games_to_tell_from_even(244 / 495)
    assert round(games, -3) == 19_000
    assert statistics.band(244 / 495, games)[1] < 0.5 < statistics.band(244 / 495, games - 1)[1]
