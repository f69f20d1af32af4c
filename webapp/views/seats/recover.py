"""Getting a seat back, by its recovery code or by a teacher's link."""

from typing import NoReturn

from flask import Blueprint, abort, flash, make_response, render_template, request
from flask.typing import ResponseReturnValue

from webapp.engine.game import IllegalMove
from webapp.play import seating
from webapp.storage import browsers, seat_admin, seats
from webapp.storage.seats import Seat
from webapp.storage.session import session
from webapp.views.seats import card, forgetting, tickets
from webapp.views.shared.forms import CodeField, Form, ManyField
from webapp.views.shared.site import go_to, site

pages = Blueprint("recover", __name__)

NO_SUCH_SEAT = (
    f"No seat has that recovery code. It has {seats.RECOVERY_CODE_LENGTH} letters and digits."
)
LINK_USED = "This link has been used, and it works only once."
LINK_EXPIRED = f"This link has expired: it lasts for {tickets.LINK_MINUTES} minutes."
LINK_UNKNOWN = "This link is incomplete, or its seat has been reset or deleted."

ASKING = "recovery_code"  # in the cookie, on its way to a question that is shown once


class RecoveryForm(Form):
    code = CodeField("Recovery code")
    forget = ManyField("Seats to forget")


def _ask(seat: Seat, code: str | None = None) -> str:
    """Ask whether this seat is theirs, and what is to become of the browser's others."""
    return render_template(
        "seats/recover_seat.html",
        offered=forgetting.shown(seat),
        held=forgetting.held_besides(seat.id, seat.classroom),
        code=code,
    )


def _welcome(seat: Seat, forgotten: set[int]) -> ResponseReturnValue:
    if forgotten - {seat.id}:
        forgetting.mark_new_player()
    flash(f"Welcome back, {seat.name}.")
    return go_to("home.page")


def _seat_with(code: str) -> Seat | None:
    with site().database.reading() as connection:
        return seats.by_recovery_code(connection, code)


@pages.route("/recover", methods=["GET", "POST"])
def by_code() -> ResponseReturnValue:
    if request.method != "POST" and (seat := _seat_with(session.pop(ASKING, ""))):
        return _ask(seat, seat.recovery_code)
    form = RecoveryForm()
    if form.is_acceptable():
        if (seat := _seat_with(form.code.data)) and (reply := _take_by_code(seat)):
            return reply
        if card.exists(form.code.data):
            return card.go_to_confirm(form.code.data)
        form.refuse(
            "code", card.NO_SUCH_CARD if card.has_card_length(form.code.data) else NO_SUCH_SEAT
        )
    return form.page("seats/recover.html", held=forgetting.all_shown(session.seats))


def _take_by_code(seat: Seat) -> ResponseReturnValue | None:
    """Take the seat, or ask about one that is in its way. Return None if it has just been reset."""
    if session.classes_only and not seat.classroom:
        raise IllegalMove("That seat is in no class, and this site is now only for classes.")
    forget = forgetting.chosen_to_forget()
    try:
        with site().database.writing() as connection:
            is_seated = seating.take(connection, session.browser, seat, forget)
    except seating.SeatInTheWay:
        if request.form.get("move") == "take":
            forgetting.note_seat_in_the_way()
        session[ASKING] = seat.recovery_code
        return go_to(".by_code")
    return _welcome(seat, forget) if is_seated else None


def _dead_link(cause: str) -> NoReturn:
    abort(make_response(render_template("seats/dead_link.html", cause=cause), 404))


@pages.route("/recover/<ticket>", methods=["GET", "POST"])
def by_link(ticket: str) -> ResponseReturnValue:
    found = tickets.read(ticket) or _dead_link(LINK_UNKNOWN)
    seat = found.seat
    if found.is_used or found.has_expired:
        # After a second press or a lost reply, this is the browser that used the link.
        if any(each.id == seat.id for each in session.seats):
            return go_to("home.page")
        _dead_link(LINK_USED if found.is_used else LINK_EXPIRED)
    if request.method != "POST":
        return _ask(seat)

    forget = forgetting.chosen_to_forget()
    try:
        _take_by_link(found, forget)
    except seating.SeatInTheWay:
        forgetting.note_seat_in_the_way()
        return go_to(".by_link", ticket=ticket)
    return _welcome(seat, forget)


def _take_by_link(ticket: tickets.Ticket, forget: set[int]) -> None:
    seat = ticket.seat
    with site().database.writing() as connection:
        browsers.lock(connection, session.browser)
        held = browsers.all_seats(connection, session.browser)
        if not seating.take(connection, session.browser, seat, forget):
            _dead_link(LINK_UNKNOWN)
        is_first = seat_admin.use_link(connection, seat, ticket.links_used)
        if not is_first and seat.id not in [each.id for each in held]:
            _dead_link(LINK_USED)  # which also undoes the taking
