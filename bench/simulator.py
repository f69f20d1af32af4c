"""Throws per second on one core, against crapssim 0.4.1 and against drawing the dice alone."""

import time
import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any

import crapssim
from crapssim.strategy import BetPassLine
from crapssim.strategy.examples import Pass2Come
from crapssim.strategy.odds import ComeOddsMultiplier, PassLineOddsMultiplier

from bench.figures import against
from webapp.analysis import craps_odds
from webapp.analysis.lab import strategies
from webapp.analysis.lab.crowd import seeded
from webapp.analysis.lab.plan import Plan
from webapp.analysis.lab.simulate import simulate
from webapp.engine.table.layout import ODDS_LIMITS

# So rich that nobody stops early, which makes the number of throws known.
PLAN = Plan(bank=10**9, wager=10, games=2_000, players=10_000)
THEIR_THROWS = 20_000
REPEATS = 5


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def their_run(strategy: Any) -> None:
    table = crapssim.Table(seed=1)
    table.add_player(PLAN.bank, strategy)
    table.run(max_rolls=THEIR_THROWS, verbose=False)
    assert table.dice.n_rolls == THEIR_THROWS


def draw_alone(throws: int) -> None:
    draw = seeded(1)
    for _ in range(throws // 100_000):
        draw(36, 100_000)


def compare(label: str, ours: strategies.Strategy, throws: int, theirs: Any) -> None:
    laps = [
        (
            throws / seconds(lambda: simulate(ours, PLAN, forecast=False)),
            THEIR_THROWS / seconds(lambda: their_run(theirs)),
            throws / seconds(lambda: draw_alone(throws)),
        )
        for _ in range(REPEATS)
    ]
    lab, other, drawing = map(median, zip(*laps, strict=True))
    print(f"{label}: {lab / 1e6:,.0f} million throws/s; crapssim {other:,.0f}")
    print(f"  {lab / other:,.0f} times crapssim {against(lab / other, least=1000)}")
    print(f"  {lab / drawing:.2f} times drawing one number a throw")


def run(folder: Path) -> None:
    (flat,) = strategies.find("craps", ["flat"])
    games = PLAN.players * PLAN.games
    compare("Flat pass line", flat, int(games * craps_odds.mean_throws()), BetPassLine(PLAN.wager))

    (molly,) = strategies.find("table", ["pass-two-come"])
    print(f"Building the table for pass and two come: {seconds(lambda: molly.method(PLAN)):.2f} s")
    print(f"Solving its exact edge: {seconds(lambda: molly.method(PLAN).edge):.2f} s")
    full_odds: Any = ODDS_LIMITS[PLAN.table_rules.odds_limit]
    theirs = (
        Pass2Come(PLAN.wager) + PassLineOddsMultiplier(full_odds) + ComeOddsMultiplier(full_odds)
    )
    compare("Pass and two come, with odds", molly, games, theirs)

    for players, games in ((10_000, 1_000), (10_000, 10_000), (100_000, 1_000)):
        tracemalloc.start()
        simulate(flat, replace(PLAN, players=players, games=games), forecast=False)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"Memory for {players:,} players and {games:,} games: {peak / 1e6:.1f} MB")
