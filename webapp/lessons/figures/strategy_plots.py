"""The contest's plots, tables and grids."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from webapp.analysis.best_play import LETTERS
from webapp.analysis.contest import grid
from webapp.analysis.contest.entry import ContestEntry
from webapp.chart import Axis, around, round_step
from webapp.engine.game import Action
from webapp.engine.vingt_et_un import HouseRules
from webapp.lessons.figures import shapes
from webapp.lessons.figures.shapes import Figure
from webapp.lessons.figures.standings import Standings
from webapp.lessons.results import LARGE_CLASS, ClassResults
from webapp.text import signed

LISTED = 5  # students in a table of leaders
SPOTS_ACROSS = 15  # in a large class's scatter plot, so that a phone's page stays small
SHADES = 4  # contest.css has a class for each

_PLACE_OF = {square: at for at, square in enumerate(grid.SQUARES)}


@dataclass(frozen=True)
class StrategyGrid(Figure):
    macro = "strategy_grid"

    title: str
    cells: tuple[tuple[str, str], ...]  # a style and a text for each of grid.SQUARES
    lines: tuple[str, ...]

    def cell(self, square: grid.Square) -> tuple[str, str]:
        return self.cells[_PLACE_OF[square]]


@dataclass(frozen=True)
class Leaders(Figure):
    macro = "leaders"

    plot: Figure
    headers: tuple[str, ...]
    rows: tuple[tuple[str, object, tuple[object, ...]], ...]  # a name, a place and its figures


def _axis(label: str, scores: Iterable[float]) -> Axis:
    """Make an axis for the scores. It takes in 0, where a player and the house are level."""
    scores = [0, *scores]
    axis = around(label, math.floor(min(scores)) - 1, math.ceil(max(scores)) + 1, steps=4)
    return replace(axis, ticks=[(at, signed(at, 0)) for at, _ in axis.ticks])


def score_plot(scores: Mapping[int, float], me: int | None) -> Figure:
    x = _axis("Score: wins minus losses", scores.values())
    return shapes.dot_plot("Scores on the deals", scores, x, me)


@dataclass(frozen=True)
class Comparison:
    """One labelled score against another, for the seats that have both."""

    x: Axis
    y: Axis
    points: Mapping[int, shapes.Point]

    def plot(self, diagonal: str, me: int | None) -> Figure:
        line = ((self.x.low, self.x.low), (self.x.high, self.x.high), diagonal)
        title = f"{self.y.label} against {self.x.label.lower()}"
        return shapes.scatter(title, self.points, self.x, self.y, me, line)


def against(
    across: tuple[str, Mapping[int, float]], up: tuple[str, Mapping[int, float]]
) -> Comparison:
    (x_label, xs), (y_label, ys) = across, up
    both = [seat for seat in xs if seat in ys]
    x = _axis(x_label, [*(xs[seat] for seat in both), *(ys[seat] for seat in both)])
    step = round_step(x.high - x.low, SPOTS_ACROSS) if len(both) > LARGE_CLASS else 0.1
    points = {seat: (round(xs[seat] / step) * step, round(ys[seat] / step) * step) for seat in both}
    if step >= 1:
        x = replace(x, label=f"{x_label} (dots are rounded to the nearest {step})")
    return Comparison(x, replace(x, label=y_label), points)


def with_leaders(
    results: ClassResults,
    plot: Figure,
    headers: Sequence[str],
    rows: Mapping[int, Sequence[object]],
) -> Figure:
    """On the projector, put a table beside the plot. Each row is a place and then its figures."""
    if results.viewer:
        return plot
    named = [(results.name_of(seat_id), row) for seat_id, row in rows.items()]
    listed = tuple((name, place, tuple(rest)) for name, (place, *rest) in named if name)
    return Leaders(plot, tuple(headers), listed)


def mistakes_grid(contest: Standings, me: int | None) -> StrategyGrid:
    counts, mine = contest.wrong_on, set(contest.mistakes.get(me or 0, ()))
    entries = len(contest.entries)
    cells = tuple(
        (
            f"shade-{math.ceil(SHADES * counts[square] / entries)}" + " mine" * (square in mine),
            str(counts[square] or ""),
        )
        for square in grid.SQUARES
    )
    lines = (f"{habit}: {count:,} of {entries:,}" for habit, count in contest.habits.most_common(3))
    return StrategyGrid("Entries that differ", cells, tuple(lines))


def best_play_grid(rules: HouseRules, lines: Sequence[str]) -> StrategyGrid:
    best = grid.best_moves(rules)
    moves = (best[square] or "either" for square in grid.SQUARES)
    return StrategyGrid("Best play", tuple((move, LETTERS[move]) for move in moves), tuple(lines))


def entry_grid(code: str) -> StrategyGrid:
    entry = ContestEntry.from_code(code)
    rolling = set(grid.rolling_squares(entry))
    moves = (Action.ROLL if square in rolling else Action.STAY for square in grid.SQUARES)
    lines = ["R is roll, and S is stay."]
    if not grid.fits_the_grid(entry):
        lines.append("Your code is finer than the grid, so each square shows its usual move.")
    return StrategyGrid("Your strategy", tuple((it, LETTERS[it]) for it in moves), tuple(lines))
