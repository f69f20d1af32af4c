"""A slide, and the figures that any lesson can put on one.

Values come by seat id, so that a phone can mark its own.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from webapp.chart import Axis, Chart, from_zero, round_step
from webapp.engine.dice import Throw
from webapp.text import Number, percent

MAX_DOTS_HIGH = 20  # a taller plot is drawn as bars
MIN_PLOT_HEIGHT = 5  # in students
DOT_SIZES = 5  # in a scatter plot; lesson.css has a class for each
FINE_STACKS = 25  # a plot with room for more stacks has smaller dots
NO_ANSWER = "You gave no answer."
NOBODY_ANSWERED = "Nobody answered this question."

Point = tuple[float, float]


class Figure:
    """Something to draw. It is hashable, so that phones with equal figures share a drawing."""

    macro: ClassVar[str]  # in templates/lessons/figures.html


@dataclass(frozen=True)
class Slide:
    """What the projector shows, and on a Show step the phones too."""

    point: str  # one sentence, in large type
    figure: Figure | None = None
    remarks: Sequence[str] = ()  # a line or two under the figure
    mine: str = ""  # about this student's own answer or result; never on the projector
    skipped: str = ""  # says so, if it draws on a step that nobody did
    dice: tuple[Throw, ...] = ()  # pictured above the figure
    ideas: Sequence[str] = ()  # named below everything else


class Hint(NamedTuple):
    """One short line on a game's page."""

    text: str
    stressed: str = ""  # the part of the text that stands out
    wager: int = 0  # what the box should hold, if it names one


@dataclass(frozen=True, eq=False)
class Plot(Figure):
    macro = "plot"

    chart: Chart
    style: str = ""


@dataclass(frozen=True)
class DotPlot(Figure):
    """A dot for each student, in stacks. About 20 stacks fit."""

    macro = "plot"

    title: str
    stacks: tuple[tuple[float, int], ...]
    x: Axis
    mine: float | None
    width: float
    marks: tuple[tuple[float, str], ...]
    height: int

    @property
    def _y(self) -> Axis:
        return from_zero("Students", self.height, steps=4)

    @property
    def style(self) -> str:
        top = self._y.high
        fine = " fine" if (self.x.high - self.x.low) / self.width > FINE_STACKS else ""
        return "stacks " + ("low" if top <= 6 else "mid" if top <= 10 else "high") + fine

    @property
    def chart(self) -> Chart:
        rows = [(f"{at:.10g}", count) for at, count in self.stacks]
        chart = Chart(self.title, self.x, self._y, (self.x.label, "Students"), rows)
        if chart.y.high > MAX_DOTS_HIGH:
            chart.bars(self.stacks, self.width * 0.85)
        else:
            for at, count in self.stacks:
                for level in range(count - (at == self.mine)):
                    chart.dot(at, level + 0.5)
        if self.mine is not None:
            mark_as_mine(chart, self.mine, dict(self.stacks)[self.mine] - 0.5)
        for (at, label), style in zip(self.marks, ("theory", "even"), strict=False):
            chart.line([(at, 0), (at, chart.y.high)], style, label)
        return chart


@dataclass(frozen=True)
class Scatter(Figure):
    """A dot for each spot, which is larger if more students share it."""

    macro = "plot"

    title: str
    spots: tuple[tuple[Point, int], ...]
    x: Axis
    y: Axis
    mine: Point | None
    lines: tuple[tuple[Point, Point, str], ...]  # each with its ends and a label

    @property
    def _most(self) -> int:
        return max((count for _, count in self.spots), default=1)

    @property
    def style(self) -> str:
        return "scatter crowded" if self._most > DOT_SIZES else "scatter"

    @property
    def chart(self) -> Chart:
        rows = [(f"{across:g}", f"{up:g}", count) for (across, up), count in self.spots]
        chart = Chart(self.title, self.x, self.y, (self.x.label, self.y.label, "Students"), rows)
        for (start, end, label), style in zip(self.lines, ("theory", "even"), strict=False):
            chart.line([start, end], style, label)
        most = max(self._most, DOT_SIZES)
        for (across, up), count in self.spots:
            chart.dot(across, up, f"size-{math.ceil(DOT_SIZES * count / most)}")
        if self.mine:
            mark_as_mine(chart, *self.mine)
        return chart


class Bar(NamedTuple):
    label: str
    size: int
    share: float
    is_mine: bool = False
    is_right: bool = False


