"""A bet at the casino table, described as data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import lcm

from webapp.engine.dice import Throw

LOSES = Fraction(-1)
PUSHES = Fraction(0)

# For each throw that settles a bet, what one dollar on it gains. Other throws are left out.
Payouts = Mapping[Throw, Fraction]


@dataclass(frozen=True, eq=False)
class Bet:
    name: str  # "Place 6"
    kind: str  # "Place"
    pays: Payouts
    number: int | None = None
    commission: Fraction = Fraction(0)  # handed over with each dollar staked
    parts: int = 1  # the stake is split evenly over this many bets

    # A line bet moves to its point, where it goes on as another bet: "Come" becomes "Come on 6".
    moves_to: Mapping[int, str] = field(default_factory=dict)
    moved_from: str | None = None
    backs: str | None = None  # for odds, the flat bet that they stand behind

    only_on_come_out: bool = False
    only_with_point: bool = False
    off_on_come_out: bool = False
    stays_up: bool = False  # after it wins
    locked: bool = False  # cannot be taken down

    @cached_property
    def multiple(self) -> int:
        """Stakes come in multiples of this, so that nothing ever needs rounding."""
        denominators = (gain.denominator for gain in self.pays.values())
        return lcm(self.parts, self.commission.denominator, *denominators)

    @cached_property
    def prizes(self) -> list[Fraction]:
        """The different rates at which it can win, lowest first."""
        return sorted({gain for gain in self.pays.values() if gain > 0})

    def fee(self, stake: int) -> int:
        return share(self.commission, stake)

    def cost(self, stake: int) -> int:
        return stake + self.fee(stake)


def share(rate: Fraction, stake: int) -> int:
    """Multiply exactly. A stake in its bet's multiple leaves no remainder."""
    return stake * rate.numerator // rate.denominator
