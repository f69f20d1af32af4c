"""Working out a program's running totals from what it did with its dice.

A running total is a sum that is compared with a number too high for one throw, such as 17 or 21.
"""

from bisect import bisect
from itertools import groupby
from typing import NamedTuple

from webapp.engine.dice import TOTALS
from webapp.grading.checker.runs import Asked, ProgramRun
from webapp.grading.checker.tracing import Added, Compared, Dice, places

HIGHEST_THROW = max(TOTALS)


class Gain(NamedTuple):
    """Some dice joining a running total."""

    place: int  # among the run's events
    dice: Dice


def value(dice: Dice) -> int:
    return int(sum([die.value for die in dice]))


class RunningTotals:
    """Sorts a run's sums into running totals."""

    def __init__(self) -> None:
        self.made: dict[frozenset[int], Gain] = {}  # each sum, where it was last worked out
        self.questions: list[int] = []
        self.standing: list[frozenset[int]] = []  # the dice in each total so far
        self.histories: list[list[Gain]] = []

    def enter(self, dice: Dice) -> None:
        """Take a sum as a total: a new one, or one that has grown."""
        now = places(dice)
        if any(now <= each for each in self.standing):
            return
        side = next((n for n, each in enumerate(self.standing) if each < now), len(self.standing))
        if side == len(self.standing):
            self.standing.append(frozenset())
            self.histories.append([])
        new = sorted((d for d in dice if d.place not in self.standing[side]), key=lambda d: d.place)
        # A program may go through several turns before it looks at a total.
        for _, group in groupby(new, key=lambda die: bisect(self.questions, die.place)):
            thrown = tuple(group)
            self.standing[side] |= places(thrown)
            made = self.made.get(self.standing[side], thrown[-1])
            self.histories[side].append(Gain(made.place, thrown))

    def asked_between(self, start: int, stop: int) -> int:
        return bisect(self.questions, stop) - bisect(self.questions, start)

    def enter_uncompared(self) -> None:
        """Take in the last throws, and the other side's first, if the run never compared them."""
        for now, (place, dice) in self.made.items():
            shared = [each for each in self.standing if each & now]
            has_grown = len(shared) == 1 and shared[0] < now
            begun = self.histories[0][0].place if len(self.histories) == 1 else 0
            # A throw from before the last question but one is from before the game.
            came_first = len(dice) > 1 and place < begun and self.asked_between(place, begun) <= 1
            if has_grown or (came_first and not shared):
                self.enter(dice)


def running_totals(run: ProgramRun) -> list[list[Gain]]:
    """Return each running total's history, in the order in which they began."""
    totals = RunningTotals()
    for place, event in enumerate(run.events):
        if isinstance(event, Added):
            totals.made[places(event.dice)] = Gain(place, event.dice)
        elif isinstance(event, Asked):
            totals.questions.append(place)
        elif isinstance(event, Compared) and event.other > HIGHEST_THROW:
            totals.enter(event.dice)
    totals.enter_uncompared()
    return sorted(totals.histories, key=lambda history: history[0].place)


def first_two(run: ProgramRun) -> list[int]:
    """Return where the first two running totals stand. One that has not begun is 0."""
    totals = [sum(value(gain.dice) for gain in each) for each in running_totals(run)]
    return [*totals, 0, 0][:2]


def uses(run: ProgramRun, start: int, kinds: tuple[type[Added | Compared], ...]) -> bool:
    """Whether a total that had begun before this event was added to, or compared, after it."""
    begun = {each[0].dice[0].place for each in running_totals(run) if each[0].place < start}
    return any(isinstance(e, kinds) and begun & places(e.dice) for e in run.events[start:])


def adds_dice(run: ProgramRun, start: int) -> bool:
    return any(isinstance(event, Added) for event in run.events[start:])
