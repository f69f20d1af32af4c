"""The loaded-die lesson's slides before the reveal. None of them looks at which die was dealt."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import ceil, comb
from statistics import median

from markupsafe import Markup

from webapp.analysis.loaded_die_odds import rates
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
from webapp.play.loaded_die import face_counts
from webapp.text import number, percent, signed
from webapp.views.lessons import plots
from webapp.views.lessons.results import Results, same_for_everyone
from webapp.views.lessons.steps import Slide, Student
from webapp.views.playing.loaded_die import columns
from webapp.views.shared.templating import macro


@dataclass(frozen=True)
class Round:
    task: str  # the key of its Play step
    verdict: str  # the key of the Ask step that takes the test's verdict
    throws: int


FIRST = Round("first-throws", "first-verdict", 30)
SECOND = Round("second-throws", "second-verdict", 120)
BY_EYE = "eye-verdict"

FIGURES = "lessons/loaded_die.html"

CUTOFF = number(CRITICAL_VALUE, 2)
EXAMPLE = (3, 6, 4, 5, 3, 9)  # made-up counts, in which the sixes look suspicious and yet pass
MAX_CHARTED, STACK_WIDTH = 40, 2  # of chi-square
NO_DIE = "You threw no die in this round."


def too_few_throws(counts: Counts, round: Round) -> str:
    """Empty if the die was thrown as often as the round asks."""
    if sum(counts) >= round.throws:
        return ""
    return (
        f"You made {sum(counts)} of the {round.throws} throws. The test's line needs them all, "
        "so your die is not counted in the class's results."
    )


def _evidence(student: Student, round: Round, with_test: bool) -> str:
    work = student.work.get(round.task)
    counts = face_counts(work.counts) if work else []
    if not any(counts):
        return f"{NO_DIE} Help a neighbour with theirs."
    line = f"Your chi-square is {number(chi_square(counts), 2)}." if with_test else ""
    drawn = columns(counts, sum(counts))
    return macro(FIGURES, "evidence", columns=drawn, line=too_few_throws(counts, round) or line)


def my_counts(student: Student) -> str:
    return _evidence(student, FIRST, with_test=False)


def my_test(round: Round, student: Student) -> str:
    return _evidence(student, round, with_test=True)


def mystery(_: Results) -> Slide:
    rows = [
        (die.name.capitalize(), percent(die.chance(HEAVY_FACE)), percent(die.chance(FACES[0])))
        for die in DICE
    ]
    return Slide(
        "A secret coin toss gives you a fair die or a loaded one.",
        plots.table(("Die", "A six", "Each other face"), rows),
        ["They look alike. Can you tell which is yours?"],
    )


@same_for_everyone
def finished_counts(results: Results, round: Round) -> dict[int, Counts]:
    return {seat: face_counts(each) for seat, each in results.finished(round.task).items()}


@lru_cache(maxsize=10_000)  # a projector tests the whole class's dice every few seconds
def _tested(*counts: int) -> tuple[float, bool]:
    return float(chi_square(counts)), is_called_loaded(counts)


@same_for_everyone
def chi_squares(results: Results, round: Round) -> dict[int, tuple[float, bool]]:
    """Each finished die's chi-square, and whether the test calls it loaded."""
    return {seat: _tested(*counts) for seat, counts in finished_counts(results, round).items()}


@same_for_everyone
def _sixes(results: Results) -> dict[int, int]:
    six = FACES.index(HEAVY_FACE)
    return {seat: counts[six] for seat, counts in finished_counts(results, FIRST).items()}


@lru_cache(maxsize=128)
def chance_of_sixes(die: Die, at_least: int) -> Fraction:
    """In the first round's throws."""
    six, throws = die.chance(HEAVY_FACE), FIRST.throws
    ways = range(at_least, throws + 1)
    return sum((comb(throws, n) * six**n * (1 - six) ** (throws - n) for n in ways), Fraction(0))


def _how_often(at_least: float) -> str:
    sixes = ceil(at_least)
    chance = chance_of_sixes(FAIR, sixes)
    often = percent(chance) if chance >= Fraction(1, 1000) else "under 0.1%"
    if sixes and chance > Fraction(999, 1000):
        often = "over 99.9%"
    return f"A fair die gives {sixes} or more sixes {often} of the time."


def _sixes_plot(title: str, sixes: Mapping[int, float], me: int | None, top: int) -> Markup:
    across = plots.scale(f"Sixes in {FIRST.throws} throws", 0, top, margin=0.5)
    marks = [(float(expected_count(FIRST.throws)), "A fair die's average")]
    return plots.dot_plot(title, sixes, across, me, marks=marks)


