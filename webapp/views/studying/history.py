"""A player's history, and the summary of their results."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.analysis.statistics import ENOUGH_THROWS, fairness
from webapp.storage import history
from webapp.storage.seats import Seat
from webapp.views.playing.bankroll_chart import bankroll_chart
from webapp.views.shared.charts import dice_chart
from webapp.views.shared.games import site_games
from webapp.views.shared.site import my_seat, page_number, site
from webapp.views.shared.visibility import visible

pages = Blueprint("history", __name__)

PAGE_SIZE = 20
CHARTED_RESULTS = 300


@pages.get("/history")
def page() -> ResponseReturnValue:
    seat, number, games = my_seat(), page_number(), site_games()
    only = next((game.name for game in games if game.name == request.args.get("game")), None)
    with site().database.reading() as connection:
        found = history.entries(connection, seat.id, only, (number - 1) * PAGE_SIZE, PAGE_SIZE + 1)
    if number > 1 and not found:
        abort(404, "Your history does not have that many pages.")
    game_of = {kind: game for game in games for kind in game.registration.entry_kinds}
    return render_template(
        "studying/history.html",
        games=games,
        entries=[(logged, game_of.get(logged.kind or "")) for logged in found[:PAGE_SIZE]],
        page=number,
        more=len(found) > PAGE_SIZE,
        only=only,
        summary=_summary(seat) if number == 1 and not only else None,
    )


def _summary(seat: Seat) -> dict[str, object]:
    dice = seat.state.totals.dice
    return {
        "games": [game.pages.history_summary(seat.state) for game in site_games()],
        "bankroll_chart": bankroll_chart(seat, CHARTED_RESULTS),
        "dice_chart": dice_chart("Your dice", dice, visible().odds),
        "throws": sum(dice.values()),
        "fairness": fairness(dice),
        "enough": ENOUGH_THROWS,
    }
