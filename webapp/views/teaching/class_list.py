"""The list of classes, creating one, and the lessons to rehearse."""

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.play import _rehearsals
from webapp.storage import classes
from webapp.storage.classes import Classroom, ClassSettings
from webapp.storage.database import Connection
from webapp.views.lessons.catalog import LESSONS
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
        _rehearsals.clear_old(site().database)
        with site().database.writing() as connection:
            classroom = _made_by_first_tap(_real_classes(connection), form.title.data)
            classroom = classroom or classes.create(connection, form.title.data, ClassSettings())
        return go_to("teach.classroom.page", code=classroom.code)
    with site().database.reading() as connection:
        every = _real_classes(connection)
    return form.page("teaching/classes.html", classes=every, lessons=LESSONS.values())


@pages.get("/plan")
def plan() -> ResponseReturnValue:
    """For a teacher who has no class yet."""
    lesson = LESSONS.get(request.args.get("lesson", "")) or abort(404, "There is no such lesson.")
    return render_template("lessons/plan.html", lesson=lesson)


def _real_classes(connection: Connection) -> list[Classroom]:
    return [each for each in classes.every(connection) if not each.settings.rehearsed_by]


def _made_by_first_tap(every: list[Classroom], title: str) -> Classroom | None:
    """The form says which class was the newest when it was drawn."""
    newest_then = request.form.get("newest", type=int)
    if newest_then is None:
        return None
    return next((each for each in every if each.id > newest_then and each.title == title), None)
