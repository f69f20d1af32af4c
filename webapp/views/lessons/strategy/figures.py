"""The contest's plots, tables and grids."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from webapp.analysis.best_play import LETTERS
from webapp.analysis.contest import grid
from webapp.chart import Axis, around, round_step
from webapp.engine.vingt_et_un import HouseRules
from webapp.storage import seats
from webapp.text import signed
from webapp.views.lessons import plots
from webapp.views.lessons.results import LARGE_CLASS, Results
from webapp.views.lessons.strategy.painting import GRIDS
from webapp.views.lessons.strategy.standings import Standings
from webapp.views.shared.templating import macro

LISTED = 5  # students in a table of leaders
MAX_STACKS = 15
SPOTS_ACROSS = 15  # in a large class's scatter plot, so that a phone's page stays small
SHADES = 4  # contest.css has a class for each


def _axis(label: str, scores: Iterable[float]) -> Axis:
    """It always takes in 0, where a player and the house are level."""
    scores = [0, *scores]
    axis = around(label, math.floor(min(scores)) - 1, math.ceil(max(scores)) + 1, steps=4)
    return replace(axis, ticks=[(at, signed(at, 0)) for at, _ in axis.ticks])


def shares(counts: Mapping[str, int]) -> Markup:
    total = sum(counts.values())
    bars = [(label, count, count / total, False, False) for label, count in counts.items()]
    return macro(plots.FIGURES, "bars", rows=bars)


def score_plot(scores: Mapping[int, float], me: int | None) -> Markup:
    x = _axis("Score: wins minus losses", scores.values())
    width = round_step(x.high - x.low, MAX_STACKS)
    x = replace(x, low=x.low - width / 2, high=x.high + width / 2)
    return plots.dot_plot("Scores on the deals", scores, x, me, width)


@dataclass(frozen=True)
class Comparison:
    """One labelled score against another, for the seats that have both."""

    x: Axis
    y: Axis
    points: Mapping[int, plots.Point]

    def drawn(self, diagonal: str, me: int | None) -> Markup:
        line = ([(self.x.low, self.x.low), (self.x.high, self.x.high)], diagonal)
        title = f"{self.y.label} against {self.x.label.lower()}"
        return plots.scatter(title, self.points, self.x, self.y, me, [line])


def against(
    across: tuple[str, Mapping[int, float]], up: tuple[str, Mapping[int, float]]
) -> Comparison:
    (x_label, xs), (y_label, ys) = across, up
    both = [seat for seat in xs if seat in ys]
    x = _axis(x_label, [*(xs[seat] for seat in both), *(ys[seat] for seat in both)])
    step = round_step(x.high - x.low, SPOTS_ACROSS) if len(both) > LARGE_CLASS else 0.1
    points = {seat: (round(xs[seat] / step) * step, round(ys[seat] / step) * step) for seat in both}
    return Comparison(x, replace(x, label=y_label), points)


def with_leaders(
    results: Results, plot: Markup, headers: Sequence[str], rows: Mapping[int, Sequence[object]]
) -> Markup:
    """On the projector, put a table beside the plot. Each row is a place and then its figures."""
    if results.me is not None:
        return plot
    with results.database.reading() as connection:
        named = [(seats.by_id(connection, seat_id), row) for seat_id, row in rows.items()]
    listed = [(seat.name, place, rest) for seat, (place, *rest) in named if seat]
    return macro(GRIDS, "leaders", headers=headers, rows=listed, plot=plot)


def mistakes_map(contest: Standings, me: int | None) -> Markup:
    counts, mine = contest.wrong_on, set(contest.mistakes.get(me or 0, ()))
    entries = len(contest.entries)
    cells = {
        square: (
            f"shade-{math.ceil(SHADES * counts[square] / entries)}" + " mine" * (square in mine),
            counts[square] or "",
        )
        for square in grid.SQUARES
    }
    lines = [f"{habit}: {count:,} of {entries:,}" for habit, count in contest.habits.most_common(3)]
    return macro(GRIDS, "board", grid=grid, title="Entries that differ", cells=cells, lines=lines)


def best_play_map(rules: HouseRules, lines: Sequence[str]) -> Markup:
    verdicts = {square: move or "either" for square, move in grid.best_moves(rules).items()}
    cells = {square: (verdict, LETTERS[verdict]) for square, verdict in verdicts.items()}
    return macro(GRIDS, "board", grid=grid, title="Best play", cells=cells, lines=lines)
