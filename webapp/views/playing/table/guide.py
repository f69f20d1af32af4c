"""The one line that leads a newcomer through a first hand."""

from webapp.engine.craps import CRAPS, NATURALS, SEVEN
from webapp.engine.table.table import Table
from webapp.storage.session import session
from webapp.storage.state import State
from webapp.storage.totals import TABLE_THROWS
from webapp.text import listed

NEWCOMER_THROWS = 40
HIDDEN, HAD_A_POINT = "hidden", "had a point"  # how far they have got, kept in the cookie


def hide_guide() -> None:
    session["guide"] = HIDDEN


def guide(table: Table, state: State) -> str | None:
    is_newcomer = state.totals[TABLE_THROWS] < NEWCOMER_THROWS and session.get("guide") != HIDDEN
    if not is_newcomer or not state.balance:
        return None
    point = table.point
    if table.stake("Pass"):
        return (
            f"Now Roll: {listed(NATURALS, 'or')} wins, "
            f"{listed(CRAPS, 'or')} loses, and the rest set a point."
        )
    if table.stake(f"Pass on {point}"):
        if session.get("guide") != HAD_A_POINT:
            session["guide"] = HAD_A_POINT
        return _with_a_point(table, state.free)
    if session.get("guide") == HAD_A_POINT:
        return "For the other bets, switch on Explain and tap any spot."
    if point:
        return "The Pass line opens when this point ends. Roll on."
    return "Start with the Pass line: tap it to put a chip there." if state.free else None


def _with_a_point(table: Table, free: int) -> str:
    odds = table.bet(f"Pass odds on {table.point}")
    if table.stake(odds.name):
        return f"Roll until {table.point} wins both bets, or {SEVEN} loses them."
    if odds.multiple <= min(free, table.odds_room(odds.name)):
        return f"Odds are open: a second bet on your {table.point}. Add it if you like, then Roll."
    return f"Roll until {table.point} wins, or {SEVEN} loses."
