"""The page on which a student throws their mystery die. Its template is never given the die."""

from dataclasses import dataclass

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from webapp.engine.dice import FACES
from webapp.engine.loaded_die import Counts, expected_count
from webapp.play.loaded_die import ThrowDie, hands, present_task, task_name
from webapp.storage.seats import Seat
from webapp.views.playing.moves import answer, make
from webapp.views.playing.notices import seat_notices
from webapp.views.shared.buttons import chosen_button
from webapp.views.shared.request_lock import game_lock
from webapp.views.shared.site import go_to, my_seat
from webapp.views.shared.templating import macro

pages = Blueprint("loaded_die", __name__)

BATCHES = (1, 5, 20)
MAX_PRESSES = 6  # the main button throws the smallest batch that finishes a task in so many
BUTTONS = {f"throw-{batch}": ThrowDie(batch) for batch in BATCHES}


@dataclass(frozen=True)
class FaceColumn:
    face: int
    count: int
    height: float  # a percentage


def columns(counts: Counts, target: int) -> Markup:
    """A column for each face. The scale is set for the whole task, so that they grow."""
    top = max(*counts, 2 * float(expected_count(target)))
    expected = float(expected_count(sum(counts)))
    return macro(
        "playing/loaded_die/columns.html",
        "columns",
        each=[
            FaceColumn(face, count, round(100 * count / top, 1))
            for face, count in zip(FACES, counts, strict=True)
        ],
        expected=f"{round(expected, 1):g}",
        level=round(100 * expected / top, 1),
    )


@pages.get("/loaded-die")
@game_lock
def page() -> ResponseReturnValue:
    seat = my_seat()
    if not present_task(seat):
        return go_to("lesson.page" if seat.place else "home.page")
    return _draw(seat)


@pages.post("/loaded-die")
@game_lock
def move() -> ResponseReturnValue:
    make(chosen_button(BUTTONS))
    return answer(_draw) if present_task(my_seat()) else go_to(".page")


def _draw(seat: Seat) -> str:
    place = present_task(seat)
    assert place, "both routes have checked"
    hand, target = hands(seat.state).get(task_name(place)), place.rules.target
    counts = hand.counts if hand else [0] * len(FACES)
    left = target - sum(counts)
    batch = next((each for each in BATCHES if each * MAX_PRESSES >= target), BATCHES[-1])
    return render_template(
        "playing/loaded_die/page.html",
        seat=seat,
        seat_notices=seat_notices(seat),
        columns=columns(counts, target),
        latest=hand.latest[-BATCHES[-1] :] if hand else (),
        thrown=sum(counts),
        left=left,
        batch=batch,
        next_batch=min(batch, left),
    )
