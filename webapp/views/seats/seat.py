"""A player's seats: switching between them, leaving, and getting one back."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp import typed
from webapp.engine.game import IllegalMove
from webapp.storage import browsers, seats
from webapp.storage.seats import Seat
from webapp.storage.session import session
from webapp.views.playing.moves import pressed
from webapp.views.seats import seat_links
from webapp.views.shared.forms import CodeField, Form
from webapp.views.shared.site import go_to, my_seat, other_seats, site

pages = Blueprint("seat", __name__)


class RecoveryForm(Form):
    code = CodeField("Recovery code")


@pages.get("/seat")
def page() -> ResponseReturnValue:
    return render_template("seats/seat.html", seat=my_seat(), others=other_seats())


@pages.post("/seat")
def change() -> ResponseReturnValue:
    pressed({"new-player": _new_player, "alone": _play_alone, "switch": _switch})()
    if code := typed.code(request.args.get("then", "")):
        return go_to("join.page", code=code)
    return go_to("home.page")


def _new_player() -> None:
    with site().database.writing() as connection:
        browsers.forget(connection, session.browser)
    session.clear()


def _play_alone() -> None:
    with site().database.writing() as connection:
        browsers.stand_up(connection, session.browser)


def _switch() -> None:
    held = {str(seat.id): seat for seat in [*other_seats(), session.seat] if seat}
    if (wanted := request.form.get("seat", "")) not in held:
        raise IllegalMove("This browser does not have that seat.")
    _sit_at(held[wanted])


def _sit_at(seat: Seat) -> None:
    with site().database.writing() as connection:
        browsers.lock(connection, session.browser)
        browsers.sit_at(connection, session.browser, seat)
    flash(f"Welcome back, {seat.name}.")


@pages.route("/recover", methods=["GET", "POST"])
def recover() -> ResponseReturnValue:
    form = RecoveryForm()
    if form.is_acceptable():
        with site().database.reading() as connection:
            seat = seats.by_recovery_code(connection, form.code.data)
        if seat:
            _sit_at(seat)
            return go_to("home.page")
        length = seats.RECOVERY_CODE_LENGTH
        form.refuse("code", f"No seat has that recovery code. It has {length} letters and digits.")
    return render_template("seats/recover.html", form=form), form.status


@pages.route("/recover/<ticket>", methods=["GET", "POST"])
def follow_link(ticket: str) -> ResponseReturnValue:
    seat = seat_links.seat_for(ticket)
    if request.method == "POST":
        _sit_at(seat)
        return go_to("home.page")
    return render_template("seats/recover_link.html", seat=seat)
