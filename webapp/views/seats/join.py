"""Joining a class. Nothing here counts failures by address: a whole school may share one."""

from flask import Blueprint, flash, render_template
from flask.typing import ResponseReturnValue

from webapp import typed
from webapp.engine.game import IllegalMove
from webapp.play import seating
from webapp.storage import browsers, classes
from webapp.storage.session import session
from webapp.views.shared.forms import CodeField, Form, NameField
from webapp.views.shared.site import go_to, site

pages = Blueprint("join", __name__)

NO_SUCH_CLASS = "No class has that code. Check it against the board."


class JoinForm(Form):
    code = CodeField("Class code", optional=True)
    name = NameField("Name", optional=True)  # a class with aliases needs none


@pages.route("/join", methods=["GET", "POST"])
@pages.route("/join/<code>", methods=["GET", "POST"])
def page(code: str = "") -> ResponseReturnValue:
    form = JoinForm(data={"code": code})
    acceptable = form.is_acceptable()
    wanted = typed.code(form.code.text or code)
    with site().database.reading() as connection:
        classroom = classes.find(connection, wanted) if wanted else None
        held = classroom and browsers.seat_in(connection, session.browser, classroom)

    if not classroom and (wanted or form.sent is not None):
        form.refuse("code", NO_SUCH_CLASS if wanted else "Class code is missing.")
    elif held and acceptable and form.name.data not in (None, held.name):
        flash("Somebody has already joined from this browser.", "calm")
        return go_to(".page", code=wanted)
    elif classroom and acceptable:
        try:
            if not (held or classroom.settings.aliases):
                typed.name(form.name.text)
            seating.sit_down(site().database, session.browser, form.name.data or "", classroom.code)
        except typed.Unreadable as refusal:
            form.refuse("name", str(refusal))
        except IllegalMove as refusal:
            form.refuse("code", str(refusal))
        else:
            if held:
                flash(f"You are back in your seat, {held.name}.")
            return go_to("home.page")

    closed = classroom and seating.why_not_joinable(classroom)
    page = render_template(
        "seats/join.html",
        form=form,
        classroom=classroom if code else None,
        held=held,
        closed=closed,
    )
    return page, 404 if code and not classroom else form.status
