from flask import Blueprint, render_template

from tests.pig.game import PART, PIG, Begin, Roll
from webapp.views.playing.moves import answer, make
from webapp.views.playing.notices import seat_notices
from webapp.views.shared.buttons import chosen_button
from webapp.views.shared.games import GamePages
from webapp.views.shared.site import my_seat
from webapp.views.shared.templating import macro

pages = Blueprint("pig", __name__, template_folder="templates")


def draw(seat):
    pig = PART.read(seat.state)
    return render_template(
        "pig/page.html", seat=seat, seat_notices=seat_notices(seat, PIG), pig=pig
    )


@pages.get("/pig")
def page():
    return draw(my_seat())


@pages.post("/pig")
def move():
    make(chosen_button({"begin": Begin(), "roll": Roll()}))
    return answer(draw)


PAGES = GamePages(
    blueprint=pages,
    rules=lambda: "Roll until you reach 10, or roll a 1.",
    menu_line=lambda state: "Your pig is waiting." if PART.at_stake(state) else "Dare to roll.",
    icon=(1,),
    leads_menu=True,
    played=lambda totals: totals.games(PIG),
    history_summary=lambda state: f"Games of Pig: {state.totals.games(PIG)}",
    history_entry=lambda logged: macro("pig/history.html", "entry", logged=logged),
    voided=lambda notes: "Your game of Pig was voided." if notes.get(PIG) else "",
    sitting=lambda entries: f"Games of Pig: {len(entries)}" if entries else "",
)
