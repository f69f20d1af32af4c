"""The charts that more than one page shows."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from webapp.analysis.statistics import TOTAL_CHANCES
from webapp.chart import Chart, categories, from_zero, round_step
from webapp.text import number, percent


def balance_label(as_points: bool) -> str:
    return "Balance (points)" if as_points else "Balance ($)"


def chances_chart(title: str, across: str, chances: Mapping[object, Fraction]) -> Chart:
    rows = [(name, percent(chance, 2)) for name, chance in chances.items()]
    y = from_zero("Chance", 100 * max(chances.values()), "%")
    chart = Chart(title, categories(across, list(chances)), y, (across, "Chance"), rows)
    chart.bars(enumerate(100 * chance for chance in chances.values()))
    return chart


def dice_chart(title: str, counts: Mapping[int, int], with_theory: bool) -> Chart:
    throws = sum(counts.values())
    expected = [throws * TOTAL_CHANCES[total] for total in counts] if with_theory else []
    columns: list[Sequence[object]] = [list(counts), list(counts.values())]
    if with_theory:
        columns.append([number(each, 1) for each in expected])
    y = from_zero("Throws", max(*counts.values(), float(max(expected, default=0))))
    headers = ("Total", "Thrown", "Expected")[: len(columns)]
    rows = list(zip(*columns, strict=True))
    chart = Chart(title, categories("Total of two dice", list(counts)), y, headers, rows)
    chart.bars(enumerate(counts.values()), label="Thrown" if with_theory else "")
    if with_theory:
        chart.notches(enumerate(expected), "Expected")
    return chart


def balance_counts(balances: ArrayLike, highest: int) -> dict[int, int]:
    """How many balances fall in each bar, by its lower end. The last takes all that are higher."""
    width = round_step(highest, 25)
    last = highest // width
    counts = np.bincount(
        np.minimum(np.array(balances, np.int64) // width, last), minlength=last + 1
    )
    return {bar * width: count for bar, count in enumerate(counts.tolist())}


def histogram(title: str, counts: Mapping[int, int], as_points: bool, tallest: int = 0) -> Chart:
    lows = list(counts)
    width = lows[1]
    ranges = [f"{low:,} to {low + width - 1:,}" if width > 1 else str(low) for low in lows[:-1]]
    rows = list(zip([*ranges, f"{lows[-1]:,} or more"], counts.values(), strict=True))
    x = from_zero(balance_label(as_points), lows[-1] + width, fit=True, steps=4)
    y = from_zero("Players", max(tallest, *counts.values()))
    chart = Chart(title, x, y, (x.label, "Players"), rows)
    chart.bars(((low + width / 2, count) for low, count in counts.items()), width * 0.9)
    return chart