@dataclass(frozen=True)
class Bars(Figure):
    macro = "bars"

    bars: tuple[Bar, ...]


@dataclass(frozen=True)
class Quotes(Figure):
    """Texts that students wrote."""

    macro = "quotes"

    texts: tuple[str, ...]


@dataclass(frozen=True)
class Statements(Figure):
    """An argument in a few large lines."""

    macro = "statements"

    lines: tuple[str, ...]
    dice: tuple[Throw, ...] = ()  # none, or a throw to picture beside each line


@dataclass(frozen=True)
class Sentence(Figure):
    macro = "sentence"

    text: str


class Measured(NamedTuple):
    """A table's cell, with a bar of its size."""

    text: str
    share: float


@dataclass(frozen=True)
class NumberTable(Figure):
    """The first cell of each row is its heading. About seven rows fit."""

    macro = "table"

    headers: tuple[str, ...]
    rows: tuple[tuple[object, ...], ...]


@dataclass(frozen=True)
class SideBySide(Figure):
    """Two figures under their headings. On a phone, one is below the other."""

    macro = "pair"

    figures: tuple[tuple[str, Figure], ...]


def chance(share: Number) -> str:
    """Write a chance as a percentage that never rounds to impossible, or to certain.

    >>> chance(0.25), chance(0.0001), chance(0.9999), chance(1)
    ('25.0%', 'under 0.1%', 'over 99.9%', '100.0%')
    """
    if 0 < share < 0.001:
        return "under 0.1%"
    return "over 99.9%" if 0.999 < share < 1 else percent(share)


def scale(label: str, low: int, high: int, unit: str = "", margin: float = 0) -> Axis:
    """Make an axis from `low` to `high`. A `margin` keeps dots at either end inside the plot."""
    step = round_step(high - low, 5)
    ticks = [(at, f"{at:,}{unit}") for at in range(-(-low // step) * step, high + 1, step)]
    return Axis(label, low - margin, high + margin, ticks)


def mark_as_mine(chart: Chart, x: float, y: float) -> None:
    chart.dot(x, y, "mine")
    chart.bars([], style="mine", label="You")  # for the legend


def dot_plot(
    title: str,
    values: Mapping[int, float],
    x: Axis,
    me: int | None = None,
    width: float = 1,
    marks: Sequence[tuple[float, str]] = (),
    height: int = MIN_PLOT_HEIGHT,
) -> DotPlot:
    """Stack the values at the nearest multiple of `width`. Each of `marks` is a labelled line."""
    stacks = stacked(values, width)
    mine = _nearest(values[me], width) if me is not None and me in values else None
    height = max([height, *stacks.values()])
    return DotPlot(title, tuple(sorted(stacks.items())), x, mine, width, tuple(marks), height)


def dot_plots(
    groups: Mapping[str, Mapping[int, float]],
    x: Axis,
    me: int | None,
    width: float = 1,
    marks: Sequence[tuple[float, str]] = (),
) -> SideBySide:
    """Plot two groups of values, by their headings, on the same scales."""
    stacks = (count for values in groups.values() for count in stacked(values, width).values())
    height = max([MIN_PLOT_HEIGHT, *stacks])
    return SideBySide(
        tuple(
            (heading, dot_plot(heading, values, x, me, width, marks, height))
            for heading, values in groups.items()
        )
    )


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
    me: int | None,
    *lines: tuple[Point, Point, str],
) -> Scatter:
    spots = tuple(sorted(Counter(points.values()).items()))
    return Scatter(title, spots, x, y, None if me is None else points.get(me), lines)


def choice_bars(
    options: Mapping[str, str],
    answers: Mapping[int, str],
    me: int | None = None,
    right: str | None = None,
) -> Bars:
    counts, mine = Counter(answers.values()), None if me is None else answers.get(me)
    total = max(len(answers), 1)
    return Bars(
        tuple(
            Bar(label, counts[value], counts[value] / total, value == mine, value == right)
            for value, label in options.items()
        )
    )


def share_bars(counts: Mapping[str, int]) -> Bars:
    total = sum(counts.values())
    return Bars(tuple(Bar(label, count, count / total) for label, count in counts.items()))


def table(headers: Sequence[str], rows: Sequence[Sequence[object]]) -> NumberTable:
    return NumberTable(tuple(headers), tuple(map(tuple, rows)))
