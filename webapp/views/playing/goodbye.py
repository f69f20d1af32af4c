"""The good-bye page, which sums up the sitting: the play since the last long break."""

from itertools import pairwise

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.engine import bankroll
from webapp.play.bankroll import NewRound, StartOver
from webapp.storage import history
from webapp.storage.history import Logged
from webapp.storage.seats import Seat
from webapp.views.shared.games import site_games
from webapp.views.shared.site import go_to, my_seat, site
from webapp.views.shared.wording import in_points

pages = Blueprint("goodbye", __name__)

BREAK_SECONDS = 60 * 60  # a longer break between entries in the history begins a new sitting
MAX_ENTRIES = 1_000
REFILLS = (StartOver.name, NewRound.name)


@pages.route("/goodbye", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    """Show the summary. Quitting changes nothing: an unfinished game waits, with its wager."""
    if request.method == "POST":
        return go_to(".page")
    seat = my_seat()
    state, (entries, won) = seat.state, _latest_sitting(seat)
    played = [
        (game.pages, own)
        for game in site_games()
        if (own := [each for each in entries if each.kind in game.registration.entry_kinds])
    ]
    summaries = [game.sitting(own) for game, own in played]
    farewells = [game.farewell(own) for game, own in played if game.farewell]
    unit = "points" if in_points() else "money"
    return render_template(
        "playing/goodbye.html",
        seat=seat,
        is_broke=bankroll.is_broke(state.balance),
        closing=bankroll.closing_message(state.balance, state.starting_balance, unit),
        won=won,
        farewells=farewells,
        is_about_money=not played or len(farewells) < len(played),
        is_whole_story=won == state.balance - state.starting_balance,
        summaries=[each for each in summaries if each],
        cut_off_at=MAX_ENTRIES if len(entries) == MAX_ENTRIES else None,
        refills=sum(each.kind in REFILLS for each in entries),
    )


def _latest_sitting(seat: Seat) -> tuple[list[Logged], int]:
    """Return the sitting's entries, newest first, and its winnings without fresh bankrolls."""
    with site().database.reading() as connection:
        entries = history.entries(connection, seat.id, None, skip=0, most=MAX_ENTRIES + 1)
    sitting, won = [], 0
    for later, earlier in pairwise(entries):
        sitting.append(later)
        if later.kind not in REFILLS:
            won += later.balance - earlier.balance
        if later.at - earlier.at > BREAK_SECONDS:
            break
    return sitting, won
