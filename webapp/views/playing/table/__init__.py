"""The casino table on the site."""

from webapp.storage.state import State
from webapp.storage.totals import TABLE_THROWS
from webapp.views.playing.table import history, page, rules
from webapp.views.shared.games import GamePages


def _menu_line(state: State) -> str:
    return "You have chips down." if state.table.stakes else "Craps, with many bets."


PAGES = GamePages(
    blueprint=page.pages,
    rules=rules.section,
    menu_line=_menu_line,
    icon=(4, 4),
    played=lambda totals: totals[TABLE_THROWS],
    unit="throw",
    history_summary=history.summary,
    history_entry=history.entry,
    voided=history.voided,
    sitting=history.sitting,
)
