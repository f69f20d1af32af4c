"""Where a move's dice come from."""

import secrets
from collections.abc import Callable, Iterable, Sequence

from webapp.engine.dice import FACES, Throw
from webapp.engine.game import IllegalMove

Dice = Callable[[int], Throw]


def throw(count: int) -> Throw:
    # The system's source: a generator seeded before a fork would repeat in every worker.
    return tuple(secrets.choice(FACES) for _ in range(count))


class FreshDice:
    """Real dice, which remember what they threw for the history."""

    def __init__(self) -> None:
        self.thrown: list[Throw] = []

    def __call__(self, count: int) -> Throw:
        self.thrown.append(throw(count))
        return self.thrown[-1]


class RecordedDice:
    """The dice of a move in the history, thrown again for a replay."""

    def __init__(self, throws: Iterable[Sequence[int]]) -> None:
        self.left = list(map(tuple, throws))

    def __call__(self, count: int) -> Throw:
        if not self.left:
            raise IllegalMove("The move needs more dice than were recorded.")
        return self.left.pop(0)
