"""Giving a program its dice, and working out its running totals from what it did with them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from webapp.grading.checker import faces
from webapp.grading.checker.harness import Driver
from webapp.grading.checker.probing import Answers
from webapp.grading.checker.runs import Asked, Drew, ProgramRun
from webapp.grading.checker.vingt_et_un.tracing import (
    Added,
    Compared,
    Dice,
    Digits,
    DrawnDie,
    Traced,
    traced,
)

# For each draw in turn, how far up its options it lands, from 0 to 1.
DiceScript = Callable[[int], float]
Numbers = tuple[int, ...]  # which draws are in a sum
MOST_TOTALS = 12


def always(face: int) -> DiceScript:
    return lambda number: (face - 0.5) / 6


class TracingDriver(Driver):
    """Gives a run scripted dice, traced so that its totals can be followed."""

    def __init__(self, dice_script: DiceScript, answers: Answers, trace: bool = True) -> None:
        self.dice_script, self.answers, self.trace = dice_script, answers, trace
        self.draws = 0

    def answer(self, asked: Asked) -> str | None:
        return self.answers(asked)

    def draw(self, drew: Drew) -> Any:
        if not faces.is_die(drew):
            return super().draw(drew)
        options = drew.options or faces.FRACTIONS
        ordered = sorted(options) if faces.is_numeric(drew) else options
        value = ordered[int(self.dice_script(self.draws) * len(options))]
        self.draws += 1
        line = drew.site[0][0] if drew.site else 0
        die = DrawnDie(len(self.run.events), value, options, drew.weights, line)
        return traced(die, self.run.events) if self.trace else value

    def convert(self, change: Callable[[Any], Any], value: Any) -> Any:
        if isinstance(value, Digits) and change is int:
            return value.total
        if isinstance(value, Traced):
            if len(value.dice) == 1:
                return value.changed(change)
            if change is int:
                return value
        return change(value)


@dataclass(frozen=True)
class Gain:
    """Some dice joining a running total."""

    place: int  # among the run's events
    dice: Dice
    total: int


def numbers(dice: Dice) -> Numbers:
    return tuple(sorted([die.place for die in dice]))


def grows(new: Numbers, old: Numbers) -> bool:
    return len(new) > len(old) and set(new).issuperset(old)


class TotalsTracker:
    """Sorts a run's sums into running totals.

    A sum is one if it is compared with a number such as 17, or if it grows after a question.
    """

    def __init__(self) -> None:
        self.made: dict[Numbers, int] = {}  # where each sum was worked out
        self.histories: list[list[tuple[int, Dice]]] = []
        self.latest_sums: list[Numbers] = []  # the latest sum of each history
        self.entered: set[Numbers] = set()
        self.uncompared: dict[int, Dice] = {}  # a last throw may never be compared with anything
        self.openings: dict[Numbers, Dice] = {}  # first throws that are not yet known as totals
        self.asked = 0

    def add(self, place: int, event: Added) -> None:
        key = numbers(event.dice)
        # A first throw that was drawn early counts from when it is used.
        if key not in self.made or event.to_zero:
            self.made[key] = place
        if event.to_zero and len(key) > 1 and len(self.openings) < MOST_TOTALS:
            self.openings[key] = event.dice
        for opening, dice in self.openings.items():
            if self.made[opening] < self.asked and grows(key, opening):
                self.enter(place, dice)
        for side, latest in enumerate(self.latest_sums):
            if grows(key, latest):
                self.uncompared[side] = event.dice

    def enter(self, place: int, dice: Dice) -> None:
        key = numbers(dice)
        if key in self.entered or len(self.latest_sums) == MOST_TOTALS:
            return
        self.entered.add(key)
        if any(grows(latest, key) for latest in self.latest_sums):
            return
        side = next(
            (i for i, latest in enumerate(self.latest_sums) if grows(key, latest)),
            len(self.latest_sums),
        )
        if side == len(self.latest_sums):
            self.histories.append([])
            self.latest_sums.append(key)
        self.histories[side].append((self.made.get(key, place), dice))
        self.latest_sums[side] = key
        self.uncompared.pop(side, None)

    def settle(self, place: int) -> None:
        self.asked = place
        for dice in list(self.uncompared.values()):
            self.enter(place, dice)


def running_totals(run: ProgramRun) -> list[list[Gain]]:
    """Each running total's history, in the order in which they began."""
    tracker = TotalsTracker()
    for place, event in enumerate(run.events):
        if isinstance(event, Added):
            tracker.add(place, event)
        elif isinstance(event, Compared):
            tracker.enter(place, event.dice)
        elif isinstance(event, Asked):
            tracker.settle(place)
    tracker.settle(len(run.events))
    return sorted(map(gains, tracker.histories), key=lambda history: history[0].place)


def gains(history: list[tuple[int, Dice]]) -> list[Gain]:
    found: list[Gain] = []
    before: Dice = ()
    for place, dice in history:
        new, old = [], [die.place for die in before]
        for die in dice:
            if die.place in old:
                old.remove(die.place)
            else:
                new.append(die)
        found.append(Gain(place, tuple(new), sum([die.value for die in dice])))
        before = dice
    return found


def last_totals(run: ProgramRun) -> list[int]:
    return [history[-1].total for history in running_totals(run)]


def first_game(run: ProgramRun) -> list[list[Gain]]:
    """The first two running totals, either of which may be empty."""
    return [*running_totals(run), [], []][:2]


def throws(run: ProgramRun) -> list[tuple[int, int]]:
    """Who reached which total in the first game, in order."""
    histories = enumerate(first_game(run))
    gains = sorted((gain.place, side, gain.total) for side, each in histories for gain in each)
    return [(side, total) for _, side, total in gains]


def carries_on(run: ProgramRun, place: int) -> bool:
    """Whether a total that had begun by this event grew after it."""
    return any(history[0].place < place < history[-1].place for history in running_totals(run))
