"""Getting a seat back, by its recovery code or by a teacher's link."""

from typing import NoReturn

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.storage import browsers, seat_admin, seats
from webapp.storage.seats import Seat
from webapp.storage.session import session
from webapp.views.seats import card, tickets
from webapp.views.seats.next_person import mark_new_player
from webapp.views.shared.forms import Checkbox, CodeField, Form
from webapp.views.shared.site import go_to, site

pages = Blueprint("recover", __name__)

NO_SUCH_SEAT = (
    f"No seat has that recovery code. It has {seats.RECOVERY_CODE_LENGTH} letters and digits."
)


class RecoveryForm(Form):
    code = CodeField("Recovery code")
    forget = Checkbox(default=True)


def _holds(seat_id: int) -> bool:
    return any(each.id == seat_id for each in session.seats)


def _welcome(seat: Seat, is_someone_else: bool) -> ResponseReturnValue:
    if is_someone_else:
        mark_new_player()
    flash(f"Welcome back, {seat.name}.")
    return go_to("home.page")


@pages.route("/recover", methods=["GET", "POST"])
def by_code() -> ResponseReturnValue:
    form = RecoveryForm()
    if form.is_acceptable():
        with site().database.reading() as connection:
            seat = seats.by_recovery_code(connection, form.code.data)
        if seat:
            is_someone_else = form.forget.data and not _holds(seat.id)
            with site().database.writing() as connection:
                is_seated = browsers.sit_at(connection, session.browser, seat, is_someone_else)
            if is_seated:
                return _welcome(seat, is_someone_else)
        if card.exists(form.code.data):
            return card.go_to_confirm(form.code.data)
        form.refuse(
            "code", card.NO_SUCH_CARD if card.has_card_length(form.code.data) else NO_SUCH_SEAT
        )
    return form.page("seats/recover.html")


def _dead_link() -> NoReturn:
    abort(404, "This link has been used or has expired. Ask your teacher for a new one.")


@pages.route("/recover/<ticket>", methods=["GET", "POST"])
def by_link(ticket: str) -> ResponseReturnValue:
    found = tickets.read(ticket) or _dead_link()
    seat = found.seat
    if not found.is_live:
        # After a second press or a lost reply, this is the browser that used the link.
        return go_to("home.page") if _holds(seat.id) else _dead_link()
    if request.method != "POST":
        return render_template("seats/recover_link.html", seat=seat, is_held=_holds(seat.id))

    is_someone_else = "forget" in request.form and not _holds(seat.id)
    with site().database.writing() as connection:
        browsers.lock(connection, session.browser)
        held = browsers.all_seats(connection, session.browser)
        if not browsers.sit_at(connection, session.browser, seat, is_someone_else):
            _dead_link()
        is_first = seat_admin.use_link(connection, seat, found.links_used)
        if not is_first and seat.id not in [each.id for each in held]:
            _dead_link()  # which also undoes the taking
    return _welcome(seat, is_someone_else)
