"""The craps page, and its moves."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.engine.game import IllegalMove
from webapp.play.bankroll import StartOver
from webapp.play.craps import ChangeWager, PlaceWager, Roll
from webapp.play.move import Move
from webapp.storage.seats import Conflict, Seat
from webapp.storage.state import State
from webapp.storage.totals import CRAPS
from webapp.views.lessons.following import signpost
from webapp.views.playing.bankroll_chart import bankroll_chart
from webapp.views.playing.craps import whole_games
from webapp.views.playing.craps.board import board, reveal
from webapp.views.playing.moves import answer, is_repeated, make, require_current_seat
from webapp.views.playing.notices import seat_notices
from webapp.views.shared.buttons import chosen_button
from webapp.views.shared.errors import OUT_OF_DATE
from webapp.views.shared.forms import Form, WholeNumberField
from webapp.views.shared.request_lock import game_lock
from webapp.views.shared.site import go_to, my_seat
from webapp.views.shared.wording import money

pages = Blueprint("craps", __name__)
# The lesson's own page offers whole games too.
pages.add_app_template_global(whole_games.games_on_offer, "whole_games_on_offer")
pages.add_app_template_global(whole_games.usual_wager)

CHARTED_RESULTS = 20
MAX_TYPED = 100  # characters of a wager that are carried in an address
BUTTONS: dict[str, Move] = {
    "change-wager": ChangeWager(),
    "roll": Roll(),
    "roll-to-the-end": Roll(to_the_end=True),
    "start-over": StartOver(),
}


class WagerForm(Form):
    wager = WholeNumberField("Wager")


@pages.get("/craps")
@game_lock
def page() -> ResponseReturnValue:
    seat, form = my_seat(), WagerForm()
    # Without the script, a chip is a link that fills in the wager.
    typed = form.wager.text if form.refusals else request.args.get("wager")
    return _draw(seat, typed, form.refusals)


@pages.post("/craps")
@game_lock
def move() -> ResponseReturnValue:
    button = request.form.get("move", "wager")
    if button == "quit":
        return go_to("goodbye.page")
    if button == "wager" or button in whole_games.BUTTONS:
        return _place_wager(require_current_seat(), whole_games.BUTTONS.get(button, 0))
    before = make(chosen_button(BUTTONS))
    typed = request.form.get("next_wager", "")[:MAX_TYPED] or None
    if button == "change-wager":
        typed = typed or request.form.get("placed", "")[:MAX_TYPED] or None
    return answer(lambda seat: _draw(seat, typed, before=before), wager=typed)


def _place_wager(seat: Seat, games: int) -> ResponseReturnValue:
    """Place the wager that was typed, and then play this many whole games with it."""
    form = WagerForm()
    if form.is_acceptable():
        try:
            wager = form.wager.data
            before = _play(seat, wager, games) if games else make(PlaceWager(wager))
            return answer(lambda now: _draw(now, before=before))
        except Conflict:
            flash(OUT_OF_DATE, "calm")
            return go_to(".page", wager=form.wager.text[:MAX_TYPED])
        except IllegalMove as refusal:
            if seat_notices(seat, CRAPS).is_stopped:  # which is no fault of the wager
                flash(refusal.worded(money), "refusal")
                return go_to(".page", wager=form.wager.text[:MAX_TYPED])
            form.refuse("wager", refusal.worded(money))
    return form.reply(lambda: _draw(seat, form.wager.text, form.refusals))


def _play(seat: Seat, wager: int, games: int) -> State | None:
    """Play whole games. Return the state before the last move, or None for a repeated request."""
    on_offer = whole_games.games_on_offer(seat, signpost(seat))
    if not on_offer:
        if is_repeated(PlaceWager(wager), 2 * games):  # this press may have finished the task
            return None
        raise IllegalMove("Whole games can be played only during a lesson's task.")
    if not (start := make(PlaceWager(wager), 2 * games)):
        return None
    before = whole_games.play_on(min(games, on_offer))
    if games > 1:
        flash(whole_games.summary(start, my_seat().state))
    return before


def _draw(
    seat: Seat,
    typed: str | None = None,
    refusals: list[str] | None = None,
    before: State | None = None,
) -> str:
    """Draw the page. `typed` is a wager not yet placed, and `before` the state before a move."""
    state = seat.state
    task = signpost(seat)
    offers_whole_games = whole_games.games_on_offer(seat, task) > 0
    again = str(whole_games.usual_wager(state)) if state.craps or offers_whole_games else ""
    if task and task.hint and task.hint.wager:
        again = str(task.hint.wager)
    is_chart_on_page = before is not None and before.balance == state.balance
    return render_template(
        "playing/craps/page.html",
        seat=seat,
        seat_notices=seat_notices(seat, CRAPS),
        task=task,
        offers_whole_games=offers_whole_games,
        board=board(state),
        reveal=reveal(before, state),
        typed=typed,
        wager=again if typed is None else typed,
        refusals=refusals,
        is_chart_on_page=is_chart_on_page,
        chart=None if is_chart_on_page else bankroll_chart(seat, CHARTED_RESULTS),
    )
