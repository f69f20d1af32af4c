"""Playing very many separate games at once, throw by throw."""

from collections.abc import Callable
from functools import cache
from typing import Generic

import numpy as np

from webapp.analysis.lab.crowd import Draw, Numbers
from webapp.engine.dice import every_throw
from webapp.engine.game import Action, AnyGame

THROWS = every_throw(2)  # a side that needs one die uses the first
ENDINGS = 3  # positions 0, 1 and 2 are a loss, a tie and a win: each is its score plus one
LARGEST_TABLE = 500_000  # entries; beyond this it no longer fits the processor's cache


class Dealer(Generic[AnyGame]):
    """Numbers a game's positions, and tabulates where each throw leads from each."""

    def __init__(self, start: AnyGame, choose: Callable[[AnyGame], Action]) -> None:
        one_throw = _tabulate(start, choose)
        # One random number stands for several throws, which saves most of the draws and look-ups.
        # Throws that fall after a game's end change nothing.
        self.table = one_throw
        while self.table.size * len(THROWS) <= LARGEST_TABLE:
            self.table = one_throw[self.table].reshape(len(one_throw), -1)

    def scores(self, games: int, draw: Draw) -> Numbers:
        """Play this many games, and give +1, 0 or -1 for each."""
        sides = self.table.shape[1]
        positions = self.table[ENDINGS].take(draw(sides, games))
        going = np.flatnonzero(positions >= ENDINGS)
        while going.size:
            entry = positions.take(going).astype(np.intp)
            entry *= sides
            entry += draw(sides, going.size)
            later = self.table.take(entry)
            positions[going] = later
            going = going.take(np.flatnonzero(later >= ENDINGS))
        scores: Numbers = positions - 1
        return scores


def _tabulate(start: AnyGame, choose: Callable[[AnyGame], Action]) -> Numbers:
    waiting_for_dice: list[AnyGame] = []
    numbers: dict[AnyGame, int] = {}

    def number(game: AnyGame) -> int:
        if game not in numbers:
            if game.outcome:
                numbers[game] = game.outcome.result.score + 1
            elif game.actions:
                numbers[game] = number(game.after_action(choose(game)))
            else:
                numbers[game] = ENDINGS + len(waiting_for_dice)
                waiting_for_dice.append(game)
        return numbers[game]

    number(start)
    rows = [[ending] * len(THROWS) for ending in range(ENDINGS)]
    for game in waiting_for_dice:  # which grows as new positions turn up
        positions, reached_by = _landings(game)
        numbered = list(map(number, positions))
        rows.append([numbered[index] for index in reached_by])
    return np.array(rows, dtype=np.int16)


@cache  # a game's strategies pass through much the same positions
def _landings(game: AnyGame) -> tuple[list[AnyGame], list[int]]:
    """The positions that the dice can lead to, and which of them each of THROWS reaches."""
    dice = game.dice_needed
    positions: dict[AnyGame, int] = {}
    reaches = {
        throw: positions.setdefault(game.after_throw(throw), len(positions))
        for throw in every_throw(dice)
    }
    return list(positions), [reaches[throw[:dice]] for throw in THROWS]
