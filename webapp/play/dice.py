"""Where a move's dice come from."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Protocol

from webapp.engine.dice import FACES, Throw
from webapp.engine.game import IllegalMove


class Dice(Protocol):
    def __call__(self, count: int, /) -> Throw:
        """Throw this many of the games' fair dice."""

    def draw(self, tickets: Sequence[int], count: int) -> Throw:
        """Draw from a hat, putting each ticket back. It is for any chance but the games' dice."""


def throw(count: int) -> Throw:
    # The system's source: a generator seeded before a fork would repeat in every worker.
    return tuple(secrets.choice(FACES) for _ in range(count))


def _draw(tickets: Sequence[int], count: int) -> Throw:
    return tuple(secrets.choice(tickets) for _ in range(count))


class FreshDice:
    """Real dice, which remember what they threw for the history."""

    def __init__(self) -> None:
        self.thrown: list[Throw] = []

    def __call__(self, count: int) -> Throw:
        self.thrown.append(throw(count))
        return self.thrown[-1]

    def draw(self, tickets: Sequence[int], count: int) -> Throw:
        self.thrown.append(_draw(tickets, count))
        return self.thrown[-1]


class RecordedDice:
    """The dice of a move in the history, thrown again for a replay."""

    def __init__(self, throws: Iterable[Sequence[int]]) -> None:
        self.left = list(map(tuple, throws))

    def __call__(self, count: int) -> Throw:
        if not self.left:
            raise IllegalMove("The move needs more dice than were recorded.")
        return self.left.pop(0)

    def draw(self, tickets: Sequence[int], count: int) -> Throw:
        drawn = self(count)
        if len(drawn) != count or not set(drawn) <= set(tickets):
            raise IllegalMove(f"{drawn} is not a draw that the move could have made.")
        return drawn
