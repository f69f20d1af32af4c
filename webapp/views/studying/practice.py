"""Practice: choose Roll or Stay in a position, and hear from the coach."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.analysis.coach import advice
from webapp.analysis.strategy_grid import grid
from webapp.engine.game import Action, IllegalMove
from webapp.engine.vingt_et_un import VingtEtUn
from webapp.play.making import why_stopped
from webapp.play.practice import Answer, PracticeProgress, key_of, questions, rules_for
from webapp.storage import practice_progress as stored
from webapp.storage.seats import Conflict, Seat
from webapp.storage.totals import VINGT_ET_UN
from webapp.views.shared.buttons import chosen_button
from webapp.views.shared.site import go_to, my_seat, site
from webapp.views.shared.visibility import Feature, require_shown

pages = Blueprint("practice", __name__)

BUTTONS = {"roll": Action.ROLL, "stay": Action.STAY, "next": None}


@pages.before_request
def check_shown() -> None:
    require_shown(Feature.COACH)


@pages.get("/practice")
def page() -> ResponseReturnValue:
    seat = my_seat()
    version, progress = _load(seat)
    rules = rules_for(seat)
    answer = progress.answer_on_show
    game = answer.game if answer else progress.question(rules, seat.id)
    return render_template(
        "studying/practice.html",
        stamp=_stamp(seat, version),
        stopped=why_stopped(seat),
        game=game,
        key=key_of(game),
        answer=answer,
        advice=answer and advice(game),
        retry=progress.retries.get(game),
        retries=len(progress.retries),
        has_other_rules=game.rules != rules,
        has_begun=progress.answered or seat.state.totals.games(VINGT_ET_UN),
        progress=progress,
        grid=grid(game.rules),
        mastered=progress.mastered(game.rules),
        to_master=sum(cell.verdict != "either" for cell in grid(game.rules).cells),
    )


@pages.post("/practice")
def press() -> ResponseReturnValue:
    seat = my_seat()
    if reason := why_stopped(seat):
        raise IllegalMove(reason)
    action = chosen_button(BUTTONS)
    _count_once(seat, Answer(_asked(seat), action) if action else None)
    return go_to(".page")


def _count_once(seat: Seat, answer: Answer | None) -> None:
    """Store an answer, or a press of Next. A repeat of the latest request changes nothing.

    Any other form from an earlier version raises Conflict, which errors.py answers calmly.
    """
    version, progress = _load(seat)
    if request.form.get("version") == _stamp(seat, version):
        later = progress.after_answer(answer) if answer else progress.after_next()
        try:
            with site().database.writing() as connection:
                stored.save(connection, seat, version, later.to_json())
            return
        except Conflict:  # the request that got there first may have been this one's twin
            version, progress = _load(seat)
    is_latest = request.form.get("version") == _stamp(seat, version - 1)
    if not is_latest or progress.answer_on_show != answer:
        raise Conflict


def _asked(seat: Seat) -> VingtEtUn:
    """The position that the form was drawn with. The house rules may have changed since."""
    _, progress = _load(seat)
    own = [*progress.retries, *([progress.latest.game] if progress.latest else [])]
    askable = questions(rules_for(seat)) | {key_of(game): game for game in own}
    try:
        return askable[request.form.get("position", "")]
    except KeyError:
        raise Conflict from None


def _load(seat: Seat) -> tuple[int, PracticeProgress]:
    """The stored progress, with the mistakes of the games finished since it was stored."""
    with site().database.reading() as connection:
        version, data = stored.load(connection, seat)
        progress = PracticeProgress.from_json(data) if data else PracticeProgress()
        games = stored.games_since(connection, seat, progress.games_read_to)
    return version, progress.with_games(games, seat.version)


def _stamp(seat: Seat, version: int) -> str:
    """Return the form's version. It names the seat, so an old page cannot answer for another."""
    return f"{seat.id}.{version}"
