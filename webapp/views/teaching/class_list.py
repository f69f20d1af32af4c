"""The list of classes, and creating one."""

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from webapp.storage import classes
from webapp.storage.classes import Classroom, ClassSettings
from webapp.views.shared import teacher
from webapp.views.shared.site import go_to, site
from webapp.views.teaching.settings_form import TitleForm

pages = Blueprint("class_list", __name__)


@pages.route("", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    if request.form.get("move") == "sign-out":
        teacher.sign_out()
        flash("You are signed out.")
        return go_to(".page")
    form = TitleForm()
    if form.is_acceptable():
        with site().database.writing() as connection:
            classroom = _made_by_first_tap(classes.every(connection), form.title.data)
            classroom = classroom or classes.create(connection, form.title.data, ClassSettings())
        return go_to("teach.classroom.page", code=classroom.code)
    with site().database.reading() as connection:
        every = classes.every(connection)
    return form.page("teaching/classes.html", classes=every)


def _made_by_first_tap(every: list[Classroom], title: str) -> Classroom | None:
    """The form says which class was the newest when it was drawn."""
    newest_then = request.form.get("newest", type=int)
    if newest_then is None:
        return None
    return next((each for each in every if each.id > newest_then and each.title == title), None)
