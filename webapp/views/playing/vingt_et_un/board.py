"""The two sides of a game of Vingt-et-un, as the felt shows them.

Each side has a lane of holes, one for each point, and each throw lays a strip along it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from webapp.engine.dice import FACES, Throw, every_throw
from webapp.engine.vingt_et_un import TARGET, Side, VingtEtUn, dice_for, is_bust
from webapp.storage.state import State
from webapp.views.playing.reveal import Reveal

STAY_MS = 140
HOLE = 10  # the distance between two, in the drawing's units


@dataclass(frozen=True)
class Lane:
    side: Side
    total: int
    turns: Sequence[Throw]  # its own. Practice gives a total with none
    dice_next: int = 0  # if the player is choosing whether to throw them

    @property
    def label(self) -> str:
        return "You" if self.side == Side.PLAYER else "House"

    @property
    def note(self) -> str:
        has_stayed = bool(self.turns) and not self.turns[-1]
        return "bust" if is_bust(self.total) else "stays" if has_stayed else ""

    @property
    def strips(self) -> str:
        """The SVG path of the throws so far."""
        totals = sorted({0, *accumulate(map(sum, self.turns)), self.total})
        return "".join(_strip(before + 1, after) for before, after in pairwise(totals))

    @property
    def reach(self) -> str:
        """The SVG path around the totals that the next throw can make."""
        dice = self.dice_next
        return _strip(self.total + dice, self.total + dice * max(FACES)) if dice else ""


def _strip(first: int, last: int) -> str:
    """Return a box over these holes, which leaves room for its own rounded stroke."""
    return f"M{(first - 1) * HOLE + 3} 3H{last * HOLE - 3}v10H{(first - 1) * HOLE + 3}z"


def lanes(game: VingtEtUn, turns: Sequence[Throw]) -> list[Lane]:
    """Both sides, as they stand after these turns."""
    dice_next = dice_for(game.player) if game.player_has_choice else 0
    return [
        Lane(Side.PLAYER, game.player, turns[::2], dice_next),
        Lane(Side.HOUSE, game.house, turns[1::2]),
    ]


def risk(total: int) -> str:
    """Say which rolls would bust a player who has this total."""
    busts = [is_bust(total + sum(throw)) for throw in every_throw(dice_for(total))]
    if all(busts):
        return "Any roll would bust you."
    if any(busts):
        return f"A roll over {TARGET - total} would bust you."
    return "No roll can bust you yet."


def reveal(before: State | None, after: State) -> Reveal | None:
    """Return the cues that animate the turns between these states, if there were any."""
    old, new = before and before.vingt_et_un, after.vingt_et_un
    if not old or not new or new.number != old.number or new.turns == old.turns:
        return None
    cues = Reveal()
    for index in range(len(old.turns), len(new.turns)):
        lane = lanes(new.positions[index + 1], new.turns[: index + 1])[index % 2]
        throw = new.turns[index]
        cues.begin_turn()
        cues.set(lane.side, "data-note", "" if throw else lane.note)
        if not throw:
            cues.wait(STAY_MS)
            continue
        cues.add_dice(f"{lane.side}-dice", throw)
        cues.text(f"{lane.side}-total", lane.total)
        cues.set(f"{lane.side}-strips", "d", lane.strips)
    return cues
