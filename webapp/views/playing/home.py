"""The name, the menu, and the pages that only tell you something."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.play import seating
from webapp.storage.database import Unavailable
from webapp.storage.session import session
from webapp.views.playing import examples
from webapp.views.shared.forms import Form, NameField
from webapp.views.shared.site import go_to, my_seat, other_seats, site

pages = Blueprint("home", __name__)


class NameForm(Form):
    name = NameField("Name")


@pages.route("/", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    form = NameForm()
    if form.is_acceptable():
        seat = seating.sit_down(site().database, session.browser, form.name.data)
        if seat.name != form.name.data:
            flash(f"This browser already plays as {seat.name}. Someone else? Choose New player.")
        return go_to(".page")
    if session.seat and not form.refusals:
        return render_template("playing/menu.html", seat=session.seat)
    return render_template("playing/welcome.html", form=form, others=other_seats()), form.status


@pages.get("/rules")
def rules() -> ResponseReturnValue:
    return render_template("playing/rules.html", examples=examples)


@pages.route("/goodbye", methods=["GET", "POST"])
def goodbye() -> ResponseReturnValue:
    """Quitting changes nothing: an unfinished game waits, with its wager."""
    if request.method == "POST":
        return go_to(".goodbye")
    return render_template("playing/goodbye.html", seat=my_seat())


@pages.get("/worksheet")
def worksheet() -> ResponseReturnValue:
    return render_template("studying/worksheet.html")


@pages.get("/healthz")
def health() -> ResponseReturnValue:
    try:
        site().database.ping()
    except Unavailable:
        return {"status": "database unavailable"}, 503
    return {"status": "ok"}
