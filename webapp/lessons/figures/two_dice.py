"""Slides about two dice: the 36 throws, the class's taps on them, and its tallies of totals."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

from webapp.chart import Axis, Chart, from_zero
from webapp.engine.dice import TOTALS, Throw
from webapp.lessons.figures.shapes import NO_ANSWER, NOBODY_ANSWERED, Figure, Plot, Slide
from webapp.lessons.named import TALLY, Named
from webapp.lessons.results import ClassResults, Participant, same_for_everyone
from webapp.lessons.steps import Ask
from webapp.lessons.widgets.tally import CHANCES, TYPED, DiceTally, tally_in
from webapp.lessons.widgets.throw_grid import THROWS, throws_in, ways_to_throw
from webapp.text import listed, percent, plural

SIMULATED_THROWS = 50_000
LIKELIEST = max(TOTALS, key=CHANCES.__getitem__)
_TOTALS_AXIS = Axis(
    "Total of the two dice", TOTALS[0] - 0.5, TOTALS[-1] + 0.5, [(at, str(at)) for at in TOTALS]
)


class ThrowCell(NamedTuple):
    throw: Throw
    number: int  # of taps, or the throw's total
    shade: int = 0
    is_right: bool = False
    is_mine: bool = False


@dataclass(frozen=True)
class ThrowGrid(Figure):
    macro = "throw_grid"
    SHADES = 4  # dice.css has a class for each

    cells: tuple[ThrowCell, ...]
    unit: str  # what a cell's number is, for a screen reader


@dataclass(frozen=True)
class WaysByTotal(Figure):
    """The 36 throws, in a stack for each total."""

    macro = "ways_by_total"

    stacks: tuple[tuple[int, tuple[Throw, ...]], ...]


@dataclass(frozen=True)
class OwnTally(Figure):
    macro = "own_tally"

    counts: tuple[tuple[int, int], ...]
    throws: tuple[Throw, ...]


TOTALS_GRID = ThrowGrid(tuple(ThrowCell(throw, sum(throw)) for throw in THROWS), "Total")


def totals_grid(_: Participant) -> Figure:
    return TOTALS_GRID


def own_tally(answer: str) -> Figure:
    tally = tally_in(answer)
    return OwnTally(tuple(zip(TOTALS, tally.counts, strict=True)), tally.throws)


@same_for_everyone
def _taps(results: ClassResults, step: Ask) -> tuple[Counter[Throw], int]:
    """Count the taps on each throw, and the students who tapped just the right ones."""
    answers = Counter(results.answers(step).values())
    taps: Counter[Throw] = Counter()
    for answer, students in answers.items():
        taps.update(dict.fromkeys(throws_in(answer), students))
    return taps, answers[step.question.right or ""]


def tapped(results: ClassResults, step: Ask) -> Slide:
    (taps, all_right), students = _taps(results, step), len(results.answers(step))
    right, mine = (throws_in(it or "") for it in (step.question.right, results.my_answer(step)))
    cells = tuple(
        ThrowCell(
            throw,
            taps[throw],
            -(-ThrowGrid.SHADES * taps[throw] // max(students, 1)),
            throw in right,
            throw in mine,
        )
        for throw in THROWS
    )
    summary = "The numbers count our taps."
    if right:
        summary += f" {all_right:,} of {students:,} tapped just the ✓ throws."
    return Slide(
        summary if students else NOBODY_ANSWERED,
        ThrowGrid(cells, "Taps"),
        mine=_my_taps(mine, right),
    )


def _my_taps(mine: frozenset[Throw], right: frozenset[Throw]) -> str:
    if not mine:
        return NO_ANSWER
    if not right:
        return f"You tapped {plural(len(mine), 'throw')}. Yours have a frame."
    if mine == right:
        return "You tapped just the right throws."
    return (
        f"You found {len(mine & right)} of the {len(right)}, and tapped "
        f"{plural(len(mine - right), 'other')}. Yours have a frame."
    )


@same_for_everyone
def _tallies(results: ClassResults, step: Ask) -> list[DiceTally]:
    return list(map(tally_in, [*results.answers(step).values(), *results.on_paper(step)]))


def _pooled(tallies: Sequence[DiceTally]) -> dict[int, int]:
    return {total: sum(each.counts[at] for each in tallies) for at, total in enumerate(TOTALS)}


def _winners(counts: Mapping[int, int]) -> list[int]:
    return [total for total, count in counts.items() if count == max(counts.values())]


@same_for_everyone
def _class_totals(results: ClassResults, step: Ask) -> Slide:
    tallies = _tallies(results, step)
    counts = _pooled(tallies)
    throws, winners = sum(counts.values()), _winners(counts)
    y = from_zero("Throws", max(5, *counts.values()))
    chart = Chart("Our totals", _TOTALS_AXIS, y, ("Total", "Throws"), list(counts.items()))
    chart.bars(counts.items())
    if not throws:
        return Slide("Nobody has sent a tally.", Plot(chart))
    most, typed = counts[winners[0]], sum(sum(it.counts) for it in tallies if it.source == TYPED)
    point = f"{listed(winners)} tied for first: {most:,} each in {throws:,} throws."
    if len(winners) == 1:
        share = percent(most / throws, 0)
        point = f"{winners[0]} came up most: {most:,} of {throws:,} throws, or {share}."
    sources = f"Typed in from real dice: {typed:,}. Thrown on phones: {throws - typed:,}."
    return Slide(point, Plot(chart), [sources])


def pooled_totals(results: ClassResults, step: Ask) -> Slide:
    made, mine = _class_totals(results, step), "You sent no tally."
    if answer := results.my_answer(step):
        counts = _pooled([tally_in(answer)])
        mine = f"In your {sum(counts.values())} throws, {listed(_winners(counts))} came up most."
    return Slide(made.point, made.figure, made.remarks, mine)


@same_for_everyone
def ways(_: ClassResults) -> Slide:
    most = len(ways_to_throw(LIKELIEST))
    return Slide(
        f"{LIKELIEST} has the most ways to happen: {most} of the {len(THROWS)}.",
        WaysByTotal(tuple((total, tuple(ways_to_throw(total))) for total in TOTALS)),
    )


@lru_cache(maxsize=16)
def _simulated_totals(seed: int) -> dict[int, int]:
    counts = Counter(map(sum, Random(seed).choices(THROWS, k=SIMULATED_THROWS)))
    return {total: counts[total] for total in TOTALS}


def _shares(counts: Mapping[int, int]) -> dict[int, float]:
    return {total: count / max(sum(counts.values()), 1) for total, count in counts.items()}


def _largest_gap(shares: Mapping[int, float]) -> float:
    return max(abs(share - float(CHANCES[total])) for total, share in shares.items())


@same_for_everyone
def simulated(results: ClassResults, step: Ask) -> Slide:
    counts = _pooled(_tallies(results, step))
    throws, ours, theirs = (
        sum(counts.values()),
        _shares(counts),
        _shares(_simulated_totals(results.run)),
    )
    rows = [(at, percent(ours[at]), percent(theirs[at]), percent(CHANCES[at])) for at in TOTALS]
    y = from_zero("Share of throws", 100 * max(*ours.values(), *theirs.values()), "%")
    headers = ("Total", "Ours", "Computer", "Exact")
    chart = Chart("Our throws and the computer's", _TOTALS_AXIS, y, headers, rows)
    for shares, shift, style, label in (
        (theirs, 0.2, "simulated", "Computer (right)"),
        (ours, -0.2, "data", "Ours (left)"),
    ):
        chart.bars([(at + shift, 100 * share) for at, share in shares.items()], 0.38, style, label)
    chart.notches([(at, 100 * chance) for at, chance in CHANCES.items()], "Exact chance")
    point = f"The computer's {SIMULATED_THROWS:,} throws come close to the exact chances."
    if throws and _largest_gap(theirs) < _largest_gap(ours):
        point = f"{SIMULATED_THROWS:,} throws come closer to the exact chances than our {throws:,}."
    return Slide(point, Plot(chart))


SLIDES: dict[str, Named[Slide]] = {
    "totals-pooled": Named(pooled_totals, TALLY),
    "totals-ways": Named(ways),
    "totals-simulated": Named(simulated, TALLY),
}
FIGURES: dict[str, Named[Figure]] = {"every-throw": Named(totals_grid)}
