"""The casino table's page, and its moves."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp import typed
from webapp.analysis import table_odds
from webapp.engine import bankroll
from webapp.engine.game import IllegalMove
from webapp.engine.table.layout import layout
from webapp.engine.table.table import Table, WrongStake
from webapp.play import table as moves
from webapp.play.bankroll import StartOver
from webapp.play.move import Move
from webapp.storage.seats import Conflict, Seat
from webapp.storage.state import State
from webapp.storage.totals import TABLE, TABLE_THROWS
from webapp.text import listed
from webapp.views.playing.moves import answer, make, require_current_seat
from webapp.views.playing.notices import seat_notices
from webapp.views.playing.reveal import Reveal
from webapp.views.playing.table import news
from webapp.views.playing.table.board import TableBoard, as_it_stands
from webapp.views.playing.table.chips import since_last_throw
from webapp.views.playing.table.explain import explain
from webapp.views.playing.table.guide import guide, hide_guide
from webapp.views.playing.table.selection import CHIPS, ChipSelection, bet_and_stake
from webapp.views.shared.buttons import chosen_button
from webapp.views.shared.errors import OUT_OF_DATE
from webapp.views.shared.forms import Form, TableRulesFields
from webapp.views.shared.request_lock import game_lock
from webapp.views.shared.site import go_to, my_seat
from webapp.views.shared.swaps import is_page_load
from webapp.views.shared.wording import money

pages = Blueprint("table", __name__)


class RulesForm(Form, TableRulesFields):
    pass


@dataclass(frozen=True)
class Offer:
    bet: str
    stake: int


@pages.get("/table")
@game_lock
def page() -> ResponseReturnValue:
    offer = None
    with suppress(typed.Unreadable):
        offer = Offer(*bet_and_stake(request.args.get("offer", "")))
    return _draw(my_seat(), offer=offer if offer and offer.bet in layout() else None)


@pages.post("/table")
@game_lock
def move() -> ResponseReturnValue:
    seat, selection = require_current_seat(), ChipSelection.from_request()
    if request.form.get("move") == "hide-guide":
        hide_guide()
    if request.form.get("move") == "hide-guide" or selection.asking_about:
        return answer(_draw, **selection.query())
    try:
        chosen = _chosen_move(selection)
        before = make(chosen)
    except Conflict:
        flash(OUT_OF_DATE, "calm")
        return go_to(".page", **selection.query())
    except (IllegalMove, typed.Unreadable) as refusal:
        return _refuse(seat, selection, refusal)
    _confirm(chosen, my_seat().state)
    # Without the script, nothing would clear a typed amount when the next chip is chosen.
    return answer(lambda now: _draw(now, before), **selection.query() | {"stake": None})


def _chosen_move(selection: ChipSelection) -> Move:
    sent = request.form
    if "bet" in sent:
        return moves.PlaceBet(sent["bet"], selection.stake_on(sent["bet"]))
    if "offer" in sent:
        return moves.PlaceBet(*bet_and_stake(sent["offer"]))
    if "undo" in sent:
        return moves.TakeBack(*bet_and_stake(sent["undo"]))
    if "take_down" in sent:
        return moves.TakeDown(sent["take_down"])
    return chosen_button(BUTTONS)()


def _set_rules() -> Move:
    form = RulesForm()
    if not form.is_acceptable():
        raise IllegalMove(" ".join(form.refusals))
    return moves.SetRules(**asdict(form.table_rules))


def _undo() -> Move:
    return moves.Undo(since_last_throw(my_seat()).to_undo)


BUTTONS: dict[str, Callable[[], Move]] = {
    "roll": moves.RollTable,
    "repeat": moves.RepeatBets,
    "undo": _undo,
    "take-down-all": moves.TakeDownAll,
    "start-over": StartOver,
    "rules": _set_rules,
}


def _confirm(made: Move, state: State) -> None:
    if isinstance(made, moves.SetRules):
        flash("The house rules are set.")
    if isinstance(made, moves.RepeatBets) and (left_out := moves.not_repeated(state)):
        bets = listed([f"{name} ({money(stake)})" for name, stake in left_out])
        flash(f"Repeated, except for what cannot go down now: {bets}.")


def _refuse(seat: Seat, selection: ChipSelection, refusal: ValueError) -> ResponseReturnValue:
    message = refusal.worded(money) if isinstance(refusal, IllegalMove) else str(refusal)
    offer = None
    if isinstance(refusal, WrongStake) and refusal.nearest:
        offer = Offer(refusal.bet, refusal.nearest)
    if not is_page_load():
        return _draw(seat, refusals=[message], offer=offer), 422
    flash(message, "refusal")
    return go_to(".page", **selection.query(), offer=offer and f"{offer.stake} {offer.bet}")


def _explanation(
    table: Table, name: str | None, selection: ChipSelection
) -> tuple[str | None, Offer | None]:
    if not name:
        return None, None
    if table.bet(name).moved_from and table.stake(name):
        return explain(table, name, table.stake(name))[0], None
    try:
        words, stake = explain(table, name, selection.stake())
    except typed.Unreadable as refusal:
        return str(refusal), None
    closed = table.why_closed(name)
    return f"{words} {closed or ''}", None if closed else Offer(name, stake)


def _reveal(before: State | None, after: State) -> Reveal | None:
    if (
        not before
        or not after.last_throw
        or before.totals[TABLE_THROWS] == after.totals[TABLE_THROWS]
    ):
        return None
    cues = Reveal()
    cues.throw_at_craps(after.last_throw.throw, after.table.point)
    return cues


def _draw(
    seat: Seat,
    before: State | None = None,
    refusals: list[str] | None = None,
    offer: Offer | None = None,
) -> str:
    state, selection, moved = seat.state, ChipSelection.from_request(), since_last_throw(seat)
    table = moves.under_class_rules(
        state.table, seat.settings.table_rules if seat.classroom else None
    )
    thrown = None if moved.latest else state.last_throw  # on show until a chip moves
    explained = selection.asking_about and as_it_stands(table, selection.asking_about)
    explanation, explained_offer = _explanation(table, explained, selection)
    return render_template(
        "playing/table/page.html",
        seat=seat,
        seat_notices=seat_notices(seat, TABLE),
        table=table,
        board=TableBoard(table, thrown),
        thrown=thrown,
        throws=state.totals[TABLE_THROWS],
        news=news.of_throw(thrown) if thrown else moved.latest and news.of_chips(moved.latest),
        result=news.result(thrown) if thrown else None,
        reveal=_reveal(before, state),
        has_locked_wager=any(table.bet(name).locked for name, _ in table.stakes),
        is_broke=bankroll.is_broke(state.balance),
        guide=guide(table, state),
        chips=CHIPS,
        selection=selection,
        # A bet that was taken down keeps its row, so that the next one stays where it is.
        listed_bets=[table.bet(name) for name in sorted({*dict(table.stakes), *moved.taken_down})],
        refusals=refusals,
        explained=explained,
        explanation=explanation,
        offer=offer or explained_offer,
        next_throw=table_odds.next_throw(table),
        expected_cost=table_odds.expected_cost(table),
        rules_form=None if seat.classroom else RulesForm(blank=True, data=asdict(table.rules)),
    )
