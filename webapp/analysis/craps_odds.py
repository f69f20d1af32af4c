"""The exact odds of craps.

>>> chances().win
Fraction(244, 495)
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import comb

from webapp.analysis.chance import Chances, next_changes, next_positions, one_step
from webapp.engine.craps import Craps
from webapp.engine.dice import TOTALS
from webapp.engine.game import Result


@cache
def chances(game: Craps = Craps()) -> Chances:
    if game.outcome:
        return Chances.certain(game.outcome.result)
    return Chances.mix((chance, chances(later)) for later, chance in next_changes(game).items())


def house_edge() -> Fraction:
    return chances().edge


@dataclass(frozen=True)
class Branch:
    """One way in which the first throw can go."""

    totals: list[int]
    game: Craps
    chance: Fraction
    then_win: Fraction


def tree() -> list[Branch]:
    branches = []
    for game, chance in next_positions(Craps()).items():
        totals = [total for total in TOTALS if Craps().after_total(total) == game]
        branches.append(Branch(totals, game, chance, chances(game).win))
    return sorted(branches, key=lambda branch: (branch.game.point or 0, -branch.then_win))


@cache
def mean_throws(game: Craps = Craps()) -> Fraction:
    if game.outcome:
        return Fraction(0)
    wait = 1 / (1 - next_positions(game).get(game, Fraction(0)))
    return wait + sum(chance * mean_throws(later) for later, chance in next_changes(game).items())


@cache
def game_lengths(longest: int) -> list[Fraction]:
    """The chance that a game takes exactly 1, 2, ... `longest` throws."""
    going, lengths = {Craps(): Fraction(1)}, []
    for _ in range(longest):
        later = one_step(going, next_positions)
        going = {game: chance for game, chance in later.items() if not game.outcome}
        lengths.append(sum(later.values(), Fraction(0)) - sum(going.values()))
    return lengths


@cache
def winning_most_of(games: int) -> Fraction:
    """The chance of winning more than half of this many games."""
    win, loss = chances().win, chances().loss
    most = range(games // 2 + 1, games + 1)
    return sum((comb(games, k) * win**k * loss ** (games - k) for k in most), Fraction(0))


def _sevened_out(game: Craps) -> bool:
    """A shooter keeps the dice, game after game, until they lose one that has a point."""
    return bool(game.point and game.outcome and game.outcome.result == Result.LOSS)


def _chance_of_sevening_out(game: Craps) -> Fraction:
    if game.outcome:
        return Fraction(_sevened_out(game))
    later = next_changes(game)
    return sum((later[each] * _chance_of_sevening_out(each) for each in later), Fraction(0))


@cache
def mean_hand() -> Fraction:
    """The average number of throws in a shooter's hand: throws a game, times games a hand."""
    return mean_throws() / _chance_of_sevening_out(Craps())


@cache
def _hand_goes_on(game: Craps) -> dict[Craps, Fraction]:
    def carry_on(later: Craps) -> dict[Craps, Fraction]:
        return {} if _sevened_out(later) else {Craps() if later.outcome else later: Fraction(1)}

    return one_step(next_positions(game), carry_on)


@cache
def hand_of_at_least(throws: int) -> Fraction:
    going = {Craps(): Fraction(1)}
    for _ in range(throws - 1):
        going = one_step(going, _hand_goes_on)
    return sum(going.values(), Fraction(0))
