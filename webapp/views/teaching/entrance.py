"""Signing in and out, and the list of classes."""

import hmac

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.storage import classes, keys
from webapp.storage.classes import Classroom, ClassSettings
from webapp.storage.session import session
from webapp.views.shared.site import go_to, site
from webapp.views.teaching.settings_form import TitleForm

pages = Blueprint("entrance", __name__)


def _key() -> str:
    return site().settings.teacher_key or keys.stored_key(site().database, keys.TEACHER_KEY)


def _is_teacher() -> bool:
    if "teacher" not in session:
        return False
    key = _key()
    with site().database.reading() as connection:
        return keys.is_signed_in(connection, key, session["teacher"])


def guard() -> ResponseReturnValue | None:
    """For anyone but a teacher, /teach is the sign-in form and every other page leads to it."""
    if _is_teacher():
        return None
    if request.endpoint != "teach.entrance.page":
        return go_to("teach.entrance.page")
    if request.method != "POST" or "key" not in request.form:
        return render_template("teaching/sign_in.html")
    # There is no lock-out, which a student could trigger. The key is too long to guess.
    key = _key()
    if not hmac.compare_digest(request.form["key"].strip().encode(), key.encode()):
        return render_template(
            "teaching/sign_in.html", refusals=["That is not the teacher's key."]
        ), 403
    with site().database.writing() as connection:
        session["teacher"] = keys.sign_in(connection, key)
    return go_to("teach.entrance.page")


@pages.route("", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    if "key" in request.form:  # the sign-in form, sent twice
        return go_to(".page")
    if request.form.get("move") == "sign-out":
        return _sign_out()
    form = TitleForm()
    if form.is_acceptable():
        with site().database.writing() as connection:
            classroom = _made_by_first_tap(classes.every(connection), form.title.data)
            classroom = classroom or classes.create(connection, form.title.data, ClassSettings())
        return go_to("teach.classroom.page", code=classroom.code)
    with site().database.reading() as connection:
        every = classes.every(connection)
    return render_template("teaching/classes.html", form=form, classes=every), form.status


def _made_by_first_tap(every: list[Classroom], title: str) -> Classroom | None:
    """The form says which class was the newest when it was drawn."""
    newest_then = request.form.get("newest", type=int)
    if newest_then is None:
        return None
    return next((each for each in every if each.id > newest_then and each.title == title), None)


def _sign_out() -> ResponseReturnValue:
    key = _key()
    with site().database.writing() as connection:
        keys.sign_out(connection, key, session.pop("teacher"))
    flash("You are signed out.")
    return go_to(".page")
