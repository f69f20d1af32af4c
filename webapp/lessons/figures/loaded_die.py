"""Slides about the mystery die before the reveal. None of them looks at which die was dealt."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from math import ceil, comb
from statistics import median

from webapp.analysis import chi_square_lines
from webapp.analysis.loaded_die_odds import MAX_THROWS, rates
from webapp.chart import Axis
from webapp.engine.dice import FACES
from webapp.engine.loaded_die import (
    CRITICAL_VALUE,
    DICE,
    FAIR,
    HEAVY_FACE,
    LOADED,
    Counts,
    Die,
    chi_square,
    expected_count,
    is_called_loaded,
    surprises,
)
from webapp.lessons.figures import shapes
from webapp.lessons.figures.shapes import Figure, NumberTable, Sentence, Slide
from webapp.lessons.named import ANY_NUMBER, DIE_TASK, Named, Need, choice_among
from webapp.lessons.questions import NumberQuestion
from webapp.lessons.results import ClassResults, Participant, same_for_everyone
from webapp.lessons.steps import Ask, LessonStep, Play
from webapp.play.loaded_die import face_counts
from webapp.text import number, percent, plural, signed

CUTOFF = number(CRITICAL_VALUE, 2)
EXAMPLE = (3, 6, 4, 5, 3, 9)  # made-up counts, in which the sixes look suspicious and yet pass
MAX_CHARTED, STACK_WIDTH = 40, 2  # of chi-square
NO_DIE = "You threw no die in this round."


@dataclass(frozen=True)
class DieCounts(Figure):
    """How often each face of a student's own die came up."""

    macro = "die_counts"

    counts: tuple[int, ...]
    line: str


@dataclass(frozen=True)
class WorkedExample(Figure):
    macro = "worked_example"

    table: NumberTable
    total: str


def chance_of_sixes(die: Die, at_least: int, throws: int) -> Fraction:
    """Return the exact chance of so many sixes or more."""
    tickets, sixes = len(die.tickets), die.tickets.count(HEAVY_FACE)
    ways = (
        comb(throws, n) * sixes**n * (tickets - sixes) ** (throws - n)
        for n in range(at_least, throws + 1)
    )
    return Fraction(sum(ways), tickets**throws)


def loaded_among_passes(throws: int) -> Fraction:
    """Return the chance that a die which passes is loaded, when both start equally likely."""
    exact = rates(throws)
    return (1 - exact.power) / (1 - exact.power + 1 - exact.false_alarm)


def too_few_throws(counts: Counts, task: Play) -> str:
    """Say why a die is not counted. Empty if it was thrown as often as the task asks."""
    if sum(counts) >= task.target:
        return ""
    return (
        f"You made {sum(counts)} of the {task.target} throws. The test's line needs them all, "
        "so your die is not counted in the class's results."
    )


def my_counts(who: Participant, task: Play, with_test: bool = False) -> Figure:
    counts = face_counts(who.counts(task))
    if not any(counts):
        return Sentence(f"{NO_DIE} Help a neighbour with theirs.")
    line = f"Your chi-square is {number(chi_square(counts), 2)}." if with_test else ""
    return DieCounts(tuple(counts), too_few_throws(counts, task) or line)


def two_kinds(_: ClassResults) -> Slide:
    rows = [
        (die.name.capitalize(), percent(die.chance(HEAVY_FACE)), percent(die.chance(FACES[0])))
        for die in DICE
    ]
    return Slide(
        "A secret coin toss gives you a fair die or a loaded one.",
        shapes.table(("Die", "A six", "Each other face"), rows),
        ["They look alike. Can you tell which is yours?"],
    )


@same_for_everyone
def _finished_counts(results: ClassResults, task: Play) -> dict[int, Counts]:
    return {seat: face_counts(each) for seat, each in results.finished(task).items()}


@lru_cache(maxsize=10_000)  # a projector tests the whole class's dice every few seconds
def _tested(*counts: int) -> tuple[float, bool]:
    return float(chi_square(counts)), is_called_loaded(counts)


