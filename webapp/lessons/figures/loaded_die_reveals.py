"""Slides that reveal the mystery dice: the class's mistakes, and the test's power."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from statistics import median
from typing import NamedTuple

from webapp.analysis.loaded_die_odds import rates
from webapp.chart import Chart, from_zero
from webapp.engine.loaded_die import DICE, FAIR, LOADED, Die
from webapp.lessons.figures import shapes
from webapp.lessons.figures.loaded_die import NO_DIE, VERDICT, chi_squares, too_few_throws
from webapp.lessons.figures.shapes import Figure, Plot, Slide
from webapp.lessons.named import DIE_TASK, PERCENTAGE, Named, Need
from webapp.lessons.results import ClassResults, same_for_everyone
from webapp.lessons.steps import Ask, Play
from webapp.play.loaded_die import die_dealt, face_counts
from webapp.text import percent, plural

CHARTED_THROWS = (10, 30, 60, 90, 120, 150, 180)

OUTCOMES = {
    (FAIR, FAIR.name): "cleared",
    (FAIR, LOADED.name): "false alarm",
    (LOADED, FAIR.name): "missed",
    (LOADED, LOADED.name): "caught",
}
VerdictCounts = Counter[tuple[Die | None, str]]


class VerdictBox(NamedTuple):
    dice: int
    outcome: str
    is_mistake: bool
    is_mine: bool


class VerdictRow(NamedTuple):
    die: str
    boxes: tuple[VerdictBox, ...]
    accused: str  # the share of ours that we called loaded
    exact: str  # the chance that the test does so


@dataclass(frozen=True)
class VerdictTable(Figure):
    """Each kind of die against each verdict."""

    macro = "verdicts"

    rows: tuple[VerdictRow, ...]


@same_for_everyone
def _counted(results: ClassResults, task: Play, verdict: Ask) -> VerdictCounts:
    """Count the finished dice of each kind that got each verdict."""
    verdicts, dice = results.answers(verdict), results.finished(task)
    return Counter((die_dealt(dice[seat]), verdicts[seat]) for seat in dice if seat in verdicts)


def _dealt(counts: VerdictCounts, die: Die) -> int:
    return sum(counts[die, called.name] for called in DICE)


def _verdict_table(
    results: ClassResults, task: Play, verdict: Ask, exact: Mapping[Die, Fraction] | None = None
) -> VerdictTable:
    counts, rows = _counted(results, task, verdict), []
    is_counted = results.me in results.finished(task)
    mine = (die_dealt(results.my_counts(task)), results.my_answer(verdict))
    for die in DICE:
        boxes = []
        for called in DICE:
            case = (die, called.name)
            is_plural = case == (FAIR, LOADED.name) and counts[case] != 1
            outcome = "false alarms" if is_plural else OUTCOMES[case]
            is_mine = is_counted and case == mine
            boxes.append(VerdictBox(counts[case], outcome, called != die, is_mine))
        dealt = _dealt(counts, die)
        accused = percent(counts[die, LOADED.name] / dealt, 0) if dealt else ""
        chance = percent(exact[die]) if exact else ""
        rows.append(VerdictRow(die.name, tuple(boxes), accused, chance))
    return VerdictTable(tuple(rows))


def _how_we_did(counts: VerdictCounts) -> str:
    loaded, caught = _dealt(counts, LOADED), counts[LOADED, LOADED.name]
    alarms = plural(counts[FAIR, LOADED.name], "false alarm")
    if not counts:
        return "Nobody both finished and gave a verdict."
    if not loaded:
        return f"We had no loaded die to catch, and we raised {alarms}."
    return f"We caught {caught:,} of {plural(loaded, 'loaded die', 'loaded dice')}, with {alarms}."


def _my_truth(results: ClassResults, task: Play, verdict: Ask) -> str:
    die, called = die_dealt(results.my_counts(task)), results.my_answer(verdict)
    if not die:
        return NO_DIE
    if too_few := too_few_throws(face_counts(results.my_counts(task)), task):
        return f"Your die was {die.name}. {too_few}"
    if not called:
        return f"Your die was {die.name}. You gave no verdict."
    return f"Your die was {die.name}. You called it {called}: {OUTCOMES[die, called]}."


def _left_out(results: ClassResults, verdict: Ask, counts: VerdictCounts) -> list[str]:
    count = len(results.answers(verdict)) - counts.total()
    return [f"Not counted: {plural(count, 'verdict')} without all the throws."] if count else []


def truth_by_eye(results: ClassResults, task: Play, verdict: Ask) -> Slide:
    counts = _counted(results, task, verdict)
    return Slide(
        _how_we_did(counts),
        _verdict_table(results, task, verdict),
        [
            "These are our verdicts by eye. There are two ways to be wrong.",
            *_left_out(results, verdict, counts),
        ],
        _my_truth(results, task, verdict),
    )


@same_for_everyone
def _verdicts_against_the_test(results: ClassResults, task: Play, verdict: Ask) -> int:
    verdicts = results.answers(verdict)
    return sum(
        (verdicts[seat] == LOADED.name) != is_loaded
        for seat, (_, is_loaded) in chi_squares(results, task).items()
        if seat in verdicts
    )


def truth_by_test(results: ClassResults, task: Play, verdict: Ask) -> Slide:
    counts, exact = _counted(results, task, verdict), rates(task.target)
    asides = _left_out(results, verdict, counts)
    if overruled := _verdicts_against_the_test(results, task, verdict):
        asides.append(f"{plural(overruled, 'verdict')} did not follow the test.")
    power = f"With {task.target} throws, the test catches {percent(exact.power)} of loaded dice."
    return Slide(
        _how_we_did(counts),
        _verdict_table(results, task, verdict, {FAIR: exact.false_alarm, LOADED: exact.power}),
        [power, " ".join(asides)] if asides else [power],
        _my_truth(results, task, verdict),
    )


def power_predictions(results: ClassResults, task: Play, prediction: Ask) -> Slide:
    guesses, mine = results.numbers(prediction), results.my_answer(prediction)
    across = shapes.scale("Loaded dice caught, to the nearest 5%", 0, 100, "%", margin=2.5)
    marks = [(float(100 * rates(task.target).power), f"With {task.target} throws")]
    point = "Nobody made a prediction."
    if guesses:
        point = f"Our median prediction is {median(guesses.values()):.3g}%."
    figure = shapes.dot_plot("Our predictions", guesses, across, results.me, 5, marks)
    return Slide(point, figure, mine=f"You predicted {mine}%." if mine else "You gave no answer.")


@same_for_everyone
def _power_chart(results: ClassResults, *rounds: tuple[Play, Ask]) -> Plot:
    charted = sorted({*CHARTED_THROWS, *(task.target for task, _ in rounds)})
    exact = {throws: rates(throws) for throws in charted}
    rows = [(throws, percent(it.power), percent(it.false_alarm)) for throws, it in exact.items()]
    x = from_zero("Throws", charted[-1], fit=True, steps=9)
    y = shapes.scale("Called loaded", 0, 100, "%")
    chart = Chart("The test's exact rates", x, y, ("Throws", "Power", "False alarms"), rows)
    chart.line([(n, 100 * it.false_alarm) for n, it in exact.items()], "even", "Fair dice")
    chart.line([(n, 100 * it.power) for n, it in exact.items()], "theory", "Loaded dice")
    for task, verdict in rounds:
        counts = _counted(results, task, verdict)
        if loaded := _dealt(counts, LOADED):
            chart.dot(task.target, 100 * counts[LOADED, LOADED.name] / loaded, "size-3")
    return Plot(chart, "scatter")


def power_curve(
    results: ClassResults, few: Play, first: Ask, many: Play, second: Ask, prediction: Ask
) -> Slide:
    plot, guess = _power_chart(results, (few, first), (many, second)), results.my_answer(prediction)
    low, high = (percent(rates(task.target).power, 0) for task in (few, many))
    remark = f"False alarms stay near {percent(rates(many.target).false_alarm, 0)}."
    return Slide(
        f"{few.target} throws catch {low} of loaded dice. {many.target} throws catch {high}.",
        plot,
        [f"{remark} Dots: the loaded dice that we caught." if plot.chart.dots else remark],
        f"You predicted {guess}% for {many.target} throws." if guess else "",
    )


_SECOND_IS_LONGER = Need(
    "more throws in the second task than in the first",
    lambda few, _, many, *__: few.target < many.target,
)

SLIDES: dict[str, Named[Slide]] = {
    "die-truth-by-eye": Named(truth_by_eye, DIE_TASK, VERDICT),
    "die-truth-by-test": Named(truth_by_test, DIE_TASK, VERDICT),
    "die-power-predictions": Named(power_predictions, DIE_TASK, PERCENTAGE),
    "die-power-curve": Named(
        power_curve, DIE_TASK, VERDICT, DIE_TASK, VERDICT, PERCENTAGE, together=_SECOND_IS_LONGER
    ),
}
