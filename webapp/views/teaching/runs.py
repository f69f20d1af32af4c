"""A run's own page: its groups, what counts, each student's standing, its name and deleting it."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from webapp import typed
from webapp.engine.game import IllegalMove
from webapp.gradebook import book, editing, make_ups
from webapp.lessons import counting, picking
from webapp.storage import class_students, lesson_runs, lesson_work
from webapp.storage.class_students import Student
from webapp.storage.classes import Classroom
from webapp.text import listed
from webapp.views.shared.buttons import chosen_button
from webapp.views.shared.site import go_to, page_number, site, this_address
from webapp.views.teaching import lessons
from webapp.views.teaching.lesson_forms import (
    find_column,
    sent_due,
    sent_group,
    sent_students,
)
from webapp.views.teaching.lookup import read_class
from webapp.views.teaching.sections import sections_of

pages = Blueprint("runs", __name__, url_prefix="/<code>/runs")

STUDENTS_SHOWN = 150


@pages.get("")
def listing(code: str) -> ResponseReturnValue:
    classroom = read_class(code)
    with site().database.snapshot() as connection:
        runs = book.every_run(connection, classroom)[::-1]
    return render_template("lessons/runs.html", classroom=classroom, runs=runs)


@pages.route("/<int(max=2147483647):run_id>", methods=["GET", "POST"])
def page(code: str, run_id: int) -> ResponseReturnValue:
    classroom = read_class(code)
    if request.method != "POST":
        return _draw(classroom, run_id, [])
    try:
        _press(classroom, run_id)
    except (IllegalMove, typed.Unreadable) as refusal:
        if _exists(classroom, run_id):  # drawn at once, so that no tick or text is lost
            return _draw(classroom, run_id, [str(refusal)]), 422
        flash(str(refusal), "calm")
    has_gone_live = request.form["move"] == "resume" and "live" in request.form
    if has_gone_live or not _exists(classroom, run_id):
        return go_to("teach.classroom.page", code=classroom.code)
    return redirect(this_address(), 303)


def _exists(classroom: Classroom, run_id: int) -> bool:
    with site().database.reading() as connection:
        return lesson_runs.find(connection, classroom.id, run_id) is not None


def _press(classroom: Classroom, run_id: int) -> None:
    of_run: dict[str, Callable[..., None]] = {
        "rename": _rename,
        "delete": _delete,
        "make-up": lessons.set_make_up,
        "on-paper": partial(_set_on_paper, on_paper=True),
        "off-paper": partial(_set_on_paper, on_paper=False),
        "own-due": _set_own_due,
    }
    buttons: dict[str, Callable[[Classroom], None]] = {
        **lessons.GROUP_BUTTONS,
        **{move: partial(press, run_id=run_id) for move, press in of_run.items()},
        "tick": _tick,
        "due": _set_due,
        "no-due": _clear_due,
        "withdraw": _withdraw,
    }
    chosen_button(buttons)(classroom)


def _draw(classroom: Classroom, run_id: int, refusals: list[str]) -> str:
    number, search = page_number(), request.args.get("search", "").strip()
    skip = (number - 1) * STUDENTS_SHOWN
    with site().database.snapshot() as connection:
        column = find_column(connection, classroom, run_id)
        sections = sections_of(connection, classroom)
        everyone = class_students.every(connection, classroom)
        found = class_students.matching(everyone, sections.chosen, search)
        students = found[skip : skip + STUDENTS_SHOWN]
        records = book.records_in(connection, column.run, students)
        absent = make_ups.absent(connection, column, everyone)
        homework = [each for each in column.groups.values() if each.self_paced and each.is_open]
        begun = lesson_work.groups_begun(connection, run_id)
        texts = {each.id: picking.texts_to_pick(connection, column.run, each) for each in homework}
    return render_template(
        "lessons/run.html",
        classroom=classroom,
        column=column,
        run=column.run,
        counted=partial(counting.counted_steps, column.run),
        texts=texts,
        begun=begun,
        rows=[(each, own, column.mark(own)) for each, own in zip(students, records, strict=True)],
        absent=absent,
        may_make_up=bool(make_ups.groups_to_repeat(column)),
        ticked=sent_students(),
        sections=sections,
        search=search,
        has_finder=len(everyone) > 40 or bool(search) or sections.are_offered,
        page=number,
        more=len(found) > skip + STUDENTS_SHOWN,
        refusals=refusals,
    )


def _names(students: list[Student]) -> str:
    return listed([each.name for each in students], most=5)


def _rename(classroom: Classroom, run_id: int) -> None:
    title = editing.rename(site().database, classroom.code, run_id, request.form.get("title", ""))
    flash(f"This lesson is now called “{title}”.")


def _delete(classroom: Classroom, run_id: int) -> None:
    if not request.form.get("confirm"):
        raise IllegalMove("Nothing was deleted. Tick the box to confirm.")
    editing.delete_run(site().database, classroom.code, run_id)
    flash("That lesson is deleted, with its answers and scores.")


def _withdraw(classroom: Classroom) -> None:
    editing.withdraw(site().database, classroom.code, sent_group(classroom))
    flash("The lesson is withdrawn from that group.")


def _tick(classroom: Classroom) -> None:
    """Store only the boxes that were changed, so that another screen's changes stay."""
    before, after = (
        set(request.form.getlist("counted_before")),
        set(request.form.getlist("counted")),
    )
    changes = {key: key in after for key in before ^ after}
    editing.tick_steps(site().database, classroom.code, sent_group(classroom), changes)
    flash("The steps that count are saved, and the scores follow.")
    lessons.renew_make_ups(classroom)


def _set_due(classroom: Classroom) -> None:
    if (due_at := sent_due(may_be_past=True)) is None:
        raise IllegalMove("Choose the new due time first.")
    editing.set_due(site().database, classroom.code, sent_group(classroom), due_at)
    flash("The due time is changed, and lateness follows.")


def _clear_due(classroom: Classroom) -> None:
    editing.set_due(site().database, classroom.code, sent_group(classroom), None)
    flash("That homework now has no due time.")


def _set_own_due(classroom: Classroom, run_id: int) -> None:
    due_at = sent_due(may_be_past=True)
    students = editing.set_own_due(site().database, classroom.code, run_id, sent_students(), due_at)
    if due_at is None:
        flash(f"The group's due time applies again to {_names(students)}.")
    else:
        flash(f"The due time is changed for {_names(students)}.")


def _set_on_paper(classroom: Classroom, run_id: int, on_paper: bool) -> None:
    students = editing.set_on_paper(
        site().database, classroom.code, run_id, sent_students(), on_paper
    )
    if on_paper:
        flash(f"Full marks for taking part go to {_names(students)}.")
    else:
        flash(f"Only work done on a seat now counts for {_names(students)}.")
