"""The two sides of a game of Vingt-et-un, as the felt shows them."""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.engine.dice import Throw
from webapp.engine.vingt_et_un import TARGET, Side, VingtEtUn, is_bust
from webapp.storage.state import State
from webapp.views.playing.reveal import PAUSE_MS, Reveal

STAY_MS = 300


@dataclass(frozen=True)
class Track:
    side: Side
    total: int
    throw: Throw | None  # in the latest round: () for a stay, and None before its turn

    @property
    def label(self) -> str:
        return "You" if self.side == Side.PLAYER else "House"

    @property
    def note(self) -> str:
        return "bust" if is_bust(self.total) else "stays" if self.throw == () else ""

    @property
    def length(self) -> str:
        return f"{min(self.total, TARGET) / TARGET:.1%}"


def tracks(game: VingtEtUn, turns: Sequence[Throw]) -> list[Track]:
    """Both sides, as they stand after these turns."""
    latest_round: list[Throw | None] = [*turns[(len(turns) - 1) // 2 * 2 :], None, None]
    sides = zip(Side, latest_round, strict=False)
    return [Track(side, game.total_of(side), throw) for side, throw in sides]


def reveal(before: State | None, after: State) -> Reveal | None:
    """Return the cues that animate the turns between these states, if there were any."""
    old, new = before and before.vingt_et_un, after.vingt_et_un
    if not old or not new or new.number != old.number or new.turns == old.turns:
        return None
    cues = Reveal()
    for index in range(len(old.turns), len(new.turns)):
        side, throw = new.positions[index].turn, new.turns[index]
        track = Track(side, new.positions[index + 1].total_of(side), throw)
        cues.set("stage", "data-turn", side)
        cues.set(side, "data-note", track.note if not throw else "")
        if not throw:
            cues.text(f"{side}-dice", "")
            cues.wait(STAY_MS)
            continue
        cues.tumble(f"{side}-dice", throw)
        cues.text(f"{side}-total", track.total)
        cues.wait()
        cues.set(f"{side}-run", "width", track.length)
        cues.set(side, "data-note", track.note)
        cues.wait(PAUSE_MS * 3 // 2)
    return cues
