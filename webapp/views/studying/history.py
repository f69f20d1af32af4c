"""A player's history, and the review of each finished game."""

from fractions import Fraction

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.analysis import best_play, craps_odds
from webapp.analysis.review import review
from webapp.analysis.statistics import ENOUGH_THROWS, fairness
from webapp.play.bankroll import NewRound, SitDown, StartOver
from webapp.storage import history
from webapp.storage.history import Logged
from webapp.storage.records import CrapsRecord, TableThrow, VingtEtUnRecord
from webapp.storage.seats import Seat
from webapp.storage.totals import CRAPS, GAME_TITLES, TABLE, VINGT_ET_UN
from webapp.views.shared.charts import balance_label, dice_chart
from webapp.views.shared.site import go_to, my_seat, page_number, require_shown, shows, site
from webapp.views.shared.svg import Chart, from_zero
from webapp.views.shared.wording import in_points, percent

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


@pages.get("/history/vingt-et-un")
def latest() -> ResponseReturnValue:
    seat = my_seat()
    with site().database.reading() as connection:
        found = history.entries(connection, seat.id, VINGT_ET_UN, skip=0, most=1)
    return go_to(".game", version=found[0].version) if found else go_to(".page")


@pages.get("/history/<int(max=2147483647):version>")
def game(version: int) -> ResponseReturnValue:
    seat = my_seat()
    require_shown("review")
    with site().database.reading() as connection:
        logged = history.entry(connection, seat.id, version)
    record = _record(logged) if logged else None
    if isinstance(record, CrapsRecord):
        reviewed, chances = None, [craps_odds.chances(each).win for each in record.positions]
    elif isinstance(record, VingtEtUnRecord):
        reviewed = review(record.rules, record.turns)
        chances = [best_play.chances(each).win for each in record.positions]
    else:
        abort(404, "You have no finished game at this address.")

    last = len(record.turns)
    turn = min(max(request.args.get("turn", last, type=int), 0), last)
    chart = _winning_chart(chances)
    for at, each in enumerate(reviewed.turns if reviewed else [], start=1):
        if each.cost:
            chart.dot(at, 100 * chances[at], "mistake")
    chart.dot(turn, 100 * chances[turn], "here")
    return render_template(
        "studying/review.html",
        logged=logged,
        record=record,
        review=reviewed,
        chances=chances,
        turn=turn,
        chart=chart,
    )


def _winning_chart(chances: list[Fraction]) -> Chart:
    x, y = from_zero("Turn", len(chances) - 1, fit=True), from_zero("Chance of winning", 100, "%")
    rows = list(enumerate(map(percent, chances)))
    chart = Chart("How the game swung", x, y, (x.label, y.label), rows)
    chart.line(enumerate(100 * chance for chance in chances))
    return chart
