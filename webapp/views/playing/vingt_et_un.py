"""Vingt-et-un, with its coach."""

from dataclasses import asdict

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.analysis import best_play
from webapp.engine.game import Action, IllegalMove
from webapp.engine.vingt_et_un import VingtEtUn
from webapp.play.move import Move
from webapp.play.vingt_et_un import Decide, NewGame, SwitchCoach
from webapp.views.playing.moves import make, moving_seat, pressed
from webapp.views.shared.forms import Form, HouseRulesFields
from webapp.views.shared.site import go_to, my_seat

pages = Blueprint("vingt_et_un", __name__)

BUTTONS: dict[str, Move] = {
    "roll": Decide(Action.ROLL),
    "stay": Decide(Action.STAY),
    "stay-to-the-end": Decide(Action.STAY, to_the_end=True),
    "coach-on": SwitchCoach(on=True),
    "coach-off": SwitchCoach(on=False),
}


class NewGameForm(Form, HouseRulesFields):
    pass


@pages.get("/vingt-et-un")
def page() -> ResponseReturnValue:
    seat = my_seat()
    record = seat.state.vingt_et_un
    next_rules = record.rules if record and not seat.classroom else seat.settings.house_rules
    playing = seat.state.in_vingt_et_un
    return render_template(
        "playing/vingt_et_un/page.html",
        seat=seat,
        game=record.game if record else VingtEtUn(next_rules),
        rules=record.rules if record and playing else next_rules,
        form=None if playing or seat.classroom else NewGameForm(data=asdict(next_rules)),
        best_play=best_play,
    )


@pages.post("/vingt-et-un")
def move() -> ResponseReturnValue:
    moving_seat()
    if request.form.get("move") == "new":
        form = NewGameForm()
        if not form.is_acceptable():
            raise IllegalMove(" ".join(form.refusals))
        make(NewGame(**asdict(form.house_rules)))
    else:
        make(pressed(BUTTONS))
    return go_to(".page")