@same_for_everyone
def chi_squares(results: ClassResults, task: Play) -> dict[int, tuple[float, bool]]:
    """Return each finished die's chi-square, and whether the test calls it loaded."""
    return {seat: _tested(*counts) for seat, counts in _finished_counts(results, task).items()}


@same_for_everyone
def _sixes(results: ClassResults, task: Play) -> dict[int, int]:
    six = FACES.index(HEAVY_FACE)
    return {seat: counts[six] for seat, counts in _finished_counts(results, task).items()}


def _how_often(at_least: float, throws: int) -> str:
    sixes = ceil(at_least)
    often = shapes.chance(chance_of_sixes(FAIR, sixes, throws))
    return f"A fair die gives {sixes} or more sixes {often} of the time."


def _sixes_axis(sixes: Mapping[int, float], throws: int) -> Axis:
    top = ceil(max([throws // 2, *sixes.values()]))
    return shapes.scale(f"Sixes in {throws} throws", 0, top, margin=0.5)


def _sixes_plot(title: str, sixes: Mapping[int, float], me: int | None, throws: int) -> Figure:
    marks = [(float(expected_count(throws)), "A fair die's average")]
    return shapes.dot_plot(title, sixes, _sixes_axis(sixes, throws), me, marks=marks)


def suspicions(results: ClassResults, step: Ask) -> Slide:
    assert isinstance(step.question, NumberQuestion), "the lesson's file was checked"
    lines, mine, throws = results.numbers(step), results.my_answer(step), int(step.question.high)
    figure = _sixes_plot("Where we grow suspicious", lines, results.me, throws)
    if not lines:
        return Slide("Nobody has drawn a line.", figure, mine="You gave no answer.")
    middle = median(lines.values())
    return Slide(
        f"Our median answer is {middle:g}.",
        figure,
        [_how_often(middle, throws)],
        f"You said {mine}. {_how_often(float(mine), throws)}" if mine else "You gave no answer.",
    )


def sixes_so_far(results: ClassResults, task: Play) -> Slide:
    figure = _sixes_plot("Each student's sixes", _sixes(results, task), results.me, task.target)
    return Slide("Which of these dice are loaded?", figure)


def verdicts_by_eye(results: ClassResults, task: Play, verdict: Ask) -> Slide:
    sixes, verdicts = _sixes(results, task), results.answers(verdict)
    fair, loaded = (
        {seat: count for seat, count in sixes.items() if verdicts.get(seat) == die.name}
        for die in (FAIR, LOADED)
    )
    point = "Nobody has both finished and given a verdict."
    if judged := len(fair) + len(loaded):
        point = f"By eye, we call {len(loaded):,} of {plural(judged, 'die', 'dice')} loaded."
    remark = "Would everyone judge the same throws in the same way?"
    if set(fair.values()) & set(loaded.values()):
        remark = "The same number of sixes got different verdicts. We need a rule."
    groups, mine = {"Called fair": fair, "Called loaded": loaded}, results.my_answer(verdict)
    return Slide(
        point,
        shapes.dot_plots(groups, _sixes_axis(sixes, task.target), results.me),
        [remark],
        f"You called your die {mine}." if mine else "You gave no verdict.",
    )


def worked_example(_: ClassResults) -> Slide:
    expected = expected_count(sum(EXAMPLE))
    gaps = [count - expected for count in EXAMPLE]
    rows = [
        ("Count", *EXAMPLE),
        (f"Gap from {expected}", *(signed(gap, 0) for gap in gaps)),
        ("Squared", *(gap**2 for gap in gaps)),
    ]
    squares = sum(surprises(EXAMPLE)) * expected
    figure = WorkedExample(
        shapes.table(("Face", *map(str, FACES)), rows),
        total=f"{squares} ÷ {expected} = {number(chi_square(EXAMPLE), 1)}",
    )
    remark = f"Add the squares, and divide by a fair die's average count, {expected}."
    return Slide("Chi-square measures how uneven the counts are.", figure, [remark])


@same_for_everyone
def _charted(results: ClassResults, task: Play) -> dict[int, float]:
    # Rounding must not carry a die that passed across the line.
    last_passing = CRITICAL_VALUE // STACK_WIDTH * STACK_WIDTH
    return {
        seat: min(value, MAX_CHARTED if is_loaded else last_passing)
        for seat, (value, is_loaded) in chi_squares(results, task).items()
    }


def _chi_square_plot(results: ClassResults, task: Play) -> Figure:
    values = _charted(results, task)
    top = MAX_CHARTED if max(values.values(), default=0) > MAX_CHARTED // 2 else MAX_CHARTED // 2
    label = f"Chi-square, to the nearest {STACK_WIDTH}"
    if MAX_CHARTED in values.values():
        label += f" ({top} means {top} or more)"
    across = shapes.scale(label, 0, top, margin=1)
    marks = [(float(CRITICAL_VALUE), f"The line, at {CUTOFF}")]
    return shapes.dot_plot("Each die's chi-square", values, across, results.me, STACK_WIDTH, marks)


@same_for_everyone
def _past_the_line(results: ClassResults, task: Play) -> str:
    dice = [is_loaded for _, is_loaded in chi_squares(results, task).values()]
    if not dice:
        return f"Nobody has made all {task.target} throws."
    return f"Past the line: {sum(dice):,} of {plural(len(dice), 'die', 'dice')}."


def the_line(results: ClassResults, task: Play, working: Ask) -> Slide:
    counts, worked_out = face_counts(results.my_counts(task)), results.my_answer(working)
    mine = f"Your chi-square is {number(chi_square(counts), 2)}." if any(counts) else NO_DIE
    if any(counts) and (too_few := too_few_throws(counts, task)):
        mine = too_few
    elif any(counts) and worked_out:
        is_close = abs(Fraction(worked_out) - chi_square(counts)) < Fraction(1, 10)
        mine += " You worked it out right." if is_close else f" You made it {worked_out}."
    if sum(counts) == task.target <= chi_square_lines.MAX_THROWS:
        p_value = chi_square_lines.chance_of_reaching(chi_square(counts), FAIR, task.target)
        mine += f" A fair die reaches that {shapes.chance(p_value)} of the time: your p-value."
    return Slide(
        f"The usual test calls a die loaded at {CUTOFF} or more.",
        _chi_square_plot(results, task),
        [
            f"A fair die gets that far only {percent(rates(task.target).false_alarm)} of the "
            f"time. {_past_the_line(results, task)}"
        ],
        mine,
    )


def chi_squares_so_far(results: ClassResults, task: Play) -> Slide:
    return Slide(_past_the_line(results, task), _chi_square_plot(results, task))


def _asks_for_sixes(step: LessonStep) -> bool:
    asked = step.question if isinstance(step, Ask) else None
    if not (isinstance(asked, NumberQuestion) and asked.whole):
        return False
    return asked.low == 0 and len(FACES) <= asked.high <= MAX_THROWS


VERDICT = choice_among([die.name for die in DICE])
_SIXES = Need("a whole number from 0 to the number of throws", _asks_for_sixes)

SLIDES: dict[str, Named[Slide]] = {
    "die-two-kinds": Named(two_kinds),
    "die-suspicions": Named(suspicions, _SIXES),
    "die-sixes": Named(sixes_so_far, DIE_TASK),
    "die-verdicts": Named(verdicts_by_eye, DIE_TASK, VERDICT),
    "die-worked-example": Named(worked_example),
    "die-line": Named(the_line, DIE_TASK, ANY_NUMBER),
    "die-chi-squares": Named(chi_squares_so_far, DIE_TASK),
}
FIGURES: dict[str, Named[Figure]] = {
    "die-counts": Named(my_counts, DIE_TASK),
    "die-chi-square": Named(partial(my_counts, with_test=True), DIE_TASK),
}
