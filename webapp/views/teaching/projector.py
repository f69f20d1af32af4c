"""The projector's page of a class's results. It reads running totals, and never the history."""

from dataclasses import replace

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.analysis import best_play, craps_odds
from webapp.analysis.statistics import ENOUGH_THROWS, fairness
from webapp.engine.bankroll import is_broke
from webapp.lessons.figures import win_rate
from webapp.storage import class_totals, lesson_groups, seat_lists
from webapp.storage.classes import HIDEABLE, Classroom, Feature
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
    if not only and (sheet := slides.live_sheet(classroom)):
        return slides.draw(classroom, sheet, is_live=True)
    return _free_play(classroom, only)


def _free_play(classroom: Classroom, only: str | None) -> str:
    attempt = min(max(request.args.get("simulate", 0, type=int), 0), 1_000_000)
    with site().database.snapshot() as connection:
        # The theory could give an answer to whoever has yet to do their homework.
        has_homework = bool(lesson_groups.open_homework(connection, classroom.id))
        holds_back = has_homework and "theory" not in request.args
        settings = classroom.settings_now
        settings = replace(settings, hidden=HIDEABLE) if holds_back else settings
        theory = settings.shows(Feature.ODDS)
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
        with_answers=settings.shows(Feature.COACH),
        is_held_back=classroom.settings_now.shows(Feature.ODDS) and not theory,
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
