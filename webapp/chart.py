"""A chart, as shapes on a grid of 100 by 100. `templates/shared/chart.html` draws it."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

Number = float | Fraction
Points = Iterable[tuple[Number, Number]]


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]] = field(hash=False)
    log: bool = False

    def at(self, value: Number) -> float:
        scale: Callable[[Number], float] = math.log if self.log else float
        return 100 * (scale(value) - scale(self.low)) / (scale(self.high) - scale(self.low))


def compact(value: float) -> str:
    for size, letter in ((10**12, "T"), (10**9, "B"), (10**6, "M")):
        if value >= size:
            return f"{value / size:g}{letter}"
    return f"{value / 1000:g}k" if value >= 10_000 else f"{value:g}"


def round_step(span: float, steps: int) -> int:
    """The smallest of 1, 2, 5, 10, 20... that covers the span in at most this many steps."""
    sizes = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    return int(next(size for size in sizes if size * steps >= span))


def from_zero(label: str, high: Number, unit: str = "", fit: bool = False, steps: int = 5) -> Axis:
    """An axis with round ticks. It ends on one, unless it must `fit` the data exactly."""
    top = max(float(high), 1)
    step = round_step(top, steps)
    top = top if fit else step * math.ceil(top / step)
    ticks = [(value, compact(value) + unit) for value in range(0, int(top) + 1, step)]
    return Axis(label, 0, top, ticks)


def around(label: str, low: int, high: int, steps: int = 3) -> Axis:
    """An axis with round ticks, from the one below the data to the one above it."""
    step = round_step(max(high - low, 1), steps)
    bottom = low // step * step
    top = max(-(-high // step) * step, bottom + step)
    # Short forms such as 1.2M would make neighbouring ticks read the same.
    words = compact if step * 1000 >= top else str
    return Axis(label, bottom, top, [(at, words(at)) for at in range(bottom, top + 1, step)])


def categories(label: str, names: Sequence[object]) -> Axis:
    return Axis(label, -0.5, len(names) - 0.5, [(at, str(name)) for at, name in enumerate(names)])


@dataclass(frozen=True)
class Shape:
    style: str  # CSS classes
    label: str  # for the legend, if it has a place there
    path: str


@dataclass
class Chart:
    title: str
    x: Axis
    y: Axis
    headers: Sequence[str]
    rows: Sequence[Sequence[object]]
    shapes: list[Shape] = field(default_factory=list)
    dots: list[tuple[float, float, str]] = field(default_factory=list)

    def _place(self, x: Number, y: Number) -> tuple[float, float]:
        return round(self.x.at(x), 2), round(100 - self.y.at(y), 2)

    def _add(self, style: str, label: str, strokes: Iterable[Points], end: str = "") -> None:
        paths = [" ".join("{:g},{:g}".format(*self._place(*at)) for at in each) for each in strokes]
        self.shapes.append(Shape(style, label, "".join(f"M{path}{end}" for path in paths if path)))

    def line(self, points: Points, style: str = "data", label: str = "") -> None:
        self._add(f"line {style}", label, [points])

    def level(self, y: Number, style: str, label: str) -> None:
        self.line([(self.x.low, y), (self.x.high, y)], style, label)

    def band(self, lows: Points, highs: Points, style: str, label: str) -> None:
        self._add(f"area {style}", label, [[*lows, *reversed(list(highs))]], "Z")

    def bars(
        self, points: Points, width: float = 0.8, style: str = "data", label: str = ""
    ) -> None:
        half = width / 2
        boxes = ([(x - half, 0), (x - half, y), (x + half, y), (x + half, 0)] for x, y in points)
        self._add(f"bar {style}", label, boxes, "Z")

    def notches(self, points: Points, label: str) -> None:
        self._add("line theory", label, ([(x - 0.46, y), (x + 0.46, y)] for x, y in points))

    def dot(self, x: Number, y: Number, style: str = "data") -> None:
        self.dots.append((*self._place(x, y), style))
