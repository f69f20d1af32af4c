"""One student's seat: rename, remove, restore, and give it back."""

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.storage import seats
from webapp.views.playing.home import NameForm
from webapp.views.seats import seat_links
from webapp.views.shared.site import go_to, site
from webapp.views.teaching.lookup import class_with

pages = Blueprint("students", __name__)


@pages.route("/<code>/seats/<int(max=2147483647):number>", methods=["GET", "POST"])
def page(code: str, number: int) -> ResponseReturnValue:
    with site().database.reading() as connection:
        classroom = class_with(connection, code)
        seat = seats.by_number(connection, classroom, number) or abort(
            404, "There is no such seat."
        )

    form, button = NameForm(data={"name": seat.name}), request.form.get("move")
    if button in ("remove", "restore"):
        change, done = {"removed": button == "remove"}, f"{button}d"
    elif form.is_acceptable():
        change, done = {"name": form.name.data}, f"now {form.name.data}"
    else:
        link = seat_links.link_for(seat)
        page = render_template(
            "teaching/student.html",
            classroom=classroom,
            student=seat,
            form=form,
            link=link,
            qr=seat_links.qr_code(link),
            minutes=seat_links.LINK_MINUTES,
        )
        return page, form.status

    with site().database.writing() as connection:
        seats.change(connection, seat, **change)
    if "name" in change:
        site().database.erase_deleted()
    flash(f"{seat.name} (#{seat.number}) is {done}.")
    return go_to("teach.classroom.page", code=classroom.code)
