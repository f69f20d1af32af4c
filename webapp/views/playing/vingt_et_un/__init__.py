"""Vingt-et-un on the site."""

from webapp.engine.vingt_et_un import TARGET
from webapp.storage.state import State
from webapp.storage.totals import VINGT_ET_UN
from webapp.views.playing.vingt_et_un import history, page, rules
from webapp.views.shared.games import GamePages


def _menu_line(state: State) -> str:
    return "Your game is waiting." if state.in_vingt_et_un else f"Skill counts. Race to {TARGET}."


PAGES = GamePages(
    blueprint=page.pages,
    rules=rules.section,
    menu_line=_menu_line,
    icon=(6, 5),
    leads_menu=True,
    played=lambda totals: totals.games(VINGT_ET_UN),
    history_summary=history.summary,
    history_entry=history.entry,
    voided=history.voided,
    sitting=history.sitting,
    farewell=history.farewell,
)
