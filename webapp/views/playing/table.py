"""The casino table."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from fractions import Fraction

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp import typed
from webapp.analysis import table_odds
from webapp.engine.game import IllegalMove
from webapp.engine.table.bet import Bet
from webapp.engine.table.layout import layout
from webapp.engine.table.table import WrongStake
from webapp.play.bankroll import StartOver
from webapp.play.table import (
    PlaceBet,
    RepeatBets,
    RollTable,
    SetRules,
    TakeDown,
    not_repeated,
    under_class_rules,
)
from webapp.storage.seats import Seat
from webapp.views.playing.examples import field_in_words
from webapp.views.playing.moves import make, moving_seat, pressed
from webapp.views.shared.forms import Form, TableRulesFields
from webapp.views.shared.site import go_to, my_seat
from webapp.views.shared.wording import money

pages = Blueprint("table", __name__)

CHIPS = ("1", "5", "10", "25", "100")
FIRST_CHIP = "10"
# Parts of the page that open on demand, so that a beginner is not swamped.
GROUPS = {
    "Buy and Lay": ("Buy", "Lay"),
    "Hardways, Big 6 and Big 8": ("Hard", "Big"),
    "One-throw bets": ("One throw",),
    "Hop bets": ("Hop, hard", "Hop, easy"),
}


class RulesForm(Form, TableRulesFields):
    pass


@dataclass(frozen=True)
class Spot:
    bet: Bet
    stake: int
    closed: str | None
    edge: Fraction


@pages.get("/table")
def page() -> ResponseReturnValue:
    return _show(my_seat())


@pages.post("/table")
def move() -> ResponseReturnValue:
    seat, sent = moving_seat(), request.form
    try:
        if "bet" in sent:
            make(PlaceBet(sent["bet"], _chosen_stake()))
        elif "offer" in sent:
            stake, _, bet = sent["offer"].partition(" ")
            make(PlaceBet(bet, typed.whole_number(stake, "Stake")))
        elif "take_down" in sent:
            make(TakeDown(sent["take_down"]))
        else:
            pressed(BUTTONS)()
    except IllegalMove as refusal:
        offer = refusal if isinstance(refusal, WrongStake) and refusal.nearest else None
        return _show(seat, refusal.worded(money), offer), 422
    except typed.Unreadable as refusal:
        return _show(seat, str(refusal)), 422
    # The address carries the chip in hand and the spot last touched, for a page without a script.
    chip, stake = _in_hand()
    at = _touched() if _touched() in layout() else None
    return go_to(".page", chip=chip, stake=stake[:20] or None, at=at)


def _in_hand() -> tuple[str, str]:
    """The chip, and the amount typed. A typed amount wins over any chip."""
    chip, stake = request.values.get("chip"), request.values.get("stake", "").strip()
    return (chip if chip in CHIPS else FIRST_CHIP), stake


def _chosen_stake() -> int:
    return typed.whole_number(_in_hand()[1] or request.form.get("chip", ""), "Stake")


def _touched() -> str:
    sent = request.values
    return sent.get("at") or sent.get("bet") or sent.get("offer", "").partition(" ")[2]


def _repeat() -> None:
    if left_out := not_repeated(make(RepeatBets()).state):
        listed = ", ".join(f"{name} ({money(stake)})" for name, stake in left_out)
        flash(f"Repeated, except for what cannot go down now: {listed}.")


def _set_rules() -> None:
    form = RulesForm()
    if not form.is_acceptable():
        raise IllegalMove(" ".join(form.refusals))
    make(SetRules(**asdict(form.table_rules)))
    flash("The house rules are set.")


BUTTONS: dict[str, Callable[[], object]] = {
    "roll": lambda: make(RollTable()),
    "start-over": lambda: make(StartOver()),
    "repeat": _repeat,
    "rules": _set_rules,
}


def _show(seat: Seat, refusal: str | None = None, offer: WrongStake | None = None) -> str:
    class_rules = seat.settings.table_rules if seat.classroom else None
    table = under_class_rules(seat.state.table, class_rules)
    spots = {
        name: Spot(
            bet, table.stake(name), table.why_closed(name), table_odds.price(name, table.rules).edge
        )
        for name, bet in layout(table.rules).items()
    }
    chip, stake = _in_hand()
    return render_template(
        "playing/table/page.html",
        seat=seat,
        table=table,
        spots=spots,
        groups=GROUPS,
        field_numbers=field_in_words(table.rules),
        chips=CHIPS,
        chip=chip,
        stake=stake,
        at=_touched(),
        refusals=[refusal] if refusal else [],
        offer=offer,
        next_throw=table_odds.next_throw(table),
        expected_cost=table_odds.expected_cost(table),
        rules_form=RulesForm(blank=True, data=asdict(table.rules)),
    )
