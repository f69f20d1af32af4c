"""The Vingt-et-un page, with its coach, and its moves."""

from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from webapp.analysis import best_play
from webapp.analysis.coach import advice
from webapp.engine.game import Action, IllegalMove
from webapp.engine.vingt_et_un import VingtEtUn, dice_for
from webapp.play.move import Move
from webapp.play.skill import is_ready_for_final_stay, skill
from webapp.play.vingt_et_un import Decide, NewGame, SwitchCoach
from webapp.storage.practice_progress import games_since
from webapp.storage.records import VingtEtUnRecord
from webapp.storage.seats import Seat
from webapp.storage.state import State
from webapp.storage.totals import VINGT_ET_UN
from webapp.views.playing.moves import answer, make
from webapp.views.playing.notices import seat_notices
from webapp.views.playing.vingt_et_un.board import lanes, reveal, risk
from webapp.views.shared.buttons import chosen_button
from webapp.views.shared.forms import Form, HouseRulesFields
from webapp.views.shared.request_lock import game_lock
from webapp.views.shared.site import my_seat, site
from webapp.views.shared.visibility import visible

pages = Blueprint("vingt_et_un", __name__)
pages.add_app_template_global(lanes, "vingt_et_un_lanes")  # the review and practice draw them too

GAMES_READ = 30  # enough to hold the recent ones, if some were coached


class NewGameForm(Form, HouseRulesFields):
    pass


@pages.get("/vingt-et-un")
@game_lock
def page() -> ResponseReturnValue:
    return _draw(my_seat())


@pages.post("/vingt-et-un")
@game_lock
def move() -> ResponseReturnValue:
    before = make(chosen_button(BUTTONS)())
    return answer(lambda seat: _draw(seat, before))


def _new_game() -> NewGame:
    form = NewGameForm()
    if not form.is_acceptable():
        raise IllegalMove(" ".join(form.refusals))
    return NewGame(**asdict(form.house_rules))


def _decide(action: Action, to_the_end: bool = False) -> Move:
    return Decide(action, to_the_end, coach_hidden=not visible().coach, real_choices_only=True)


def _switch_coach(on: bool) -> Move:
    if not visible().coach:
        raise IllegalMove("Your teacher has hidden the coach for now.")
    return SwitchCoach(on)


BUTTONS: dict[str, Callable[[], Move]] = {
    "new": _new_game,
    "new-harder": lambda: replace(_new_game(), stay_is_final=True),
    "roll": partial(_decide, Action.ROLL),
    "stay": partial(_decide, Action.STAY),
    "stay-to-the-end": partial(_decide, Action.STAY, to_the_end=True),
    "coach-on": partial(_switch_coach, on=True),
    "coach-off": partial(_switch_coach, on=False),
}


def _latest_games(seat: Seat) -> list[VingtEtUnRecord]:
    with site().database.reading() as connection:
        return games_since(connection, seat, version=0, most=GAMES_READ)


def _draw(seat: Seat, before: State | None = None) -> str:
    state, shown = seat.state, visible()
    record, playing = state.vingt_et_un, state.in_vingt_et_un
    next_rules = record.rules if record and not seat.classroom else seat.settings.house_rules
    game = record.game if record else VingtEtUn(next_rules)
    is_coaching = state.coach and shown.coach
    latest = [] if playing else _latest_games(seat)
    return render_template(
        "playing/vingt_et_un/page.html",
        seat=seat,
        seat_notices=seat_notices(seat, VINGT_ET_UN),
        record=record,
        turns=record.turns if record else (),
        game=game,
        playing=playing,
        dice_next=dice_for(game.player),
        risk=risk(game.player),
        skill=skill(latest) if shown.review else None,
        offers_harder_game=not seat.classroom and is_ready_for_final_stay(latest),
        reveal=reveal(before, state),
        is_coaching=is_coaching,
        advice=advice(game) if playing and is_coaching else None,
        chances=best_play.chances(game) if playing and shown.odds else None,
        rules=game.rules if playing else next_rules,
        form=None if playing or seat.classroom else NewGameForm(True, data=asdict(next_rules)),
    )
