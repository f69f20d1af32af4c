"""The hardest corners of the grid that `python -m bench.intervals` runs in full."""

import numpy as np
import pytest

from bench.intervals import coverage, share_holding, split
from webapp.analysis.lab import strategies
from webapp.analysis.lab.plan import Plan
from webapp.analysis.lab.simulate import simulate
from webapp.analysis.student import simulate_betting

DEEP = {"bank": 1_000_000, "wager": 1}


@pytest.mark.parametrize(
    ("game", "name", "settings"),
    [
        ("craps", "flat", {"games": 1}),
        ("craps", "flat", {"games": 4}),
        ("craps", "flat", {"bank": 500, "goal": 1000}),
        ("craps", "flat", {"bank": 100, "wager": 1, "goal": 101, "games": 3000}),
        ("craps", "martingale", DEEP),
        ("craps", "martingale", {"wager": 10, "goal": 1010}),
        ("craps", "fibonacci", DEEP),
        ("craps", "fraction", {"percent": 100, "games": 20}),
        ("craps", "fraction", {"bank": 50, "percent": 50, "goal": 20_000}),
        ("craps", "bold", {"bank": 1, "goal": 1000}),
        ("vingt-et-un", "best", {"bank": 100}),
        ("vingt-et-un", "stay-at-1", {"games": 1}),
        ("table", "pass-odds", {"bank": 10, "wager": 10}),
        ("table", "iron-cross", {"wager": 10, "games": 2}),
        ("table", "field", {"wager": 10, "goal": 1010}),
    ],
)
def test_intervals_hold_nine_times_in_ten(game, name, settings):
    held = coverage(game, name, Plan(**settings, players=12_000), sizes=(1, 4, 40))
    assert min(held.values()) >= 0.9, held


def test_a_students_system_gets_honest_intervals_too():
    def triple_after_a_loss(balance, last):
        return -3 * last if last < 0 else 1

    crowd = simulate_betting(triple_after_a_loss, **DEEP, games=20, players=8000)
    assert share_holding([run.edge for run in split(crowd, 40)], 7 / 495) >= 0.9


def test_a_lucky_martingale_is_not_said_to_beat_the_house():
    run = simulate(
        strategies.find("craps", ["martingale"])[0], Plan(**DEEP, seed=2), forecast=False
    )
    assert run.edge.value < 0 < 7 / 495 < run.edge.high
    assert run.mean.low < 1_000_000


def test_an_ordinary_runs_intervals_are_no_wider_than_they_need_be():
    # A million games of $1, whose total has a standard deviation of $1000.
    run = simulate(strategies.find("craps", ["flat"])[0], Plan(**DEEP), forecast=False)
    margins = np.array([(run.edge.high - run.edge.low) / 2 * 10**6, run.mean_margin * 5000])
    assert margins == pytest.approx(1960, rel=0.03)
