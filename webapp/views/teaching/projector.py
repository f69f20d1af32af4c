"""The projector's page of a class's results. It reads running totals, and never the history."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.analysis import best_play, craps_odds
from webapp.analysis.statistics import ENOUGH_THROWS, fairness
from webapp.engine.bankroll import is_broke
from webapp.lessons.figures import win_rate
from webapp.storage import class_totals, seat_lists
from webapp.storage.classes import Classroom, Feature
from webapp.storage.totals import CRAPS
from webapp.views.shared.charts import balance_counts, dice_chart, histogram
from webapp.views.shared.site import site
from webapp.views.teaching import links, slides
from webapp.views.teaching.lookup import read_class
from webapp.views.teaching.ranking import MIN_DECISIONS, rank

pages = Blueprint("projector", __name__)

PANELS = ("join", "craps", "dice", "bankrolls", "vingt-et-un")
LISTED = 6  # students in the ranking, and positions that go wrong


@pages.get("/<code>/projector")
def page(code: str) -> ResponseReturnValue:
    only = request.args.get("only") if request.args.get("only") in PANELS else None
    classroom = read_class(code)
    if classroom.lesson and not classroom.settings.ended and not only:
        return slides.present_slide(classroom)
    return _free_play(classroom, only)


def _free_play(classroom: Classroom, only: str | None) -> str:
    attempt = min(max(request.args.get("simulate", 0, type=int), 0), 1_000_000)
    with site().database.snapshot() as connection:
        theory = classroom.settings_now.shows(Feature.ODDS)
        attempt = attempt if theory else 0
        totals = class_totals.read(connection, classroom.id)
        wanted = win_rate.games_to_plot(totals.games(CRAPS))
        real = class_totals.wins_after(connection, classroom.id, wanted)
        balances = seat_lists.balances(connection, classroom)
        arrivals = seat_lists.latest_arrivals(connection, classroom, 60 if only else 30)
        scores = seat_lists.decision_scores(connection, classroom, MIN_DECISIONS)

    simulated = (
        win_rate.simulate_more(real, seed=classroom.id * 1_000_003 + attempt) if attempt else []
    )
    stumbles = sorted(totals.stumbles(), key=lambda each: (-each.wrong, each.met, repr(each.game)))
    highest = max([2 * classroom.settings.bankroll, *balances])
    return render_template(
        "teaching/projector.html",
        classroom=classroom,
        only=only,
        attempt=attempt or None,
        still="still" in request.args or None,
        theory=theory,
        # The positions that go wrong come with the right move, which is the coach's to give.
        with_answers=classroom.settings_now.shows(Feature.COACH),
        totals=totals,
        **links.invitation(classroom.code),
        present=len(balances),
        broke=sum(map(is_broke, balances)),
        arrivals=arrivals,
        exact=craps_odds.chances().win,
        win_chart=win_rate.chart(real, simulated, theory),
        simulated=simulated,
        more_games=win_rate.MORE_GAMES,
        dice_chart=dice_chart("The class's dice", totals.dice, theory),
        fairness=fairness(totals.dice),
        enough=ENOUGH_THROWS,
        bankroll_chart=histogram(
            "Bankrolls", balance_counts(balances, highest), classroom.settings.points
        ),
        ranking=rank(scores, LISTED),
        least=MIN_DECISIONS,
        stumbles=[(each, best_play.verdict(each.game)) for each in stumbles[:LISTED]],
    )
