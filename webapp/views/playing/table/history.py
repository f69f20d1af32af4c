"""The casino table in the history, and on the good-bye page."""

from fractions import Fraction
from functools import partial

from webapp.analysis.table_odds import price
from webapp.storage.history import Logged
from webapp.storage.records import Json, TableThrow
from webapp.storage.state import State
from webapp.storage.totals import TABLE, TABLE_GAINED, TABLE_THROWS
from webapp.views.playing.luck import split_money
from webapp.views.shared.templating import macro
from webapp.views.shared.wording import money

_draw = partial(macro, "playing/table/history.html")


def summary(state: State) -> str:
    throws, gained = state.totals[TABLE_THROWS], state.totals[TABLE_GAINED]
    return _draw("summary", throws=throws, gained=gained) if throws else ""


def sitting(entries: list[Logged]) -> str:
    throws = [TableThrow.from_json(each.record or {}) for each in entries if each.kind == TABLE]
    wagered, expected_loss = 0, Fraction(0)
    for thrown in throws:
        for each in thrown.settlements:
            if each.settled:
                cost, placed_as = each.bet.cost(each.stake), each.bet.moved_from or each.bet.name
                wagered += cost
                expected_loss += cost * price(placed_as, thrown.before.rules).edge
    gained = sum(thrown.net for thrown in throws)
    split = split_money(wagered, expected_loss, gained)
    return _draw("summary", throws=len(throws), gained=gained, split=split) if throws else ""


def entry(logged: Logged) -> str:
    if logged.kind == TABLE:
        return _draw("throw", logged=logged, thrown=TableThrow.from_json(logged.record or {}))
    return _draw("chips", changes=logged.record)


def voided(notes: Json) -> str:
    at_stake = notes["table"]
    return f"Your bets of {money(at_stake)} on the casino table were voided." if at_stake else ""
