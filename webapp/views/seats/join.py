"""Joining a class. Nothing here counts failures by address: a whole school may share one."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp import typed
from webapp.engine.game import IllegalMove
from webapp.play import seating
from webapp.storage import classes, roster_lines
from webapp.storage.classes import Classroom
from webapp.storage.seats import Seat
from webapp.storage.session import session
from webapp.views.seats import card, forgetting
from webapp.views.shared.forms import CodeField, Form, NameField
from webapp.views.shared.request_lock import join_lock
from webapp.views.shared.site import go_to, site

pages = Blueprint("join", __name__)

NO_SUCH_CLASS = "No class has that code. Check it against the board."


class JoinForm(Form):
    code = CodeField("Class code", optional=True)
    name = NameField("Name", optional=True)  # a class with aliases needs none


@pages.route("/join", methods=["GET", "POST"])
@pages.route("/join/<code>", methods=["GET", "POST"])
@join_lock
def page(code: str = "") -> ResponseReturnValue:
    """Ask for the code, then whether the browser's last player is still here, then for a name."""
    form = JoinForm(data={"code": code})
    is_acceptable = form.is_acceptable()
    wanted = typed.code(form.code.text or code)
    with site().database.reading() as connection:
        classroom = classes.find(connection, wanted) if wanted else None
        closed = seating.why_not_joinable(classroom, connection) if classroom else None
        has_cards = classroom and roster_lines.count(connection, classroom) > 0

    if not classroom:
        if card.exists(wanted):
            return card.go_to_confirm(wanted)
        if card.has_card_length(wanted):
            form.refuse("code", card.NO_SUCH_CARD)
        if (wanted or form.sent is not None) and not form.code.errors:
            form.refuse("code", NO_SUCH_CLASS if wanted else "Class code is missing.")
        return form.page("seats/join_code.html", 404 if code else None)
    held = forgetting.held_in(classroom)
    if classroom.settings.roster_only and not classroom.settings.ended and not held:
        return card.ask_for_code(classroom, closed if form.name.text else None)
    has_more_to_ask = session.seats or closed or not classroom.settings.aliases
    if form.sent is not None and not code and "name" not in form.sent and has_more_to_ask:
        return go_to(".page", code=classroom.code)

    last = held or session.seat or next(iter(session.seats), None)
    still = request.values.get("still")
    is_same_player = last and not held and still == str(last.id)
    # Our form says whom it was drawn for. Somebody else may have sat down here since.
    is_stale = last and not held and not is_same_player and still is not None
    if is_acceptable and is_stale:
        return go_to(".page", code=classroom.code)
    if is_acceptable and (joined := _join(form, classroom, held)):
        return joined
    if last and not (is_same_player or form.refusals or (closed and not held)):
        return _ask_if_still_here(classroom, last, is_in_class=last is held)
    if last and is_same_player and not form.refusals:
        form.name.data = last.name
    return form.page(
        "seats/join.html",
        classroom=classroom,
        closed=closed,
        has_cards=has_cards,
        still=still if is_same_player else "",
    )


def _ask_if_still_here(classroom: Classroom, last: Seat, is_in_class: bool) -> str:
    """Ask about the browser's seat in this class, or else about the seats that have `last`'s name.

    No forgets only those. Any other may be the visitor's own, and gets its own question.
    """
    seats = [last] if is_in_class else [each for each in session.seats if each.name == last.name]
    return render_template(
        "seats/still_here.html",
        classroom=classroom,
        last=last,
        is_in_class=is_in_class,
        asked=forgetting.all_shown(seats),
    )


def _join(form: JoinForm, classroom: Classroom, held: Seat | None) -> ResponseReturnValue | None:
    if held and not classroom.settings.aliases and form.name.data not in (None, held.name):
        flash("Somebody has already joined from this browser.", "calm")
        return go_to(".page", code=classroom.code)
    try:
        if not (held or classroom.settings.aliases):
            typed.name(form.name.text)
        seat = seating.sit_down(
            site().database, session.browser, form.name.data or "", classroom.code
        )
    except typed.Unreadable as refusal:
        form.refuse("name", str(refusal))
    except IllegalMove as refusal:
        form.refuse("code", str(refusal))
    else:
        if held:
            flash(f"You are back in your seat, {held.name}.")
        return go_to("lesson.page" if seat.lesson else "home.page")
    return None
