"""The `dice` check: every way in which the program's dice can land."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from numbers import Real
from typing import Any

from webapp.grading.checker import faces
from webapp.grading.checker.craps.driver import Returned, Setup, Threw
from webapp.grading.checker.craps.explorer import SMALL, CrapsExplorer, ScriptedBet
from webapp.grading.checker.harness import Driver
from webapp.grading.checker.runs import Asked, Drew, End, ProgramRun, brief
from webapp.grading.checker.seeded_random import SeededRandom
from webapp.grading.checker.verdicts import Finding, advice, failed, passed, unknown
from webapp.text import listed

MOST_CASES = 4_000
FAIR = "two fair dice"


class CaseDriver(Driver):
    """Makes chosen draws of a call land in a given way. The others land on their first option."""

    def __init__(self, picks: dict[int, int]) -> None:
        self.picks = picks
        self.draws: list[Drew] = []

    def answer(self, asked: Asked) -> str | None:
        return "" if len(self.run.questions) < 5 else None

    def draw(self, drew: Drew) -> Any:
        self.draws.append(drew)
        return cases(drew)[self.picks.get(len(self.draws) - 1, 0) % len(cases(drew))]


def cases(drew: Drew) -> Any:
    return drew.options or faces.FRACTIONS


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
    for pick, share in faces.chances_of(range(len(cases(drew))), drew.weights).items():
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


def judge_function(setup: Setup, name: str) -> Finding | None:
    """Judge the dice function by calling it alone. Return None if it cannot be called alone."""
    harness = setup.harness
    function = harness.load().get(name)
    if not callable(function):
        return None
    call = partial(harness.record, function)
    first = CaseDriver({})
    run = call(first)
    if run.end != End.FINISHED:
        if harness.skipped or not run.went_wrong:
            return None
        return failed(f"{name} {run.trouble}.", run)
    if not first.draws:
        if len({brief(call(CaseDriver({})).value) for _ in range(200)}) > 1:
            return unknown(f"{name} gets its dice in a way that the checker cannot control.")
        return failed(f"{name} throws no dice when it is called: it returned {brief(run.value)}.")
    matter = draws_that_matter(call, first.draws)
    if any(faces.bars_doubles(first.draws[place].options) for place in matter):
        return failed(f"{name} {faces.NO_DOUBLES}. Throw each die by itself.")
    count = 1
    for place in matter:
        count *= len(cases(first.draws[place]))
    if count > MOST_CASES:
        return unknown(f"{name} can throw its dice in too many ways to try them all.")

    chances: Counter[Any] = Counter()
    floats = False
    for case, chance in every_case(call, matter, {}, Fraction(1)):
        value = case.run.value
        dice = f"With {listed([brief(each.value) for each in case.draws[-3:]] or ['no dice'])}"
        if case.run.went_wrong:
            return failed(f"{dice} thrown, {name} {case.run.trouble}.", case.run)
        if not isinstance(value, Real):
            kind = ", which is text" if isinstance(value, str) else ""
            return failed(
                f"{dice} thrown, {name} should return their sum as a number, but it returned "
                f"{brief(value)}{kind}.",
                case.run,
            )
        if len(case.draws) != len(first.draws):
            return unknown(f"{name} does not always throw the same number of dice.")
        floats |= isinstance(value, float)
        chances[value] += chance  # type: ignore[assignment]
    if fault := unfairness({total: Fraction(chance) for total, chance in chances.items()}):
        return failed(f"{name} {fault}")
    if floats:
        return advice(f"{name} gives the sum of {FAIR}, but as a float. An int would be better.")
    return passed(f"{name} returns the sum of {FAIR}, in every way that they can land.")


def unfairness(chances: dict[Any, Fraction]) -> str:
    """Say how these chances differ from those of two dice, or return "" if they do not."""
    fair = faces.TWO_DICE
    if chances.keys() == fair.keys() and all(abs(chances[n] - fair[n]) < 0.002 for n in fair):
        return ""
    if chances == faces.ONE_DIE:
        return "gives one die, from 1 to 6. It should give the sum of two."
    if chances.keys() == {2 * face for face in faces.ONE_DIE}:
        return "counts one die twice, so it never gives an odd total. Throw two dice."
    if chances.keys() != fair.keys():
        low, high = min(chances), max(chances)
        if (low, high) != (2, 12):
            return f"gives totals from {low:g} to {high:g}, but two dice give 2 to 12."
        return "does not give exactly the totals 2 to 12, as two dice do."
    return (
        f"gives totals {faces.describe(chances)}: a 7 has chance {chances[7]} and a 2 has "
        f"{chances[2]}. With {FAIR} they have 1/6 and 1/36. Throw each die by itself."
    )


def find_roll(explorer: CrapsExplorer) -> str:
    """The function, whatever its name, that is called once for each throw and returns its total."""
    totals = (5, 9, 3, 7)
    run = explorer.play(ScriptedBet([SMALL], totals), stop_after=explorer.setup.game).run
    calls: dict[str, list[bool]] = {}
    for end, event in enumerate(run.events):
        if isinstance(event, Returned):
            inside = run.events[event.start : end]
            thrown = [each.total for each in inside if isinstance(each, Threw)]
            total = event.value if type(event.value) is int else None
            calls.setdefault(event.name, []).append(thrown == [total])
    return next((name for name, fits in calls.items() if len(fits) > 1 and all(fits)), "")


def judge_draws(explorer: CrapsExplorer, games_are_right: bool) -> Finding:
    """Judge the dice as they are drawn in a game, for a program with no function to call."""
    run = explorer.play(ScriptedBet([SMALL], (5, 9, 7))).run
    draws = [each for each in run.events if isinstance(each, Drew) and faces.is_die(each)]
    for drew in draws:
        if drew.options and faces.is_numeric(drew) and drew.site not in explorer.setup.idle:
            if faces.bars_doubles(drew.options):
                line = drew.site[0][0]
                return failed(f"Line {line} {faces.NO_DOUBLES}. Throw each die by itself.")
            chances = faces.chances_of(drew.options, drew.weights)
            from_zero = chances == faces.chances_of(range(6))
            if chances not in (faces.ONE_DIE, faces.TWO_DICE) and not from_zero:
                what = "throw" if faces.is_whole_throw(drew) else "die"
                return failed(
                    f"The {what} on line {drew.site[0][0]} is drawn {faces.describe(chances)}. "
                    "Throw two dice, each from 1 to 6."
                )
    if draws and games_are_right:
        return passed(f"Each throw in a game is the sum of {FAIR}.")
    return unknown("There is no roll_dice that can be called alone, to see what it throws.")
