"""Craps in the history, and on the good-bye page."""

from functools import partial

from webapp.analysis import craps_odds
from webapp.engine import bankroll
from webapp.engine.game import Result
from webapp.storage.history import Logged
from webapp.storage.records import CrapsRecord, Json
from webapp.storage.state import State
from webapp.storage.totals import CRAPS, CRAPS_GAINED, CRAPS_WAGERED, Totals
from webapp.views.playing.luck import split_money
from webapp.views.shared.templating import macro
from webapp.views.shared.wording import money

_draw = partial(macro, "playing/craps/history.html")


def _summary(totals: Totals) -> str:
    wagered = totals[CRAPS_WAGERED]
    split = split_money(wagered, craps_odds.house_edge() * wagered, totals[CRAPS_GAINED])
    return _draw("summary", totals=totals, split=split)


def summary(state: State) -> str:
    return _summary(state.totals)


def sitting(entries: list[Logged]) -> str:
    totals = Totals()
    for each in entries:
        result, wager = Result(str(each.result)), (each.record or {})["wager"]
        totals.count_result(CRAPS, result)
        totals[CRAPS_WAGERED] += wager
        totals[CRAPS_GAINED] += bankroll.winnings(wager, result)
    return _summary(totals) if entries else ""


def entry(logged: Logged) -> str:
    return _draw("entry", logged=logged, record=CrapsRecord.from_json(logged.record or {}))


def voided(notes: Json) -> str:
    return f"Your open wager of {money(notes['wager'])} was voided." if notes["wager"] else ""
