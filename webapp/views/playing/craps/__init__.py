"""Classic craps on the site."""

from webapp.storage.state import State
from webapp.storage.totals import CRAPS
from webapp.views.playing.craps import history, page, rules
from webapp.views.shared.games import GamePages
from webapp.views.shared.wording import money


def _menu_line(state: State) -> str:
    if state.open_wager:
        return "Your game is waiting."
    return f"Pure luck. You have {money(state.balance)}."


PAGES = GamePages(
    blueprint=page.pages,
    rules=rules.section,
    menu_line=_menu_line,
    icon=(5, 2),
    leads_menu=True,
    played=lambda totals: totals.games(CRAPS),
    history_summary=history.summary,
    history_entry=history.entry,
    voided=history.voided,
    sitting=history.sitting,
)
