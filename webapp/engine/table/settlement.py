"""What one throw does to one bet, and why."""

from dataclasses import dataclass
from enum import StrEnum

from webapp.engine.craps import SEVEN
from webapp.engine.dice import Throw
from webapp.engine.table.bet import Bet, share


class Fate(StrEnum):
    WON = "won"
    LOST = "lost"
    PUSHED = "pushed"
    RETURNED = "returned"  # odds that were off when their flat bet was settled
    MOVED = "moved"
    OFF = "off"  # it would have been settled, but it does not work on a come-out throw
    WAITING = "waiting"


@dataclass(frozen=True)
class Settlement:
    bet: Bet
    stake: int
    throw: Throw
    fate: Fate
    net: int = 0  # the change in the player's balance, after any commission

    @property
    def settled(self) -> bool:
        return self.fate in (Fate.WON, Fate.LOST, Fate.PUSHED)

    @property
    def stays_as(self) -> str | None:
        """The bet that these chips are on after the throw, if they are still on the table."""
        if self.fate == Fate.MOVED:
            return self.bet.moves_to[sum(self.throw)]
        if self.fate in (Fate.WAITING, Fate.OFF) or (self.fate == Fate.WON and self.bet.stays_up):
            return self.bet.name
        return None

    @property
    def why(self) -> str:
        total = sum(self.throw)
        if self.fate in (Fate.WON, Fate.LOST):
            return self._why_decided()
        return {
            Fate.PUSHED: f"{total} neither wins nor loses it, so the stake comes back",
            Fate.RETURNED: "these odds are off on a come-out throw, so they come back",
            Fate.MOVED: f"{total} is now its point",
            Fate.OFF: "it is off on a come-out throw",
            Fate.WAITING: f"{total} does not settle it",
        }[self.fate]

    def _why_decided(self) -> str:
        bet, total = self.bet, sum(self.throw)
        gain = bet.pays[self.throw]
        # On a hardway or a hop, one total can win or lose according to its faces.
        gains_on_total = {other for throw, other in bet.pays.items() if sum(throw) == total}
        if len(gains_on_total) > 1:
            return f"the {total} came as {self.throw[0]} and {self.throw[1]}"
        # Any other bet on a number is a race between two totals: that number, and 7.
        if bet.number:
            rival = SEVEN if total == bet.number else bet.number
            return f"{total} came before {rival}"
        if bet.moves_to:
            return f"{total} came on its first throw"
        return f"{total} is {'' if gain > 0 else 'not '}a number that it covers"


def settle(bet: Bet, stake: int, throw: Throw, come_out: bool) -> Settlement:
    gain = bet.pays.get(throw)
    if gain is None:
        fate = Fate.MOVED if sum(throw) in bet.moves_to else Fate.WAITING
        return Settlement(bet, stake, throw, fate)
    if come_out and bet.off_on_come_out:
        return Settlement(bet, stake, throw, Fate.RETURNED if bet.backs else Fate.OFF)
    won = share(gain, stake)
    fate = Fate.WON if won > 0 else Fate.LOST if won < 0 else Fate.PUSHED
    return Settlement(bet, stake, throw, fate, won - bet.fee(stake))
