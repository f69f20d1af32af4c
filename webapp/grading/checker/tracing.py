"""Tracing dice through a program's sums, to find which dice are in each total.

Counting the dice that a program draws is not enough: many draw two and discard one, or draw before
they ask. So each die is an `int` that notes what it is added to, and when it is compared.
"""

import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from webapp.engine.dice import FACES
from webapp.grading.checker.harness import Driver
from webapp.grading.checker.questions import Answers
from webapp.grading.checker.runs import Drew

# For each draw in turn, how far up its options it lands, from 0 to 1.
DiceScript = Callable[[int], float]
FRACTIONS = [(i + 0.5) / 60 for i in range(60)]  # a fraction from 0 to 1, as equally likely cases
MOST_DICE = 60  # no game has more in one total, and a runaway would be slow to follow


@dataclass(slots=True)
class DrawnDie:
    """One die that the program drew."""

    place: int  # where it was drawn, among the run's events
    value: Any
    options: Sequence[Any]  # what each option of the draw would have come to
    drew: Drew


Dice = tuple[DrawnDie, ...]


@dataclass(slots=True)
class Added:
    """An event: these dice were added together."""

    dice: Dice


@dataclass(slots=True)
class Compared:
    """An event: a sum was compared with a number, which may be another sum."""

    dice: Dice
    other: float


@dataclass(slots=True)
class Shown:
    """An event: a sum was turned into text."""

    dice: Dice


class TraceLost:
    """An event: a sum was mixed with an untraced number, and can be followed no further."""


class Traced:
    """A value that carries the dice from which it was made."""

    dice: Dice
    events: list[object]

    def changed(self, change: Callable[[Any], Any]) -> Any:
        """Apply a function to a single die, and to every face that it might have shown."""
        die = self.dice[0]
        value = change(die.value)
        try:
            options = [change(each) for each in die.options]
        except Exception:
            return value
        return traced(replace(die, value=value, options=options), self.events)

    def __deepcopy__(self, memo: object) -> Any:
        return self


def traced(die: DrawnDie, events: list[object]) -> Any:
    kind = {int: Total, float: Share, str: Face}.get(type(die.value))
    if kind is None:
        return die.value
    value = kind(die.value)
    value.dice, value.events = (die,), events
    return value


class Face(Traced, str):
    """A die that is a word or a picture until it is looked up."""


class Digits(str):
    """A total as text, which `int` may turn back."""

    total: "Total"


def on_its_die(operation: Callable[..., Any]) -> Any:
    return lambda self, *others: self.changed(lambda value: operation(value, *others))


class Share(Traced, float):
    """A fraction on its way to being a die, as in int(random() * 6) + 1."""

    __add__ = __radd__ = on_its_die(operator.add)
    __mul__ = __rmul__ = on_its_die(operator.mul)
    __floor__, __ceil__ = on_its_die(math.floor), on_its_die(math.ceil)
    __round__, __trunc__ = on_its_die(round), on_its_die(math.trunc)


def noting_comparison(compare: Callable[[int, Any], Any]) -> Any:
    def method(self: "Total", other: Any) -> Any:
        if isinstance(other, Total):
            self.events += [Compared(self.dice, int(other)), Compared(other.dice, int(self))]
        elif type(other) in (int, float):
            self.events.append(Compared(self.dice, other))
        return compare(self, other)

    return method


class Total(Traced, int):
    """An int that records each sum and comparison that it is part of."""

    __lt__, __le__ = noting_comparison(int.__lt__), noting_comparison(int.__le__)
    __gt__, __ge__ = noting_comparison(int.__gt__), noting_comparison(int.__ge__)
    __eq__, __ne__ = noting_comparison(int.__eq__), noting_comparison(int.__ne__)
    __rsub__ = noting_comparison(int.__rsub__)
    __hash__ = int.__hash__

    def __str__(self) -> str:
        self.events.append(Shown(self.dice))
        digits = Digits(int.__repr__(self))
        digits.total = self
        return digits

    def of(self, dice: Dice) -> int:
        if len(dice) > MOST_DICE:
            return sum(die.value for die in dice)
        total = Total(sum(die.value for die in dice))
        total.dice, total.events = dice, self.events
        self.events.append(Added(dice))
        return total

    def __add__(self, other: Any) -> Any:
        if isinstance(other, Total):
            return self.of(self.dice + other.dice)
        if type(other) is not int:
            return int.__add__(self, other)
        if other == 0:
            return self.of(self.dice)
        if other == sum(0 in die.options for die in self.dice):  # as in randrange(6) + 1
            return self.of(tuple(raised(die) if 0 in die.options else die for die in self.dice))
        if len(self.dice) == 1 and other == 1:
            return self.changed(lambda value: value + 1)
        self.events.append(TraceLost())
        return int.__add__(self, other)

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, Total):
            gone = {die.place for die in other.dice}
            left = tuple(die for die in self.dice if die.place not in gone)
            if left and len(left) + len(other.dice) == len(self.dice):
                return self.of(left)
        elif type(other) is int and other == len(self.dice) == 1:
            return self.changed(lambda value: value - 1)
        return int.__sub__(self, other)

    def __mul__(self, other: Any) -> Any:
        if type(other) is int and 1 <= other <= 3:
            return self.of(self.dice * other)
        return int.__mul__(self, other)

    __rmul__ = __mul__


def raised(die: DrawnDie) -> DrawnDie:
    return replace(die, value=die.value + 1, options=[each + 1 for each in die.options])


def places(dice: Dice) -> frozenset[int]:
    return frozenset([die.place for die in dice])


def always(face: int) -> DiceScript:
    return lambda number: (face - 0.5) / len(FACES)


class TracingDriver(Driver):
    """Gives a run scripted draws, traced so that its sums can be followed."""

    def __init__(self, script: DiceScript, answers: Answers, trace: bool = True) -> None:
        super().__init__(answers)
        self.script, self.trace = script, trace
        self.draws = 0

    def draw(self, drew: Drew) -> Any:
        options = drew.options or FRACTIONS
        value = options[int(self.script(self.draws) * len(options))]
        self.draws += 1
        if not self.trace or len(options) > len(FRACTIONS):
            return value
        return traced(DrawnDie(len(self.run.events) - 1, value, options, drew), self.run.events)

    def convert(self, change: Callable[[Any], Any], value: Any) -> Any:
        if isinstance(value, Digits) and change is int:
            return value.total
        if isinstance(value, Traced):
            if len(value.dice) == 1:
                return value.changed(change)
            if change is int:
                return value
        return change(value)
