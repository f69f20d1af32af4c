"""The `dice` check: every way in which the program's dice can land."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import prod
from numbers import Real
from typing import Any

from webapp.grading.checker import chances
from webapp.grading.checker.craps.steering import Steering
from webapp.grading.checker.findings import Advised, Finding, Passed, Unknown, failed
from webapp.grading.checker.harness import Driver
from webapp.grading.checker.no_dice import why_no_dice
from webapp.grading.checker.questions import scripted
from webapp.grading.checker.runs import Drew, End, ProgramRun, brief
from webapp.grading.checker.seeded_random import SeededRandom
from webapp.grading.checker.tracing import FRACTIONS
from webapp.text import listed

MOST_CASES = 4_000
TOLERANCE = 0.002  # for weights that are written as rounded decimals


class CaseDriver(Driver):
    """Makes chosen draws of a call land in a given way. The others land on their first option."""

    def __init__(self, picks: dict[int, int]) -> None:
        super().__init__(scripted([""] * 4))
        self.picks = picks
        self.draws: list[Drew] = []

    def draw(self, drew: Drew) -> Any:
        self.draws.append(drew)
        return cases(drew)[self.picks.get(len(self.draws) - 1, 0) % len(cases(drew))]


def cases(drew: Drew) -> Any:
    return drew.options or FRACTIONS


def every_case(
    call: Callable[[CaseDriver], ProgramRun],
    matter: list[int],
    picks: dict[int, int],
    chance: Fraction,
) -> Iterator[tuple[CaseDriver, Fraction]]:
    case = CaseDriver(picks)
    call(case)
    place = next((each for each in matter if each not in picks and each < len(case.draws)), None)
    if place is None:
        yield case, chance
        return
    drew = case.draws[place]
    for pick, share in chances.chances_of(range(len(cases(drew))), drew.weights).items():
        yield from every_case(call, matter, {**picks, place: pick}, chance * share)


def draws_that_matter(call: Callable[[CaseDriver], ProgramRun], draws: list[Drew]) -> list[int]:
    """Return the indexes of the draws that affect the result. Some are only for show."""
    if len(draws) <= 2:
        return list(range(len(draws)))
    rng, matter = SeededRandom(1), set()
    for _ in range(3):
        picks = {place: int(rng.fraction() * 60) for place in range(len(draws))}
        usual = brief(call(CaseDriver(picks)).value)
        for place, drew in enumerate(draws[:200]):
            nudge = max(1, len(cases(drew)) // 3)
            if brief(call(CaseDriver({**picks, place: picks[place] + nudge})).value) != usual:
                matter.add(place)
    return sorted(matter)


def judge(steering: Steering) -> Finding:
    """Judge the dice, and have `roll_dice` stood in for if its own cannot be steered."""
    harness = steering.harness
    function = harness.load().get(steering.roll)
    call = partial(harness.record, function) if callable(function) else None
    first = CaseDriver({})
    if not call or (call(first).end != End.FINISHED and not first.run.went_wrong):
        return judge_throws(steering)
    if first.run.went_wrong and steering.works:
        return judge_throws(steering)  # it needs the rest of its program
    finding = judge_function(steering.roll, call, first)
    is_pair = isinstance(first.run.value, tuple | list)
    steering.stub_roll = not is_pair and not (steering.works and first.draws)
    if steering.stub_roll and isinstance(finding, Unknown):
        steering.guess = f"It took {steering.roll} to give the total of both dice."
    definition = harness.program.function(steering.roll)
    return replace(finding, line=definition.lineno) if definition else finding


def judge_function(
    name: str, call: Callable[[CaseDriver], ProgramRun], first: CaseDriver
) -> Finding:
    """Judge the dice function by calling it alone, in every way that its draws can land."""
    run = first.run
    if run.went_wrong:
        return failed(f"Call {name}", run.problem, run)
    if not first.draws:
        if len({brief(call(CaseDriver({})).value) for _ in range(200)}) > 1:
            return Unknown(f"{name} gets its dice in a way that the checker cannot control.")
        return failed("", f"{name} throws no dice, and always returns {brief(run.value)}.", run)
    matter = draws_that_matter(call, first.draws)
    if prod(len(cases(first.draws[place])) for place in matter) > MOST_CASES:
        return Unknown(f"{name} can throw its dice in too many ways to try them all.")

    totals: dict[Any, Fraction] = defaultdict(Fraction)
    for case, chance in every_case(call, matter, {}, Fraction(1)):
        value = case.run.value
        scene = f"Dice {listed([brief(each.value) for each in case.draws[-3:]])}"
        if case.run.went_wrong:
            return failed(scene, case.run.problem, case.run)
        if not isinstance(value, Real):
            bug = f"{name} should return the sum as a number, but it returned {brief(value)}."
            return failed(scene, bug, case.run)
        if len(case.draws) != len(first.draws):
            return Unknown(f"{name} does not always throw the same number of dice.")
        totals[value] += chance
    if bug := unfairness(name, totals):
        return failed("", bug, None)
    if isinstance(run.value, float):
        return Advised(f"{name} gives the sum of two fair dice as a float. An int would be better.")
    return Passed(f"{name} returns the sum of two fair dice, in every way that they can land.")


def unfairness(name: str, totals: dict[Any, Fraction]) -> str:
    """Say how the chances of these totals differ from those of two dice, or return ""."""
    fair, low, high = chances.TWO_DICE, min(totals), max(totals)
    if totals == chances.ONE_DIE:
        return f"{name} gives one die, from 1 to 6. It should give the sum of two."
    if totals.keys() == {2 * face for face in chances.ONE_DIE}:
        return f"{name} counts one die twice, so it never gives an odd total. Throw two dice."
    if low == high:
        return f"{name} always gives {low:g}."
    if totals.keys() != fair.keys():
        return f"{name} gives totals from {low:g} to {high:g}, but two dice give each of 2 to 12."
    if any(abs(totals[each] - fair[each]) > TOLERANCE for each in fair):
        return (
            f"{name} gives totals {chances.describe(totals)}: a 7 has chance {totals[7]} and a 2 "
            f"has {totals[2]}. With fair dice they have 1/6 and 1/36. Throw each die by itself."
        )
    return ""


def judge_throws(steering: Steering) -> Finding:
    """Judge the dice as they were traced in a game, for a program with no function to call."""
    for throw in steering.throws:
        bug, count = chances.unfairness(throw), chances.count(throw)
        if bug or count != 2:
            bug = bug or f"A throw should be two dice, not {chances.HOW_MANY.get(count, count)}."
            return failed("", bug, None, throw[0].drew.line)
    if steering.throws:
        return Passed("Each throw in a game is the sum of two fair dice.")
    return why_no_dice(steering.harness, steering.prober, steering.runs)
