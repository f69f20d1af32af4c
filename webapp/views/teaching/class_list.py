"""The list of classes, creating one, and the lessons to rehearse."""

from dataclasses import replace

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.lessons import rehearsals
from webapp.lessons.catalog import LESSONS
from webapp.storage import browsers, classes, teacher_accounts
from webapp.storage.classes import Classroom, ClassSettings
from webapp.storage.database import Connection
from webapp.storage.session import session
from webapp.storage.teacher_accounts import OWNER, Teacher
from webapp.views.shared import teacher
from webapp.views.shared.forms import Checkbox
from webapp.views.shared.site import go_to, site
from webapp.views.teaching.lesson_forms import sent_lesson
from webapp.views.teaching.settings_form import TitleForm

pages = Blueprint("class_list", __name__)


class NewClassForm(TitleForm):
    aliases = Checkbox("Give students aliases in place of names")


@pages.route("", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    if request.form.get("move") == "sign-out":
        teacher.sign_out()
        flash("You are signed out.")
        return go_to(".page")
    form, me = NewClassForm(), teacher.me()
    if form.is_acceptable():
        rehearsals.clear_old(site().database)
        with site().database.writing() as connection:
            browsers.lock(connection, session.browser)
            classroom = _create(connection, me, form.title.data, form.aliases.data)
        if classroom:
            return go_to("teach.classroom.page", code=classroom.code)
        form.refuse("title", "The class to copy from is no longer one of yours. Choose again.")
    with site().database.snapshot() as connection:
        mine, owners = _classes_of(connection, me), teacher_accounts.owners(connection)
    return form.page(
        "teaching/classes.html",
        classes=mine,
        owners={each.id: owners.get(each.id, OWNER) for each in mine},
        me=me,
        is_owner=me == OWNER,
        lessons=LESSONS.values(),
    )


@pages.get("/plan")
def plan() -> ResponseReturnValue:
    """Show a lesson's plan, outside any class."""
    lesson = sent_lesson() or abort(404, "There is no such lesson.")
    return render_template("lessons/plan.html", lesson=lesson)


def _classes_of(connection: Connection, me: Teacher) -> list[Classroom]:
    real = [each for each in classes.every(connection) if not each.settings.rehearsed_by]
    if me == OWNER:
        return real
    mine = teacher_accounts.classes_of(connection, me)
    return [each for each in real if each.id in mine]


def _create(connection: Connection, me: Teacher, title: str, aliases: bool) -> Classroom | None:
    """Create a class. Return None if the class to copy settings from is not this teacher's."""
    mine = _classes_of(connection, me)
    if made := _already_created(connection, me, mine, title):
        return made
    choices = {"": ClassSettings()} | {each.code: _for_a_new_class(each) for each in mine}
    if not (settings := choices.get(request.form.get("like", ""))):
        return None
    settings = replace(settings, aliases=aliases or settings.aliases)
    classroom = classes.create(connection, title, settings)
    teacher_accounts.hand_over(connection, classroom, me)
    return classroom


def _for_a_new_class(model: Classroom) -> ClassSettings:
    """Copy a class's settings, but open to all, whatever state it was left in."""
    return replace(model.settings, paused=False, joining=True, ended=False, roster_only=False)


def _already_created(
    connection: Connection, me: Teacher, mine: list[Classroom], title: str
) -> Classroom | None:
    """Find the class that a double submit has already created.

    The form says which class was the newest when it was drawn.
    """
    newest_then = request.form.get("newest", type=int)
    if newest_then is None:
        return None
    same_title = (each for each in mine if each.id > newest_then and each.title == title)
    return next(
        (each for each in same_title if teacher_accounts.of_class(connection, each)[0] == me), None
    )
