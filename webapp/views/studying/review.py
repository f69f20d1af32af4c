"""The review of one finished game."""

from fractions import Fraction

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.analysis import best_play, craps_odds
from webapp.analysis.review import review
from webapp.storage import history
from webapp.storage.records import CrapsRecord, VingtEtUnRecord
from webapp.storage.totals import CRAPS, VINGT_ET_UN
from webapp.views.shared.site import go_to, my_seat, site
from webapp.views.shared.svg import Chart, from_zero
from webapp.views.shared.visibility import Feature, require_shown
from webapp.views.shared.wording import percent

pages = Blueprint("review", __name__)


@pages.get("/history/vingt-et-un")
def latest() -> ResponseReturnValue:
    seat = my_seat()
    with site().database.reading() as connection:
        found = history.entries(connection, seat.id, VINGT_ET_UN, skip=0, most=1)
    return go_to(".page", version=found[0].version) if found else go_to("history.page")


@pages.get("/history/<int(max=2147483647):version>")
def page(version: int) -> ResponseReturnValue:
    seat = my_seat()
    require_shown(Feature.REVIEW)
    with site().database.reading() as connection:
        logged = history.entry(connection, seat.id, version)
    record: CrapsRecord | VingtEtUnRecord
    if logged and logged.record and logged.kind == CRAPS:
        record = CrapsRecord.from_json(logged.record)
        reviewed, chances = None, [craps_odds.chances(each).win for each in record.positions]
    elif logged and logged.record and logged.kind == VINGT_ET_UN:
        record = VingtEtUnRecord.from_json(logged.record)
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
