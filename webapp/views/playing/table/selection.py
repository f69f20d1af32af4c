"""The chip and spot that the player has selected. Without the script, the address carries them."""

from dataclasses import dataclass
from typing import Self

from flask import request

from webapp import typed
from webapp.engine.table.layout import layout
from webapp.engine.table.table import nearest_multiple

CHIPS = ("1", "5", "10", "25", "100")
FIRST_CHIP = "10"
MAX_TYPED = 100  # characters of an amount that are carried in an address


@dataclass(frozen=True)
class ChipSelection:
    chip: str
    typed_stake: str  # which wins over any chip
    is_explaining: bool  # a tap on a spot asks about it, and bets nothing
    touched: str | None  # the spot, which keeps the focus
    asking_about: str | None

    @classmethod
    def from_request(cls) -> Self:
        sent, is_explaining = request.values, "explain" in request.values
        chip = sent.get("chip", "")
        touched = sent.get("at") or sent.get("bet") or sent.get("offer", "").partition(" ")[2]
        about = sent.get("about") or (sent.get("bet") if is_explaining else None)
        return cls(
            chip=chip if chip in CHIPS or request.method == "POST" else FIRST_CHIP,
            typed_stake=sent.get("stake", "").strip(),
            is_explaining=is_explaining,
            touched=touched if touched in layout() else None,
            asking_about=about if about in layout() else None,
        )

    def stake(self) -> int:
        return typed.whole_number(self.typed_stake or self.chip, "Stake")

    def stake_on(self, name: str) -> int:
        """Return the stake for a tap on this spot.

        On a Place bet a chip is rounded as a dealer would, so 10 on the 6 is 12. A typed amount, or
        a chip below the smallest stake, is left for the rules to refuse.
        """
        bet, stake = layout().get(name), self.stake()
        if bet and bet.kind == "Place" and not self.typed_stake and stake >= bet.multiple:
            return nearest_multiple(stake, bet.multiple)
        return stake

    def query(self) -> dict[str, str | None]:
        return {
            "chip": self.chip if self.chip in CHIPS else FIRST_CHIP,
            "stake": self.typed_stake[:MAX_TYPED] or None,
            "explain": "y" if self.is_explaining else None,
            "at": self.touched,
            "about": self.asking_about,
        }


def bet_and_stake(value: str) -> tuple[str, int]:
    """Read a button's value, such as "6 Place 6"."""
    stake, _, bet = value.partition(" ")
    return bet, typed.whole_number(stake, "Stake")
