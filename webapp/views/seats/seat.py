"""A browser's seats: switching between them, and leaving them to the next person."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug import Response

from webapp import typed
from webapp.engine.game import IllegalMove
from webapp.storage import browsers
from webapp.storage.session import session
from webapp.views.seats.next_person import mark_new_player
from webapp.views.shared import teacher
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
        may_play_alone=all(each.classroom for each in session.seats),
        is_teacher=teacher.is_teacher(),
    )


@pages.get("/seat/code")
def code() -> ResponseReturnValue:
    return render_template("seats/code.html", seat=my_seat())


@pages.get("/new-player")
def new_player() -> ResponseReturnValue:
    if not session.seats:
        return _go_to_next_page()
    then = request.args.get("then")
    return render_template("seats/new_player.html", is_teacher=teacher.is_teacher(), then=then)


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


def _new_player() -> Response:
    warned_about = request.form.get("seat")
    if warned_about and session.seats and warned_about not in [str(s.id) for s in session.seats]:
        flash("That page was about somebody else, so nothing changed.", "calm")
        return _go_to_next_page()
    answer = request.form.get("teacher")
    if answer is None and session.seats and teacher.is_teacher():
        return go_to(".new_player", then=request.args.get("then"))
    if answer == "sign-out":
        teacher.sign_out()
    with site().database.writing() as connection:
        browsers.forget(connection, session.browser)
    kept = {"teacher": session["teacher"]} if "teacher" in session else {}
    session.clear()
    session.update(kept)
    mark_new_player()
    if answer == "sign-out":
        flash("The teacher is signed out.")
    return _go_to_next_page()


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
