"""The chips that have moved since the last throw, read back from the history."""

from dataclasses import dataclass, field

from webapp.play.bankroll import NewRound, StartOver
from webapp.play.table import CHIPS, TakeBack
from webapp.storage import history
from webapp.storage.seats import Seat
from webapp.storage.totals import TABLE
from webapp.views.shared.site import site

MAX_ENTRIES = 100  # so a chip from before this many moves can be taken down, but not undone


@dataclass
class Moved:
    """The chips that were placed or taken down since the last throw."""

    placed: list[tuple[str, int]] = field(default_factory=list)  # and still down, oldest first
    taken_down: set[str] = field(default_factory=set)
    latest: dict[str, int] = field(default_factory=dict)  # the changes of the last such move


def since_last_throw(seat: Seat) -> Moved:
    with site().database.reading() as connection:
        entries = history.entries(connection, seat.id, None, skip=0, most=MAX_ENTRIES)
    fresh_starts = (TABLE, StartOver.name, NewRound.name)
    moved = Moved()
    for logged in reversed(entries):
        if logged.kind in fresh_starts:
            moved = Moved()
        elif logged.kind == CHIPS:
            moved.latest = logged.record or {}
            for bet, change in moved.latest.items():
                if change > 0:
                    moved.placed.append((bet, change))
                elif logged.move == TakeBack.name and moved.placed[-1:] == [(bet, -change)]:
                    moved.placed.pop()
                else:
                    moved.placed = [chip for chip in moved.placed if chip[0] != bet]
                    moved.taken_down.add(bet)
    return moved
