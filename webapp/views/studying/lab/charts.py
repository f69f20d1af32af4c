"""The lab's charts. Positions are percentages of the chart's width."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from webapp.analysis.lab.rounding import ends
from webapp.analysis.lab.simulate import PERCENTILES, Run
from webapp.chart import Axis, Chart, from_zero, round_step
from webapp.text import percent
from webapp.views.shared.charts import balance_counts, balance_label, histogram
from webapp.views.shared.wording import in_points


@dataclass(frozen=True)
class EndingShare:
    """One part of a bar that stands for all of a system's players."""

    style: str
    words: str
    players: int
    left: float
    width: float


def endings(run: Run) -> list[EndingShare]:
    """Split the players by how they ended, from the worst to the best."""
    plan = run.plan
    behind = int((run.final_balances < plan.bank).sum())
    ahead = int((run.final_balances > plan.bank).sum())
    counts = [
        ("broke", "broke", run.went_broke),
        ("behind", "behind", behind - run.went_broke),
        ("even", "even", plan.players - behind - ahead),
        ("ahead", "ahead", ahead - run.reached_goal),
        ("goal", "at the goal", run.reached_goal),
    ]
    parts, left = [], 0.0
    for style, words, players in counts:
        if players:
            width = 100 * players / plan.players
            parts.append(EndingShare(style, words, players, round(left, 2), round(width, 2)))
            left += width
    return parts


@dataclass(frozen=True)
class EdgeRow:
    title: str
    simulated: float
    low: float
    high: float
    exact: float


@dataclass(frozen=True)
class EdgeChart:
    """Each system's lost ÷ wagered, with its interval, on one scale."""

    rows: list[EdgeRow]
    zero: float
    ticks: list[tuple[float, str]]


def edges(runs: list[Run]) -> EdgeChart:
    marks = {
        run.strategy.title: (run.edge.value, *ends(run.edge), float(run.exact_edge))
        for run in runs
        if run.edge
    }
    percents = [0, *(100 * mark for row in marks.values() for mark in row)]
    step = round_step(max(percents) - min(percents), 4)
    # Always a step to each side of zero, so that there is a side where the players would win.
    low = min(-1, math.floor(min(percents) / step)) * step
    high = max(1, math.ceil(max(percents) / step)) * step
    axis = Axis("", low / 100, high / 100, [])

    def at(edge: float) -> float:
        return round(axis.at(edge), 2)

    return EdgeChart(
        [EdgeRow(title, *map(at, row)) for title, row in marks.items()],
        zero=at(0),
        ticks=[(at(tick / 100), percent(tick / 100, 0)) for tick in range(low, high + 1, step)],
    )


def fans(runs: list[Run], game: str) -> Iterator[Chart]:
    """Yield each run's chart of balances over time, all on the same axes."""
    highest = max(balances[-1] for run in runs for balances in run.fan.values())
    x = from_zero("Throws" if game == "table" else "Games", runs[0].plan.games, fit=True)
    y = from_zero(balance_label(in_points()), highest)
    headers = [x.label, *(f"{percent}th percentile" for percent in PERCENTILES)]
    for run in runs:
        rows = [(games, *balances) for games, balances in run.fan.items()]
        lowest, low, median, high, top = ([(row[0], row[at]) for row in rows] for at in range(1, 6))
        chart = Chart("Bankrolls along the way", x, y, headers, rows)
        chart.band(lowest, top, "outer", "Middle 90%")
        chart.band(low, high, "inner", "Middle 50%")
        chart.line(median, label="Median")
        yield chart


def histograms(runs: list[Run]) -> list[Chart]:
    highest = max(runs[0].plan.bank, *(int(np.percentile(run.final_balances, 99)) for run in runs))
    every = [balance_counts(run.final_balances, highest) for run in runs]
    tallest = max(max(counts.values()) for counts in every)
    return [histogram("Final balances", counts, in_points(), tallest) for counts in every]
