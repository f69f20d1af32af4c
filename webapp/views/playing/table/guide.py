"""The one line that leads a newcomer through a first hand."""

from webapp.engine.craps import CRAPS, NATURALS, SEVEN
from webapp.engine.table.table import Table
from webapp.storage.state import State
from webapp.storage.totals import TABLE_THROWS
from webapp.views.shared.wording import either

NEWCOMER_THROWS = 40


def guide(table: Table, state: State) -> str | None:
    if state.totals[TABLE_THROWS] >= NEWCOMER_THROWS or not state.balance:
        return None
    point = table.point
    if table.stake("Pass"):
        return (
            f"Now Roll: {either(NATURALS)} wins, {either(CRAPS)} loses, and the rest set a point."
        )
    if table.stake(f"Pass odds on {point}"):
        return f"Roll until {point} wins both bets, or {SEVEN} loses them."
    if table.stake(f"Pass on {point}"):
        return f"Odds are open: a second bet on your {point}. Add it if you like, then Roll."
    if not state.last_bets and point:
        return "The Pass line opens when this point ends. Roll on."
    was_settled_at_once = state.last_throw and state.last_throw.before.stake("Pass")
    if not state.last_bets or was_settled_at_once:
        return "Start with the Pass line: tap it to put a chip there."
    return "For the other bets, switch on Explain and tap any spot."
