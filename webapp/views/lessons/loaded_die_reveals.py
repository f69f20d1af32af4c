"""The loaded-die lesson's slides from the reveal on: the class's mistakes, and the test's power."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from statistics import median

from markupsafe import Markup

from webapp.analysis.loaded_die_odds import rates
from webapp.chart import Chart, from_zero
from webapp.engine.loaded_die import (
    DICE,
    FAIR,
    LOADED,
    Die,
)
from webapp.play.loaded_die import die_dealt, face_counts
from webapp.text import percent, plural
from webapp.views.lessons import plots
from webapp.views.lessons.loaded_die_slides import (
    BY_EYE,
    FIGURES,
    FIRST,
    NO_DIE,
    SECOND,
    Round,
    chi_squares,
    too_few_throws,
)
from webapp.views.lessons.questions import Choice
from webapp.views.lessons.results import Results, same_for_everyone
from webapp.views.lessons.steps import Slide
from webapp.views.shared.templating import macro

CHARTED_THROWS = (10, 30, 60, 90, 120, 150, 180)

MEANING = Choice(
    {
        "fair": "It is fair: the test has proved it",
        "almost-surely-fair": "It is almost certainly fair",
        "unsure": "It could well be either: we need more throws",
    },
    right="unsure",
)

OUTCOMES = {
    (FAIR, FAIR.name): "cleared",
    (FAIR, LOADED.name): "false alarm",
    (LOADED, FAIR.name): "missed",
    (LOADED, LOADED.name): "caught",
}
Tally = Counter[tuple[Die | None, str]]


@same_for_everyone
def _tally(results: Results, round: Round, key: str) -> Tally:
    """How many finished dice of each kind got each verdict."""
    verdicts, dice = results.answers(key), results.finished(round.task)
    return Counter((die_dealt(dice[seat]), verdicts[seat]) for seat in dice if seat in verdicts)


def _dealt(tally: Tally, die: Die) -> int:
    return sum(tally[die, called.name] for called in DICE)


@dataclass(frozen=True)
class Box:
    count: int
    outcome: str
    is_mistake: bool
    is_mine: bool


@dataclass(frozen=True)
class Row:
    die: str
    boxes: list[Box]
    accused: str  # the share of ours that we called loaded
    exact: str  # the chance that the test does so


def _two_by_two(
    results: Results, round: Round, key: str, exact: Mapping[Die, Fraction] | None = None
) -> Markup:
    tally, rows = _tally(results, round, key), []
    is_counted = results.me in results.finished(round.task)
    mine = (die_dealt(results.my_counts(round.task)), results.my_answer(key))
    for die in DICE:
        boxes = []
        for called in DICE:
            case = (die, called.name)
            outcome = OUTCOMES[case]
            if (die, called) == (FAIR, LOADED) and tally[case] != 1:
                outcome += "s"
            boxes.append(Box(tally[case], outcome, called != die, is_counted and case == mine))
        dealt = _dealt(tally, die)
        accused = percent(tally[die, LOADED.name] / dealt, 0) if dealt else ""
        rows.append(Row(die.name, boxes, accused, percent(exact[die]) if exact else ""))
    return macro(FIGURES, "two_by_two", rows=rows)


def _score(tally: Tally) -> str:
    if not tally:
        return "nobody both finished and gave a verdict."
    loaded = _dealt(tally, LOADED)
    alarms = plural(tally[FAIR, LOADED.name], "false alarm")
    if not loaded:
        return f"no loaded die was judged, and we raised {alarms}."
    return f"we caught {tally[LOADED, LOADED.name]:,} of {loaded:,} loaded, with {alarms}."


def _my_truth(results: Results, round: Round, key: str) -> str:
    die, verdict = die_dealt(results.my_counts(round.task)), results.my_answer(key)
    if not die:
        return NO_DIE
    if too_few := too_few_throws(face_counts(results.my_counts(round.task)), round):
        return f"Your die was {die.name}. {too_few}"
    if not verdict:
        return f"Your die was {die.name}. You gave no verdict."
    return f"Your die was {die.name}. You called it {verdict}: {OUTCOMES[die, verdict]}."


def _left_out(results: Results, key: str, tally: Tally) -> list[str]:
    count = len(results.answers(key)) - tally.total()
    return [f"Not counted: {plural(count, 'verdict')} without all the throws."] if count else []


def reveal_by_eye(results: Results) -> Slide:
    tally = _tally(results, FIRST, BY_EYE)
    return Slide(
        f"By eye, {_score(tally)}",
        _two_by_two(results, FIRST, BY_EYE),
        [
            "There are two ways to be wrong: a false alarm, and a miss.",
            *_left_out(results, BY_EYE, tally),
        ],
        _my_truth(results, FIRST, BY_EYE),
    )


@same_for_everyone
def _against_the_test(results: Results, round: Round) -> int:
    verdicts = results.answers(round.verdict)
    return sum(
        (verdicts[seat] == LOADED.name) != is_loaded
        for seat, (_, is_loaded) in chi_squares(results, round).items()
        if seat in verdicts
    )


def reveal_by_test(round: Round, results: Results) -> Slide:
    tally, exact = _tally(results, round, round.verdict), rates(round.throws)
    asides = _left_out(results, round.verdict, tally)
    if overruled := _against_the_test(results, round):
        asides.append(f"{plural(overruled, 'verdict')} did not follow the test.")
    power = f"The test's power is its chance of catching a loaded die: {percent(exact.power)}."
    return Slide(
        f"With {round.throws} throws, {_score(tally)}",
        _two_by_two(results, round, round.verdict, {FAIR: exact.false_alarm, LOADED: exact.power}),
        [power, " ".join(asides)] if asides else [power],
        _my_truth(results, round, round.verdict),
    )


def power_guesses(results: Results) -> Slide:
    guesses, mine = results.numbers("power"), results.my_answer("power")
    across = plots.scale("Loaded dice caught, to the nearest 5%", 0, 100, "%", margin=2.5)
    marks = [(float(100 * rates(FIRST.throws).power), f"With {FIRST.throws} throws")]
    point = "Nobody made a prediction."
    if guesses:
        point = (
            f"Our median prediction for {SECOND.throws} throws: {median(guesses.values()):.3g}%."
        )
    figure = plots.dot_plot("Our predictions", guesses, across, results.me, 5, marks)
    return Slide(point, figure, mine=f"You predicted {mine}%." if mine else "You gave no answer.")


def power_grows(results: Results) -> Slide:
    exact = {throws: rates(throws) for throws in CHARTED_THROWS}
    rows = [(throws, percent(it.power), percent(it.false_alarm)) for throws, it in exact.items()]
    x = from_zero("Throws", CHARTED_THROWS[-1], fit=True, steps=9)
    y = plots.scale("Called loaded", 0, 100, "%")
    chart = Chart("The test's exact rates", x, y, ("Throws", "Power", "False alarms"), rows)
    chart.line([(n, 100 * it.false_alarm) for n, it in exact.items()], "even", "Fair dice")
    chart.line([(n, 100 * it.power) for n, it in exact.items()], "theory", "Loaded dice")
    for round in (FIRST, SECOND):
        tally = _tally(results, round, round.verdict)
        if loaded := _dealt(tally, LOADED):
            chart.dot(round.throws, 100 * tally[LOADED, LOADED.name] / loaded, "size-3")
    few, many = (percent(exact[round.throws].power, 0) for round in (FIRST, SECOND))
    remark = f"False alarms stay near {percent(exact[SECOND.throws].false_alarm, 0)}."
    guess = results.my_answer("power")
    return Slide(
        f"From {FIRST.throws} throws to {SECOND.throws}, the power grows from {few} to {many}.",
        plots.drawn(chart, "scatter"),
        [f"{remark} Dots: the loaded dice that we caught." if chart.dots else remark],
        f"You predicted {guess}% for {SECOND.throws} throws." if guess else "",
    )


def loaded_though_passed(round: Round) -> Fraction:
    """The chance that a die which passes the test is loaded. The two dice start equally likely."""
    exact = rates(round.throws)
    return (1 - exact.power) / (1 - exact.power + 1 - exact.false_alarm)


def what_passing_means(results: Results) -> Slide:
    mine = results.my_answer("meaning")
    few, many = (percent(loaded_though_passed(round), 0) for round in (FIRST, SECOND))
    return Slide(
        "Not caught is not the same as fair.",
        plots.choice_bars(MEANING.options, results.answers("meaning"), results.me, MEANING.right),
        [
            f"When half of all dice are loaded, {few} of those that pass after {FIRST.throws} "
            f"throws are still loaded. After {SECOND.throws} throws, {many} are."
        ],
        f"You chose “{MEANING.in_words(mine)}”." if mine else "You gave no answer.",
    )
