"""What the games have in common."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol, Self, TypeVar

from webapp.engine.dice import FACES, Throw
from webapp.engine.money import dollars


class Action(StrEnum):
    ROLL = "roll"
    STAY = "stay"


class Result(StrEnum):
    """How a game ended, for the player."""

    WIN = "win"
    TIE = "tie"
    LOSS = "loss"

    @property
    def score(self) -> int:
        return {Result.WIN: 1, Result.TIE: 0, Result.LOSS: -1}[self]


@dataclass(frozen=True)
class Outcome:
    result: Result
    reason: str


class IllegalMove(ValueError):
    """A move that is not allowed, with a message for the player.

    Each {} in the message stands for an amount, so that it can be given in dollars or in points.
    """

    def __init__(self, message: str, *amounts: int) -> None:
        self.message = message
        self.amounts = amounts
        super().__init__(self.worded(dollars))

    def worded(self, money: Callable[[int], str]) -> str:
        return self.message.format(*map(money, self.amounts)) if self.amounts else self.message


class Game(Hashable, Protocol):
    """A game is always waiting for an action, waiting for dice, or over."""

    @property
    def actions(self) -> tuple[Action, ...]:
        """The actions that are legal now, if the game is waiting for one."""

    @property
    def dice_needed(self) -> int:
        """How many dice to throw now, or 0 if the game is not waiting for dice."""

    @property
    def outcome(self) -> Outcome | None:
        """The result and its reason, once the game is over."""

    def after_action(self, action: Action) -> Self: ...

    def after_throw(self, throw: Throw) -> Self: ...


AnyGame = TypeVar("AnyGame", bound=Game)


def check_throw(throw: Throw, dice_needed: int) -> None:
    if dice_needed == 0:
        raise IllegalMove("There is nothing to throw for now.")
    if len(throw) != dice_needed or not all(face in FACES for face in throw):
        raise IllegalMove(f"{throw} is not a throw of {dice_needed} six-sided dice.")


def after_turn(game: AnyGame, throw: Throw) -> AnyGame:
    """Play one whole turn from its dice. No dice means a stay."""
    if not throw:
        return game.after_action(Action.STAY)
    if game.actions:
        game = game.after_action(Action.ROLL)
    return game.after_throw(throw)


def replay(start: AnyGame, turns: Iterable[Throw]) -> list[AnyGame]:
    """List every position of a game, from its start to the one after the last turn."""
    positions = [start]
    for throw in turns:
        positions.append(after_turn(positions[-1], throw))
    return positions
