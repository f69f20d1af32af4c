"""A browser's seats: switching between them, and leaving them to the next person."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug import Response

from webapp import typed
from webapp.engine.game import IllegalMove
from webapp.storage import browsers
from webapp.storage.seats import Seat
from webapp.storage.session import session
from webapp.views.seats import forgetting
from webapp.views.shared import teacher
from webapp.views.shared.addresses import own_page
from webapp.views.shared.buttons import chosen_button
from webapp.views.shared.errors import unrecognised_form
from webapp.views.shared.site import go_to, my_seat, other_seats, site

pages = Blueprint("seat", __name__)


@pages.get("/seat")
def page() -> ResponseReturnValue:
    seat, others = my_seat(), other_seats()
    return render_template(
        "seats/seat.html",
        seat=seat,
        others=others,
        may_play_alone=not session.classes_only and all(each.classroom for each in session.seats),
        is_teacher=teacher.is_teacher(),
        asked=forgetting.all_shown(session.seats),
    )


@pages.get("/seat/code")
def code() -> ResponseReturnValue:
    """Show the recovery code of the seat in use, or of another that a question has named."""
    named = _named_seats() if "seat" in request.args else [my_seat()]
    if not named:
        return go_to("home.page")
    back = own_page(request.args.get("then", ""))
    return render_template("seats/code.html", shown=forgetting.shown(named[0]), back=back)


@pages.get("/new-player")
def new_player() -> ResponseReturnValue:
    if not (seats := _named_seats()):
        return _go_to_next_page()
    return render_template(
        "seats/new_player.html",
        asked=forgetting.all_shown(seats),
        is_teacher=teacher.is_teacher(),
        then=request.args.get("then"),
    )


@pages.post("/seat")
def change() -> ResponseReturnValue:
    return chosen_button({"new-player": _new_player, "alone": _play_alone, "switch": _switch})()


@pages.errorhandler(CSRFError)
def repeated_new_player(error: CSRFError) -> ResponseReturnValue:
    """Let a second press of New player pass, though the first ended its form's CSRF token."""
    if request.form.get("move") == "new-player" and "browser" in session and not session.seats:
        return _go_to_next_page()
    return unrecognised_form(error)


def _go_to_next_page() -> Response:
    if class_code := typed.code(request.args.get("then", "")):
        return go_to("join.page", code=class_code)
    return go_to("home.page")


def _named_seats() -> list[Seat]:
    """Return the browser's seats that the request is about. One that names none means them all."""
    ids = request.values.getlist("seat")
    return forgetting.held_among(ids) if ids else session.seats


def _new_player() -> Response:
    """Forget the seats that the page named, and ask about any that are left."""
    ids, then = [seat.id for seat in _named_seats()], request.args.get("then")
    if session.seats and not ids:
        flash("That page was about somebody else, so nothing changed.", "calm")
        return _go_to_next_page()
    answer = request.form.get("teacher")
    if answer is None and ids and teacher.is_teacher():
        return go_to(".new_player", then=then, seat=ids)
    if answer == "sign-out":
        teacher.sign_out()
    with site().database.writing() as connection:
        browsers.forget(connection, session.browser, ids)
    seats_left = session.reload()
    if not seats_left and not teacher.is_teacher():
        session.clear()  # so that no copy of the last person's cookie reaches the next one's seat
    forgetting.mark_new_player()
    if answer == "sign-out":
        flash("The teacher is signed out.")
    if seats_left:
        flash("That is done. This browser has another seat too.")
    return go_to(".new_player") if seats_left and not then else _go_to_next_page()


def _play_alone() -> Response:
    with site().database.writing() as connection:
        browsers.stand_up(connection, session.browser)
    return _go_to_next_page()


def _switch() -> Response:
    seat = {str(each.id): each for each in session.seats}.get(request.form.get("seat", ""))
    with site().database.writing() as connection:
        if not seat or not browsers.sit_at(connection, session.browser, seat):
            raise IllegalMove("This browser does not have that seat.")
    flash(f"Welcome back, {seat.name}.")
    return _go_to_next_page()
