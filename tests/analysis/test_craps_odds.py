from fractions import Fraction

import numpy as np
import pytest

from webapp.analysis import craps_odds
from webapp.analysis.ruin import chance_of_goal
from webapp.analysis.settings import BadSetting
from webapp.engine.craps import Craps


def test_the_textbook_figures():
    assert craps_odds.chances().win == Fraction(244, 495)
    assert craps_odds.house_edge() == Fraction(7, 495)
    assert craps_odds.mean_throws() == Fraction(557, 165)
    assert craps_odds.mean_hand() == Fraction(1671, 196)
    assert [round(float(p), 5) for p in craps_odds.game_lengths(3)] == [0.33333, 0.18827, 0.13477]
    assert round(float(craps_odds.winning_most_of(600)), 3) == 0.349


def test_a_hand_of_154_throws_is_as_rare_as_ethier_and_hoppe_found():
    assert round(float(1 / craps_odds.hand_of_at_least(154)) / 1e9, 2) == 5.59


def test_the_tree_adds_up():
    tree = craps_odds.tree()
    assert sum(branch.chance * branch.then_win for branch in tree) == Fraction(244, 495)
    assert [str(craps_odds.chances(Craps(point)).win) for point in (4, 5, 6)] == [
        "1/3",
        "2/5",
        "5/11",
    ]


def test_a_changed_rule_changes_the_odds(monkeypatch):
    monkeypatch.setattr("webapp.engine.craps.NATURALS", (7, 11, 12))
    craps_odds.chances.cache_clear()
    try:
        assert craps_odds.chances().win == Fraction(244, 495) + Fraction(1, 36)
    finally:
        craps_odds.chances.cache_clear()


@pytest.mark.parametrize(("wager", "chance"), [(100, 0.429756), (50, 0.362231), (10, 0.055805)])
def test_doubling_a_thousand(wager, chance):
    assert round(float(chance_of_goal(1000, wager, 2000)), 6) == chance


@pytest.mark.parametrize(
    ("bank", "wager", "goal"), [(10, 7, 30), (5, 12, 40), (23, 10, 57), (3, 9, 5)]
)
def test_betting_what_is_left_matches_the_full_linear_system(bank, wager, goal):
    system, reached = np.eye(goal), np.zeros(goal)
    for balance in range(1, goal):
        stake = min(wager, balance)
        system[balance, balance - stake] -= 251 / 495
        if balance + stake < goal:
            system[balance, balance + stake] -= 244 / 495
        else:
            reached[balance] = 244 / 495
    expected = np.linalg.solve(system, reached)[bank]
    assert float(chance_of_goal(bank, wager, goal)) == pytest.approx(expected, abs=1e-12)


def test_the_calculator_states_its_limit():
    with pytest.raises(BadSetting, match="5,000 possible balances"):
        chance_of_goal(1000, 1, 10**9)
