"""A player's history, and the summary of their results."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.analysis import craps_odds
from webapp.analysis.statistics import ENOUGH_THROWS, fairness
from webapp.play.bankroll import NewRound, SitDown, StartOver
from webapp.storage import history
from webapp.storage.history import Logged
from webapp.storage.records import CrapsRecord, TableThrow, VingtEtUnRecord
from webapp.storage.seats import Seat
from webapp.storage.totals import CRAPS, GAME_TITLES, TABLE, VINGT_ET_UN
from webapp.views.shared.charts import balance_label, dice_chart
from webapp.views.shared.site import my_seat, page_number, shows, site
from webapp.views.shared.svg import Chart, from_zero
from webapp.views.shared.wording import in_points

pages = Blueprint("history", __name__)

PAGE_SIZE = 20
CHARTED = 300
CHANGES_BALANCE = [CRAPS, TABLE, SitDown.name, StartOver.name, NewRound.name]


def _record(logged: Logged) -> object:
    record = logged.record or {}
    if logged.kind == CRAPS:
        return CrapsRecord.from_json(record)
    if logged.kind == VINGT_ET_UN:
        return VingtEtUnRecord.from_json(record)
    return TableThrow.from_json(record) if logged.kind == TABLE else record


@pages.get("/history")
def page() -> ResponseReturnValue:
    seat, number = my_seat(), page_number()
    game = request.args.get("game") if request.args.get("game") in GAME_TITLES else None
    with site().database.reading() as connection:
        found = history.entries(connection, seat.id, game, (number - 1) * PAGE_SIZE, PAGE_SIZE + 1)
    if number > 1 and not found:
        abort(404, "Your history does not have that many pages.")
    has_summary = number == 1 and not game
    return render_template(
        "studying/history.html",
        seat=seat,
        entries=[(logged, _record(logged)) for logged in found[:PAGE_SIZE]],
        page=number,
        more=len(found) > PAGE_SIZE,
        game=game,
        has_summary=has_summary,
        **(_summary(seat) if has_summary else {}),
    )


def _summary(seat: Seat) -> dict[str, object]:
    with site().database.reading() as connection:
        balances = history.balances(connection, seat.id, CHANGES_BALANCE, CHARTED + 1)
    dice = seat.state.totals.dice
    return {
        "house_edge": craps_odds.house_edge(),
        "bankroll_chart": _bankroll_chart(balances),
        "dice_chart": dice_chart("Your dice", dice, shows("odds")),
        "throws": sum(dice.values()),
        "fairness": fairness(dice),
        "enough": ENOUGH_THROWS,
    }


def _bankroll_chart(balances: list[int]) -> Chart:
    title = "Your bankroll" + (f": the last {CHARTED} results" if len(balances) > CHARTED else "")
    x = from_zero("Games and table throws", len(balances) - 1, fit=True)
    y = from_zero(balance_label(in_points()), max(balances))
    chart = Chart(title, x, y, ("After", y.label), list(enumerate(balances)))
    chart.line(enumerate(balances))
    chart.dot(len(balances) - 1, balances[-1])
    return chart