def _room_for(sixes: Mapping[int, float]) -> int:
    return ceil(max([FIRST.throws // 2, *sixes.values()]))


def suspicions(results: Results) -> Slide:
    lines, mine = results.numbers("suspicion"), results.my_answer("suspicion")
    figure = _sixes_plot("Where we grow suspicious", lines, results.me, _room_for(lines))
    if not lines:
        return Slide("Nobody has drawn a line.", figure, mine="You gave no answer.")
    middle = median(lines.values())
    return Slide(
        f"Our median answer is {middle:g}.",
        figure,
        [_how_often(middle)],
        f"You said {mine}. {_how_often(float(mine))}" if mine else "You gave no answer.",
    )


def sixes_so_far(results: Results) -> Slide:
    sixes = _sixes(results)
    figure = _sixes_plot("Each student's sixes", sixes, results.me, _room_for(sixes))
    return Slide("Which of these dice are loaded?", figure)


def verdicts_by_eye(results: Results) -> Slide:
    sixes = _sixes(results)
    verdicts, mine = results.answers(BY_EYE), results.my_answer(BY_EYE)
    groups = {
        die: {seat: count for seat, count in sixes.items() if verdicts.get(seat) == die.name}
        for die in DICE
    }
    tallest = max([5, *(n for each in groups.values() for n in Counter(each.values()).values())])
    across = plots.scale(f"Sixes in {FIRST.throws} throws", 0, _room_for(sixes), margin=0.5)
    figures = {
        f"Called {die.name}": plots.dot_plot(
            f"Called {die.name}", group, across, results.me, at_least=tallest
        )
        for die, group in groups.items()
    }
    judged = sum(map(len, groups.values()))
    point = f"By eye, we accuse {len(groups[LOADED]):,} of {_dice(judged)}."
    remark = "Would everyone judge the same throws in the same way?"
    if set(groups[FAIR].values()) & set(groups[LOADED].values()):
        remark = "The same number of sixes got different verdicts. We need a rule."
    return Slide(
        point if judged else "Nobody has both finished and given a verdict.",
        plots.side_by_side(figures),
        [remark],
        f"You called your die {mine}." if mine else "You gave no verdict.",
    )


def _dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count:,} dice"


def how_to_measure(_: Results) -> Slide:
    expected = expected_count(sum(EXAMPLE))
    gaps = [count - expected for count in EXAMPLE]
    rows = [
        ("Count", *EXAMPLE),
        (f"Gap from {expected}", *(signed(gap, 0) for gap in gaps)),
        ("Squared", *(gap**2 for gap in gaps)),
    ]
    squares = sum(surprises(EXAMPLE)) * expected
    figure = macro(
        FIGURES,
        "worked_example",
        table=plots.table(("Face", *map(str, FACES)), rows),
        total=f"{squares} ÷ {expected} = {number(chi_square(EXAMPLE), 1)}",
    )
    remark = f"Add the squares, and divide by a fair die's average count, {expected}."
    return Slide("Chi-square measures how uneven the counts are.", figure, [remark])


@same_for_everyone
def _charted(results: Results, round: Round) -> dict[int, float]:
    # Rounding must not carry a die that passed across the line.
    last_passing = CRITICAL_VALUE // STACK_WIDTH * STACK_WIDTH
    return {
        seat: min(value, MAX_CHARTED if is_loaded else last_passing)
        for seat, (value, is_loaded) in chi_squares(results, round).items()
    }


def _chi_square_plot(results: Results, round: Round) -> Markup:
    values = _charted(results, round)
    top = MAX_CHARTED if max(values.values(), default=0) > MAX_CHARTED // 2 else MAX_CHARTED // 2
    label = f"Chi-square ({top} means {top} or more)" if top in values.values() else "Chi-square"
    across = plots.scale(label, 0, top, margin=1)
    marks = [(float(CRITICAL_VALUE), f"The line, at {CUTOFF}")]
    return plots.dot_plot("Each die's chi-square", values, across, results.me, STACK_WIDTH, marks)


@same_for_everyone
def _past_the_line(results: Results, round: Round) -> str:
    dice = [is_loaded for _, is_loaded in chi_squares(results, round).values()]
    if not dice:
        return f"Nobody has made all {round.throws} throws."
    return f"Past the line: {sum(dice):,} of {_dice(len(dice))}."


def the_line(results: Results) -> Slide:
    counts, worked_out = face_counts(results.my_counts(FIRST.task)), results.my_answer("chi-square")
    mine = f"Your chi-square is {number(chi_square(counts), 2)}." if any(counts) else NO_DIE
    if any(counts) and (too_few := too_few_throws(counts, FIRST)):
        mine = too_few
    elif any(counts) and worked_out:
        is_close = abs(Fraction(worked_out) - chi_square(counts)) < Fraction(1, 10)
        mine += " You worked it out right." if is_close else f" You made it {worked_out}."
    return Slide(
        f"The test: call a die loaded at {CUTOFF} or more.",
        _chi_square_plot(results, FIRST),
        [
            f"A fair die gets that far only {percent(rates(FIRST.throws).false_alarm)} of the "
            f"time. {_past_the_line(results, FIRST)}"
        ],
        mine,
    )


def chi_squares_so_far(results: Results) -> Slide:
    return Slide(_past_the_line(results, SECOND), _chi_square_plot(results, SECOND))
