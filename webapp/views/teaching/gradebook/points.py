"""Setting what a run of a lesson is worth."""

from dataclasses import asdict

from flask import Blueprint, abort, flash, redirect
from flask.typing import ResponseReturnValue

from webapp.gradebook import amounts, book, editing
from webapp.gradebook.credit import RunColumn, marked_questions
from webapp.lessons.locking import locked
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.gradebook_edits import Points
from webapp.storage.sections import section_names
from webapp.views.shared.site import site, this_address
from webapp.views.teaching.gradebook.addresses import address
from webapp.views.teaching.gradebook.forms import PointsForm
from webapp.views.teaching.lookup import class_with

pages = Blueprint("points", __name__)


def _column(connection: Connection, classroom: Classroom, number: int) -> RunColumn:
    by_number = {each.number: each for each in book.columns(connection, classroom)}
    return by_number.get(number) or abort(404, "This class has had no such lesson.")


@pages.route("/gradebook/lessons/<int:number>", methods=["GET", "POST"])
def page(code: str, number: int) -> ResponseReturnValue:
    with site().database.reading() as connection:
        classroom = class_with(connection, code)
        column = _column(connection, classroom, number)
        sections = section_names(connection, classroom)
    form = PointsForm(**asdict(column.points))
    if form.is_acceptable() and (reply := _save(classroom.code, number, form, sections)):
        return reply
    return form.page(
        "teaching/gradebook/points.html",
        classroom=classroom,
        column=column,
        sections=sections,
        questions=marked_questions(column.lesson),
    )


def _save(
    code: str, number: int, form: PointsForm, sections: list[str]
) -> ResponseReturnValue | None:
    """Save the points, and return the reply, or None if the form is refused."""
    form.right_answers.data = form.right_answers.data or 0
    ticked = form.excused_sections.data or ()
    form.excused_sections.data = [name for name in sections if name in ticked]
    with locked(site().database, code) as held:
        column = _column(*held, number)
        if form.would_overwrite(asdict(column.points)):
            flash("Another screen has changed these points, so yours were not saved.", "calm")
            return redirect(this_address(), 303)
        points = Points(**form.applied_to(asdict(column.points)))
        if points.taking_part + points.right_answers > 100 * amounts.MAX_POINTS:
            form.refuse("right_answers", f"Together they can be at most {amounts.MAX_POINTS}.")
            return None
        editing.set_points(held, column, points)
    flash(
        f"Lesson {number} gives {amounts.written(points.taking_part)} for taking part, "
        f"and {amounts.written(points.right_answers)} for right answers."
    )
    return redirect(address(), 303)
