"""The players of a simulation, and what any way of playing must be able to do with them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.integer[Any]]
Reals = NDArray[np.float64]
Flags = NDArray[np.bool_]

# draw(sides, count) gives `count` random numbers, each from 0 to sides - 1.
Draw = Callable[[int, int], Numbers]


def seeded(seed: int) -> Draw:
    generator = np.random.Generator(np.random.SFC64(seed))
    # 32 bits are quicker than 8 or 16 here, because far fewer draws have to be rejected.
    return lambda sides, count: generator.integers(sides, size=count, dtype=np.uint32)


@dataclass
class Crowd:
    balance: Numbers
    wagered: Numbers
    memory: Numbers  # all that a strategy remembers: a rung of its ladder, or a table's number
    # The variance of each player's winnings, added up wager by wager. See margins.py.
    variance: Reals = field(default_factory=lambda: np.zeros(0))

    def __post_init__(self) -> None:
        if not self.variance.size:
            self.variance = np.zeros(len(self.balance))

    @staticmethod
    def of(players: int, bank: int) -> "Crowd":
        balance = np.full(players, bank, dtype=np.int64)
        return Crowd(balance, np.zeros_like(balance), np.zeros_like(balance))

    def pick(self, who: Numbers) -> "Crowd":
        return Crowd(self.balance[who], self.wagered[who], self.memory[who], self.variance[who])

    def put(self, who: Numbers, part: "Crowd") -> None:
        self.balance[who] = part.balance
        self.wagered[who] = part.wagered
        self.memory[who] = part.memory
        self.variance[who] = part.variance


@dataclass(frozen=True)
class Forecast:
    """What a simulation tends to, calculated without any dice, in floating point."""

    reached_goal: float
    went_broke: float
    mean_final_balance: float


class Method(Protocol):
    """A way of playing, for a whole crowd at once."""

    @property
    def edge(self) -> Fraction:
        """The exact long-run loss for each dollar wagered."""

    def play(self, crowd: Crowd, games: int, draw: Draw) -> None: ...

    def finish(self, crowd: Crowd, draw: Draw) -> None:
        """Settle any bets that are still open."""

    def is_broke(self, crowd: Crowd) -> Flags: ...

    def is_playing(self, crowd: Crowd) -> Flags: ...

    def forecast(self) -> Forecast | None: ...
