"""Classic craps."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.analysis import craps_odds
from webapp.engine.craps import Craps
from webapp.engine.game import IllegalMove
from webapp.play.bankroll import StartOver
from webapp.play.craps import PlaceWager, Roll
from webapp.play.making import why_stopped
from webapp.play.move import Move
from webapp.storage.seats import Seat
from webapp.views.playing.moves import make, moving_seat, pressed
from webapp.views.shared.forms import Form, WholeNumberField
from webapp.views.shared.site import go_to, my_seat
from webapp.views.shared.wording import money

pages = Blueprint("craps", __name__)

CHIPS = (10, 50, 100, 500)
BUTTONS: dict[str, Move] = {
    "roll": Roll(),
    "roll-to-the-end": Roll(to_the_end=True),
    "start-over": StartOver(),
}


class WagerForm(Form):
    wager = WholeNumberField("Wager")


@pages.get("/craps")
def page() -> ResponseReturnValue:
    seat = my_seat()
    last = seat.state.craps
    again = min(last.wager, seat.state.free) if last else ""
    # Without JavaScript, a chip is a link that fills in the wager.
    return _show(seat, request.args.get("wager", str(again)))


@pages.post("/craps")
def move() -> ResponseReturnValue:
    button = request.form.get("move", "wager")
    if button == "quit":
        return go_to("home.goodbye")
    seat = moving_seat()
    if button != "wager":
        make(pressed(BUTTONS))
        return go_to(".page")

    form = WagerForm()
    if form.is_acceptable():
        try:
            make(PlaceWager(form.wager.data))
            return go_to(".page")
        except IllegalMove as refusal:
            if why_stopped(seat):
                raise  # which is no fault of the wager
            form.refuse("wager", refusal.worded(money))
    return _show(seat, form.wager.text, form.refusals), form.status


def _show(seat: Seat, wager: str, refusals: list[str] | None = None) -> str:
    state = seat.state
    position = state.craps.game if state.craps and state.open_wager else Craps()
    return render_template(
        "playing/craps/page.html",
        seat=seat,
        wager=wager,
        refusals=refusals,
        chips=CHIPS,
        chance=craps_odds.chances(position).win,
    )
