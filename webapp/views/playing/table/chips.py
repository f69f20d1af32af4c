"""The chips that have moved since the last throw, read back from the history."""

from dataclasses import dataclass, field

from webapp.play.bankroll import NewRound, StartOver
from webapp.play.table import CHIPS, Undo
from webapp.storage import history
from webapp.storage.seats import Seat
from webapp.storage.totals import TABLE
from webapp.views.shared.site import site

MAX_ENTRIES = 100  # so a chip from before this many moves can be taken down, but not undone


@dataclass
class Moved:
    """The chips that were placed or taken down since the last throw."""

    standing: list[dict[str, int]] = field(default_factory=list)  # the moves not yet undone
    taken_down: set[str] = field(default_factory=set)
    latest: dict[str, int] = field(default_factory=dict)  # the changes of the last such move

    @property
    def to_undo(self) -> dict[str, int]:
        return self.standing[-1] if self.standing else {}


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
            if logged.move == Undo.name:
                del moved.standing[-1:]
            else:
                moved.standing.append(moved.latest)
                moved.taken_down |= {bet for bet, change in moved.latest.items() if change < 0}
    return moved
