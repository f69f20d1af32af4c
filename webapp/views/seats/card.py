"""Seat cards. Scanning or typing one leads to a question, and only the answer seats anybody.

A card lasts all term, so its code never stays in the address bar: the next person on a shared
device would find it with Back. It goes to the question in the cookie, and is shown once.
"""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp import typed
from webapp.play import seating
from webapp.storage import classes, roster_lines
from webapp.storage.classes import Classroom
from webapp.storage.roster_lines import CARD_CODE_LENGTH
from webapp.storage.seats import Seat
from webapp.storage.session import session
from webapp.views.seats import forgetting
from webapp.views.shared.forms import CodeField, Form
from webapp.views.shared.request_lock import join_lock
from webapp.views.shared.site import go_to, site

pages = Blueprint("card", __name__)

NO_SUCH_CARD = "No seat card has that code. Check it, or ask your teacher whether it was replaced."
CARD_LENGTH_HINT = f"It has {CARD_CODE_LENGTH} letters and digits."


class CardForm(Form):
    code = CodeField("Code on your seat card")


def has_card_length(code: str) -> bool:
    """Whether a code is as long as a card's, give or take one character."""
    return abs(len(code) - CARD_CODE_LENGTH) <= 1


def exists(code: str) -> bool:
    if not has_card_length(code):
        return False
    with site().database.reading() as connection:
        return roster_lines.by_card(connection, code) is not None


def go_to_confirm(code: str) -> ResponseReturnValue:
    """Redirect to the page that asks whether this card's seat is theirs."""
    session["card"] = code
    return go_to("card.page")


def ask_for_code(classroom: Classroom, refusal: str | None) -> ResponseReturnValue:
    """Ask for a card's code in place of the join page, in a class that admits only its roster."""
    if request.method == "POST":
        if refusal:
            flash(refusal, "refusal")
        return go_to("join.page", code=classroom.code)
    return render_template("seats/card_code.html", form=CardForm(blank=True), classroom=classroom)


@pages.get("/card/<code>")
def scanned(code: str) -> ResponseReturnValue:
    if exists(typed.code(code)):
        return go_to_confirm(typed.code(code))
    form = CardForm(blank=True)
    form.refuse("code", "This card no longer works. Ask your teacher for your new one.")
    return form.page("seats/card_code.html", 404)


@pages.route("/card", methods=["GET", "POST"])
@join_lock
def page() -> ResponseReturnValue:
    if request.method != "POST" and (asking := _confirm_page(session.pop("card", ""))):
        return asking
    form = CardForm()
    if form.is_acceptable():
        if request.form.get("move") == "take" and (seat := _take(form.code.data)):
            return _go_to_next_page(seat)
        if exists(form.code.data):
            return go_to_confirm(form.code.data)
        is_whole = len(form.code.data) == CARD_CODE_LENGTH
        form.refuse("code", NO_SUCH_CARD if is_whole else f"{NO_SUCH_CARD} {CARD_LENGTH_HINT}")
    return form.page("seats/card_code.html")


def _confirm_page(code: str) -> ResponseReturnValue | None:
    """Ask whether this card's seat is theirs. Return None if there is no such card."""
    with site().database.snapshot() as connection:
        line = roster_lines.by_card(connection, code)
        classroom = classes.find(connection, roster_lines.class_code_on(connection, code) or "")
        if not line or not classroom:
            return None
        hint = forgetting.namesake_hint(connection, classroom, line)
    if session.seat and session.seat.id == line.seat_id:
        return _go_to_next_page(session.seat)
    held = forgetting.held_besides(line.seat_id, classroom)
    return render_template("seats/card.html", line=line, hint=hint, classroom=classroom, held=held)


def _take(code: str) -> Seat | None:
    """Take a card's seat. Return None if the card is gone, or the question must be asked again."""
    forget = forgetting.chosen_to_forget()
    try:
        seat = seating.sit_by_card(site().database, session.browser, code, forget)
    except seating.SeatInTheWay:
        forgetting.note_seat_in_the_way()
        return None
    if seat and forget - {seat.id}:
        forgetting.mark_new_player()
    if seat and seat.settings.aliases:
        flash(f"This class uses aliases, and yours is {seat.name}.")
    return seat


def _go_to_next_page(seat: Seat) -> ResponseReturnValue:
    return go_to("lesson.page" if seat.lesson else "home.page")
