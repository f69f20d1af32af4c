"""Figures that any lesson can use. Values are by seat id, so that a phone can mark its own."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup

from webapp.chart import Axis, Chart, from_zero, round_step
from webapp.views.shared.templating import macro

FIGURES = "lessons/figures.html"
MAX_DOTS_HIGH = 20  # a taller plot is drawn as bars
LENGTHY_TEXTS = 220  # characters in all, past which picked texts need smaller type
DOT_SIZES = 5  # in a scatter plot; lesson.css has a class for each

Point = tuple[float, float]


def scale(label: str, low: int, high: int, unit: str = "", margin: float = 0) -> Axis:
    """An axis from `low` to `high`. A `margin` keeps dots at either end inside the plot."""
    step = round_step(high - low, 5)
    ticks = [(at, f"{at:,}{unit}") for at in range(-(-low // step) * step, high + 1, step)]
    return Axis(label, low - margin, high + margin, ticks)


def drawn(chart: Chart, style: str = "") -> Markup:
    """Any Chart, as a slide's figure."""
    return macro(FIGURES, "plot", chart=chart, style=style)


def dot_plot(
    title: str,
    values: Mapping[int, float],
    x: Axis,
    me: int | None = None,
    width: float = 1,
    marks: Sequence[tuple[float, str]] = (),
    at_least: int = 5,
) -> Markup:
    """A dot for each student, stacked at the nearest multiple of `width`. About 20 stacks fit.

    Each of `marks` is a labelled upright line. The plot is `at_least` so many students high.
    """
    stacks = tuple(sorted(stacked(values, width).items()))
    mine = _nearest(values[me], width) if me is not None and me in values else None
    return _dot_plot(title, stacks, _hashable(x), mine, width, tuple(marks), at_least)


def _hashable(axis: Axis) -> Axis:
    return replace(axis, ticks=tuple(axis.ticks))


@lru_cache(maxsize=64)  # students in the same stack see the same plot
def _dot_plot(
    title: str,
    heights: tuple[tuple[float, int], ...],
    x: Axis,
    mine: float | None,
    width: float,
    marks: tuple[tuple[float, str], ...],
    at_least: int,
) -> Markup:
    stacks = dict(heights)
    y = from_zero("Students", max([at_least, *stacks.values()]), steps=4)
    rows = [(f"{at:g}", count) for at, count in heights]
    chart = Chart(title, x, y, (x.label, "Students"), rows)
    if y.high > MAX_DOTS_HIGH:
        chart.bars(heights, width * 0.85)
    else:
        for at, count in heights:
            for level in range(count - (at == mine)):
                chart.dot(at, level + 0.5)
    if mine is not None:
        chart.dot(mine, stacks[mine] - 0.5, "mine")
        chart.bars([], style="mine", label="You")
    for (at, label), style in zip(marks, ("theory", "even"), strict=False):
        chart.line([(at, 0), (at, y.high)], style, label)
    return drawn(chart, "stacks " + ("low" if y.high <= 6 else "mid" if y.high <= 10 else "high"))


def stacked(values: Mapping[int, float], width: float) -> Counter[float]:
    stacks: Counter[float] = Counter()
    for value, count in Counter(values.values()).items():
        stacks[_nearest(value, width)] += count
    return stacks


def _nearest(value: float, width: float) -> float:
    return math.floor(value / width + 0.5) * width


def scatter(
    title: str,
    points: Mapping[int, Point],
    x: Axis,
    y: Axis,
    me: int | None = None,
    lines: Sequence[tuple[Sequence[Point], str]] = (),
) -> Markup:
    """Students at the same spot share one larger dot. Each of `lines` has points and a label."""
    spots = tuple(sorted(Counter(points.values()).items()))
    mine = None if me is None else points.get(me)
    fixed_lines = tuple((tuple(line), label) for line, label in lines)
    return _scatter(title, spots, _hashable(x), _hashable(y), mine, fixed_lines)


@lru_cache(maxsize=128)  # students at the same spot see the same plot
def _scatter(
    title: str,
    spots: tuple[tuple[Point, int], ...],
    x: Axis,
    y: Axis,
    mine: Point | None,
    lines: tuple[tuple[tuple[Point, ...], str], ...],
) -> Markup:
    rows = [(f"{across:g}", f"{up:g}", count) for (across, up), count in spots]
    chart = Chart(title, x, y, (x.label, y.label, "Students"), rows)
    for (line, label), style in zip(lines, ("theory", "even"), strict=False):
        chart.line(line, style, label)
    most = max((count for _, count in spots), default=1)
    for (across, up), count in spots:
        size = count if most <= DOT_SIZES else math.ceil(DOT_SIZES * count / most)
        chart.dot(across, up, f"size-{size}")
    if mine:
        chart.dot(*mine, "mine")
        chart.bars([], style="mine", label="You")
    return drawn(chart, "scatter crowded" if most > DOT_SIZES else "scatter")


def choice_bars(
    options: Mapping[str, str],
    answers: Mapping[int, str],
    me: int | None = None,
    right: str | None = None,
) -> Markup:
    counts, mine = Counter(answers.values()), None if me is None else answers.get(me)
    bars = [
        (label, counts[value], counts[value] / max(len(answers), 1), value == mine, value == right)
        for value, label in options.items()
    ]
    return macro(FIGURES, "bars", rows=bars)


def picked_texts(texts: Sequence[str]) -> Markup:
    return macro(FIGURES, "quotes", texts=texts, is_lengthy=sum(map(len, texts)) > LENGTHY_TEXTS)


def statements(lines: Sequence[str]) -> Markup:
    """An argument in a few large lines."""
    return macro(FIGURES, "statements", lines=lines)


def table(headers: Sequence[str], rows: Sequence[Sequence[object]]) -> Markup:
    """The first cell of each row is its heading. About seven rows fit."""
    return macro(FIGURES, "table", headers=headers, rows=rows)


def side_by_side(figures: Mapping[str, Markup]) -> Markup:
    """Two figures under their headings. On a phone, one is below the other."""
    return macro(FIGURES, "pair", figures=figures)
