"""Giving a program its dice, and working out its running totals from what it did with them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from webapp._checker import faces
from webapp._checker.probing import Answers
from webapp._checker.runs import Asked, Drew, Run
from webapp._checker.stage import Director
from webapp._checker.vingt_et_un.tracing import Added, Dice, Die, Traced, Weighed, traced

# For each draw in turn, how far up its options it lands, from 0 to 1.
Heights = Callable[[int], float]
MOST_TOTALS = 12


def always(face: int) -> Heights:
    return lambda number: (face - 0.5) / 6


class Dealer(Director):
    def __init__(self, heights: Heights, answers: Answers, trace: bool = True) -> None:
        self.heights, self.answers, self.trace = heights, answers, trace
        self.draws = 0

    def answer(self, asked: Asked) -> str | None:
        return self.answers(asked)

    def draw(self, drew: Drew) -> Any:
        if not faces.is_die(drew):
            return super().draw(drew)
        options = drew.options or faces.FRACTIONS
        ordered = sorted(options) if faces.is_numeric(drew) else options
        value = ordered[int(self.heights(self.draws) * len(options))]
        self.draws += 1
        die = Die(self.draws, value, options, drew.weights, drew.site[0][0] if drew.site else 0)
        return traced(die, self.run.events) if self.trace else value

    def convert(self, change: Callable[[Any], Any], value: Any) -> Any:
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


def numbers(dice: Dice) -> tuple[int, ...]:
    return tuple(sorted([die.number for die in dice]))


def grows(new: tuple[int, ...], old: tuple[int, ...]) -> bool:
    return len(new) > len(old) and set(new).issuperset(old)


def running_totals(run: Run) -> list[list[Gain]]:
    """Each running total's history, in the order in which they began."""
    made: dict[tuple[int, ...], int] = {}  # where each sum was worked out
    histories: list[list[tuple[int, Dice]]] = []
    tips: list[tuple[int, ...]] = []
    unweighed: dict[int, tuple[int, Dice]] = {}  # a last throw may never be compared with anything
    weighed = set()
    for place, event in enumerate(run.events):
        if isinstance(event, Added):
            key = numbers(event.dice)
            # A first throw that was drawn early counts from when it is used.
            if key not in made or event.to_zero:
                made[key] = place
            for side, tip in enumerate(tips):
                if grows(key, tip):
                    unweighed[side] = made[key], event.dice
        elif isinstance(event, Weighed) and (key := numbers(event.dice)) not in weighed:
            weighed.add(key)
            side = next((i for i, tip in enumerate(tips) if grows(key, tip)), len(tips))
            if side == MOST_TOTALS:
                break
            if side == len(tips):
                histories.append([])
                tips.append(key)
            histories[side].append((made.get(key, place), event.dice))
            tips[side] = key
            unweighed.pop(side, None)
    for side, last in unweighed.items():
        histories[side].append(last)
    return sorted(map(gains, histories), key=lambda history: history[0].place)


def gains(history: list[tuple[int, Dice]]) -> list[Gain]:
    found: list[Gain] = []
    before: Dice = ()
    for place, dice in history:
        new, old = [], [die.number for die in before]
        for die in dice:
            if die.number in old:
                old.remove(die.number)
            else:
                new.append(die)
        found.append(Gain(place, tuple(new), sum([die.value for die in dice])))
        before = dice
    return found


def last_totals(run: Run) -> list[int]:
    return [history[-1].total for history in running_totals(run)]


def first_game(run: Run) -> list[list[Gain]]:
    """The first two running totals, either of which may be empty."""
    return [*running_totals(run), [], []][:2]


def carries_on(run: Run, place: int) -> bool:
    """Whether a total that had begun by this event grew after it."""
    return any(history[0].place < place < history[-1].place for history in running_totals(run))
