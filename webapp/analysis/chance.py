"""Exact chances, found by offering a game every possible throw."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import TypeVar

from webapp.engine.bankroll import winnings
from webapp.engine.dice import Throw, every_throw
from webapp.engine.game import AnyGame, Result

Thing = TypeVar("Thing")


@dataclass(frozen=True)
class Chances:
    win: Fraction
    tie: Fraction
    loss: Fraction

    @cached_property
    def value(self) -> Fraction:
        """Wins minus losses: the average result, counting +1 for a win and -1 for a loss."""
        return self.win - self.loss

    @property
    def edge(self) -> Fraction:
        """The average loss for each dollar wagered."""
        results = {Result.WIN: self.win, Result.TIE: self.tie, Result.LOSS: self.loss}
        return -sum((chance * winnings(1, each) for each, chance in results.items()), Fraction(0))

    @staticmethod
    @cache
    def certain(result: Result) -> "Chances":
        return Chances(
            *(Fraction(result == each) for each in (Result.WIN, Result.TIE, Result.LOSS))
        )

    @staticmethod
    def mix(branches: Iterable[tuple[Fraction, "Chances"]]) -> "Chances":
        """Combine what may happen next, each branch weighed by how likely it is."""
        branches = list(branches)
        win = _sum_of_products((likelihood, chances.win) for likelihood, chances in branches)
        tie = _sum_of_products((likelihood, chances.tie) for likelihood, chances in branches)
        return Chances(win, tie, 1 - win - tie)


def _sum_of_products(pairs: Iterable[tuple[Fraction, Fraction]]) -> Fraction:
    """Add up the pairs' products, reducing only once. Fraction would at every step, slowly.

    >>> _sum_of_products([(Fraction(1, 2), Fraction(1, 3)), (Fraction(1, 2), Fraction(1, 6))])
    Fraction(1, 4)
    """
    top, bottom = 0, 1
    for a, b in pairs:
        below = a.denominator * b.denominator
        top, bottom = top * below + a.numerator * b.numerator * bottom, bottom * below
    return Fraction(top, bottom)


def distribution(of: Callable[[Throw], Thing], dice: int = 2) -> dict[Thing, Fraction]:
    """Return the chance of each value that `of` gives for a throw.

    >>> distribution(sum)[7]
    Fraction(1, 6)
    """
    throws = every_throw(dice)
    return {thing: Fraction(ways, len(throws)) for thing, ways in Counter(map(of, throws)).items()}


def next_positions(game: AnyGame) -> dict[AnyGame, Fraction]:
    return distribution(game.after_throw, game.dice_needed)


def next_changes(game: AnyGame) -> dict[AnyGame, Fraction]:
    """Where the game goes once something happens, ignoring the throws that change nothing."""
    positions = next_positions(game)
    nothing = positions.pop(game, Fraction(0))
    return {position: chance / (1 - nothing) for position, chance in positions.items()}


def one_step(
    now: Mapping[Thing, Fraction], moves: Callable[[Thing], Mapping[Thing, Fraction]]
) -> dict[Thing, Fraction]:
    """Given the chance of each position now, find the chance of each one a step later."""
    later: dict[Thing, Fraction] = {}
    for position, chance in now.items():
        for following, step_chance in moves(position).items():
            later[following] = later.get(following, 0) + chance * step_chance
    return later
