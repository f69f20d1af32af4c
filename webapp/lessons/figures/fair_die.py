"""Slides on which a class piles up the chi-squares of fair dice, and draws its own lines."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

from webapp.analysis.chi_square_lines import chance_of_reaching
from webapp.chart import Chart, from_zero
from webapp.engine.loaded_die import FAIR, LOADED
from webapp.lessons import numbers
from webapp.lessons.figures import shapes
from webapp.lessons.figures.shapes import Measured, Plot, Slide
from webapp.lessons.named import ANY_NUMBER, FAIR_DIE, Named
from webapp.lessons.results import ClassResults, same_for_everyone
from webapp.lessons.steps import Ask
from webapp.lessons.widgets.fair_die import FairDieQuestion, chi_squares_in
from webapp.text import number

BAR_WIDTH, LAST_BAR = 2, 20
EXAMPLE_LINES = (5, 10, 15)  # for a class that drew none


@same_for_everyone
def _pile(results: ClassResults, step: Ask) -> Slide:
    values = [each for answer in results.answers(step).values() for each in chi_squares_in(answer)]
    bars = Counter(min(int(value // BAR_WIDTH) * BAR_WIDTH, LAST_BAR) for value in values)
    starts = range(0, LAST_BAR + 1, BAR_WIDTH)
    rows = [
        (f"{at} to under {at + BAR_WIDTH}" if at < LAST_BAR else f"{at} or more", bars[at])
        for at in starts
    ]
    ticks = [(at, f"{at}+" if at == LAST_BAR else str(at)) for at in starts]
    x = replace(shapes.scale("Chi-square of a fair die", 0, LAST_BAR + BAR_WIDTH), ticks=ticks)
    y = from_zero("Sets of throws", max([5, *bars.values()]))
    chart = Chart("Our fair dice", x, y, ("Chi-square", "Sets of throws"), rows)
    chart.bars([(at + BAR_WIDTH / 2, count) for at, count in bars.items()], 0.94 * BAR_WIDTH)
    if not values:
        return Slide("Nobody has thrown the fair die.", Plot(chart))
    low, high = number(min(values), 1), number(max(values), 1)
    return Slide(f"Our fair dice gave chi-squares from {low} to {high}.", Plot(chart))


def pile(results: ClassResults, step: Ask) -> Slide:
    answer = results.my_answer(step)
    mine = f"You got {step.question.in_words(answer)}." if answer else ""
    return replace(_pile(results, step), mine=mine)


def _costs(line: Fraction, step: Ask) -> tuple[Fraction, Fraction]:
    """Return a line's exact rates of false alarms and of misses."""
    assert isinstance(step.question, FairDieQuestion), "the lesson's file was checked"
    fair, loaded = (chance_of_reaching(line, die, step.question.throws) for die in (FAIR, LOADED))
    return fair, 1 - loaded


@same_for_everyone
def _table_of_costs(results: ClassResults, thrown: Ask, placed: Ask) -> Slide:
    drawn = sorted(results.answers(placed).values(), key=float)
    lines = (
        [drawn[0], drawn[len(drawn) // 2], drawn[-1]] if drawn else list(map(str, EXAMPLE_LINES))
    )
    rows = [
        (
            numbers.shown(line),
            *(Measured(shapes.chance(it), float(it)) for it in _costs(line, thrown)),
        )
        for line in dict.fromkeys(map(Fraction, lines))
    ]
    remark = "These rows are our lowest, middle and highest lines."
    if len(rows) < len(lines):
        remark = "These rows are our lowest line and our highest."
    if len(rows) == 1:
        remark = "This is the only line that we drew."
    return Slide(
        "A low line accuses fair dice. A high line misses loaded dice.",
        shapes.table(("Line", "Fair dice accused", "Loaded dice missed"), rows),
        [remark if drawn else "Nobody drew a line, so these are examples."],
    )


def line_costs(results: ClassResults, thrown: Ask, placed: Ask) -> Slide:
    mine = "You drew no line."
    if line := results.my_answer(placed):
        alarms, misses = map(shapes.chance, _costs(Fraction(line), thrown))
        mine = (
            f"Your line at {line} accuses {alarms} of fair dice, "
            f"and misses {misses} of loaded dice."
        )
    return replace(_table_of_costs(results, thrown, placed), mine=mine)


SLIDES: dict[str, Named[Slide]] = {
    "die-fair-pile": Named(pile, FAIR_DIE),
    "die-line-costs": Named(line_costs, FAIR_DIE, ANY_NUMBER),
}
