"""The review of one finished game."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.analysis import best_play, craps_odds
from webapp.analysis.chance import Chances
from webapp.analysis.coach import Advice, advice
from webapp.analysis.review import Review, ReviewedTurn, review
from webapp.chart import Chart, from_zero
from webapp.engine.game import Result
from webapp.storage import history
from webapp.storage.records import CrapsRecord, VingtEtUnRecord
from webapp.storage.totals import CRAPS, VINGT_ET_UN
from webapp.views.shared.site import go_to, my_seat, site
from webapp.views.shared.visibility import Feature, require_shown
from webapp.views.shared.wording import adding_up, whole_percents

pages = Blueprint("review", __name__)

PLACES = 3
GRAVE_COST = Fraction(1, 10)


@dataclass(frozen=True)
class ShownTurn:
    number: int
    exact: ReviewedTurn
    luck: Fraction
    cost: Fraction

    @property
    def round(self) -> int:
        return (self.number + 1) // 2

    @property
    def is_grave(self) -> bool:
        return self.cost >= GRAVE_COST

    @property
    def advice(self) -> Advice:
        return advice(self.exact.before)


@dataclass(frozen=True)
class ShownReview:
    """A review, rounded so that the turns add up to the totals, and the totals to the result."""

    starting_value: Fraction
    luck: Fraction
    cost: Fraction
    turns: list[ShownTurn]

    @property
    def mistakes(self) -> list[ShownTurn]:
        return [turn for turn in self.turns if turn.exact.cost]


def rounded(exact: Review) -> ShownReview:
    # Luck takes up the rounding, so that a start or a mistake reads the same from game to game.
    start, cost = round(exact.starting_value, PLACES), round(exact.cost, PLACES)
    result = exact.starting_value + exact.luck - exact.cost
    luck = result - start + cost
    lucks = _adding_up_to(luck, [turn.luck for turn in exact.turns])
    costs = _adding_up_to(cost, [turn.cost for turn in exact.turns])
    turns = enumerate(zip(exact.turns, lucks, costs, strict=True), start=1)
    return ShownReview(start, luck, cost, [ShownTurn(number, *turn) for number, turn in turns])


def _adding_up_to(total: Fraction, parts: Sequence[Fraction]) -> list[Fraction]:
    """Round parts whose total has been rounded already. Those that are not 0 share its change."""
    change = (total - sum(parts)) / max(sum(part != 0 for part in parts), 1)
    return adding_up([part and part + change for part in parts], PLACES)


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
        reviewed, chances = None, [craps_odds.chances(each) for each in record.positions]
    elif logged and logged.record and logged.kind == VINGT_ET_UN:
        record = VingtEtUnRecord.from_json(logged.record)
        reviewed = rounded(review(record.rules, record.turns))
        chances = [best_play.chances(each) for each in record.positions]
    else:
        abort(404, "You have no finished game at this address.")

    last = len(record.turns)
    turn = min(max(request.args.get("turn", last, type=int), 0), last)
    chart = _swings_chart(chances, in_rounds=reviewed is not None)
    turns_in_step = 2 if reviewed else 1
    for mistake in reviewed.mistakes if reviewed else []:
        chart.dot(mistake.number / turns_in_step, 100 * chances[mistake.number].win, "mistake")
    chart.dot(turn / turns_in_step, 100 * chances[turn].win, "here")
    return render_template(
        "studying/review.html",
        logged=logged,
        record=record,
        review=reviewed,
        chances=chances,
        turn=turn,
        chart=chart,
    )


def _swings_chart(chances: list[Chances], in_rounds: bool) -> Chart:
    """Chart the chances after each throw of craps, or through each round of Vingt-et-un."""
    results, turns_in_step = (list(Result), 2) if in_rounds else ([Result.WIN], 1)
    rows = [
        [step, *(shown[result] for result in results)]
        for step, shown in enumerate(map(whole_percents, chances[::turns_in_step]))
    ]
    x = from_zero("Round" if in_rounds else "Throw", len(rows) - 1, fit=True)
    y = from_zero("Chance" if in_rounds else "Chance of winning", 100, "%")
    chart = Chart("How the game swung", x, y, [x.label, *(each.title() for each in results)], rows)
    points = [(turn / turns_in_step, each) for turn, each in enumerate(chances)]
    if in_rounds:
        not_losing = [(at, 100 * (each.win + each.tie)) for at, each in points]
        chart.line(not_losing, "simulated", "Win or tie")
    chart.line([(at, 100 * each.win) for at, each in points], label="Win" if in_rounds else "")
    return chart
