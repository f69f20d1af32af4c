"""One student's answers and scores, and overriding a score."""

from collections.abc import Callable

from flask import Blueprint, abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from webapp.gradebook import amounts, book
from webapp.gradebook.answers import answer_sheet
from webapp.gradebook.credit import RunColumn
from webapp.lessons.locking import locked
from webapp.storage import class_students, gradebook_edits
from webapp.storage.class_students import Student
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.views.shared.site import site, this_address
from webapp.views.teaching.gradebook.addresses import address
from webapp.views.teaching.gradebook.forms import ScoreForm
from webapp.views.teaching.lookup import class_with

pages = Blueprint("student", __name__, url_prefix="/gradebook")

RUNS_SHOWN = 10  # with their answers; the older ones link to theirs

IsWanted = Callable[[Student], bool]


@pages.route("/roster/<int:number>", methods=["GET", "POST"])
def of_line(code: str, number: int) -> ResponseReturnValue:
    return _page(code, lambda each: each.line is not None and each.line.id == number)


@pages.route("/seats/<int:number>", methods=["GET", "POST"])
def of_seat(code: str, number: int) -> ResponseReturnValue:
    return _page(code, lambda each: number in (seat.number for seat in each.seats))


def _find(connection: Connection, classroom: Classroom, is_wanted: IsWanted) -> Student:
    found = next(
        filter(is_wanted, class_students.every(connection, classroom, with_left=True)), None
    )
    return found or abort(404, "That student is not in this gradebook. They may have been removed.")


def _page(code: str, is_wanted: IsWanted) -> ResponseReturnValue:
    """Show every lesson, or with `?run=` one of them and the form for its score."""
    with site().database.snapshot() as connection:
        classroom = class_with(connection, code)
        student = _find(connection, classroom, is_wanted)
        columns = book.columns(connection, classroom)
        (row,) = book.rows(connection, columns, [student])
    results = list(zip(columns, row.records, row.marks, strict=True))[::-1]
    shared = {"classroom": classroom, "student": student, "row": row}

    if "run" not in request.args and request.method != "POST":
        listed = [
            (column, mark, answer_sheet(column, record) if at < RUNS_SHOWN else None)
            for at, (column, record, mark) in enumerate(results)
        ]
        return render_template("teaching/gradebook/student.html", results=listed, **shared)

    by_number = {str(each[0].number): each for each in results}
    found = by_number.get(request.args.get("run", "")) or abort(404, "There is no such lesson.")
    column, record, mark = found
    form = ScoreForm(score=mark.override)
    if form.is_acceptable():
        if column.possible:
            return _override(classroom.code, is_wanted, column, form)
        form.refuse("score", "This lesson carries no points, so the score was not saved.")
    return form.page(
        "teaching/gradebook/score.html",
        None,
        column=column,
        mark=mark,
        record=answer_sheet(column, record),
        **shared,
    )


def _override(
    code: str, is_wanted: IsWanted, column: RunColumn, form: ScoreForm
) -> ResponseReturnValue:
    with locked(site().database, code) as held:
        connection, student = held.connection, _find(*held, is_wanted)
        held.run(column.run.id)  # which refuses if it has just been deleted
        (overrides,) = gradebook_edits.overrides(connection, [student])
        now = {"score": overrides.get(column.run.id)}
        if form.would_overwrite(now):
            flash("Another screen has changed this score, so yours was not saved.", "calm")
            return redirect(this_address(), 303)
        score = form.applied_to(now)["score"]
        gradebook_edits.set_override(connection, column.run.id, student, score)
    if score is None:
        flash(f"{student.name} has what they earned in lesson {column.number}.")
    elif score == gradebook_edits.EXCUSED:
        flash(f"{student.name} is excused from lesson {column.number}.")
    else:
        out_of = f"{amounts.written(score)} of {amounts.written(column.possible)}"
        flash(f"{student.name} has {out_of} for lesson {column.number}.")
        if score > column.possible:
            flash("That is more than full marks.")
    return redirect(address(), 303)
