"""The buttons that set a lesson and steer it, on the class page and the projector."""

from collections.abc import Callable

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp import typed
from webapp.engine.game import IllegalMove
from webapp.gradebook import make_ups
from webapp.lessons import assigning, audiences, library, pacing, picking, quick_questions, versions
from webapp.lessons.steps import Lesson, planned_lesson_of
from webapp.storage import class_students, lesson_runs
from webapp.storage.classes import Classroom
from webapp.storage.lesson_groups import Group
from webapp.storage.sections import section_names
from webapp.text import listed
from webapp.views.shared import teacher
from webapp.views.shared.buttons import chosen_button
from webapp.views.shared.site import go_to, site
from webapp.views.teaching.lesson_forms import (
    chosen_lesson,
    sent_audience,
    sent_due,
    sent_group,
    sent_number,
    sent_students,
)
from webapp.views.teaching.lookup import read_class

pages = Blueprint("lessons", __name__)
pages.add_app_template_filter(audiences.label, "audience")
pages.add_app_template_filter(versions.short_version)
pages.record(lambda setup: setup.app.jinja_env.globals.update(QUICK=quick_questions))

AS_IT_BEGAN = (
    "This group shares an earlier group's column, so it has the lesson as it was then, without the "
    "later edits. To teach those, end it, and set it again with “Give it a new column” ticked."
)
NO_SHORT_VERSION = "This lesson has no short version, so they have all of it."
QUESTION_FIELDS = ("prompt", "kind", "choices", "low", "high")
# What a refused form had in it goes back to the page in its address.
KEPT_FIELDS = {
    "set-homework": ("lesson", "short", "due", "section"),
    "ask": (*QUESTION_FIELDS, "section"),
}
MAX_KEPT_BYTES = 400  # of each field, so that the address fits in a request's first line


@pages.route("/<code>/lesson", methods=["GET", "POST"])
def control(code: str) -> ResponseReturnValue:
    classroom, kept = read_class(code), {}
    if request.method == "POST":
        try:
            chosen_button(BUTTONS)(classroom)
        except (IllegalMove, typed.Unreadable) as refusal:
            if "projector" not in request.args:  # which has no place for a message
                flash(str(refusal), "refusal")
            kept = _typed_fields()
    if "projector" in request.args:
        return go_to("teach.projector.page", code=classroom.code)
    return go_to("teach.classroom.page", code=classroom.code, **kept)


def _typed_fields() -> dict[str, str]:
    names = KEPT_FIELDS.get(request.form.get("move", ""), ())
    cut = {name: request.form.get(name, "").encode()[:MAX_KEPT_BYTES] for name in names}
    return {name: text.decode(errors="ignore") for name, text in cut.items() if text}


@pages.route("/<code>/assign", methods=["GET", "POST"])
def assign(code: str) -> ResponseReturnValue:
    """Set a lesson for several sections, or for named students."""
    classroom, refusals = read_class(code), []
    if request.method == "POST":
        try:
            if sent_audience().is_everyone:
                raise IllegalMove("Tick at least one section or student first.")
            chosen_button({"start": _start, "set-homework": _set_homework})(classroom)
            return go_to("teach.classroom.page", code=classroom.code)
        except IllegalMove as refusal:
            refusals = [str(refusal)]
    with site().database.snapshot() as connection:
        everyone = class_students.every(connection, classroom)
        sections = section_names(connection, classroom)
        lessons = library.on_offer(connection, teacher.me(), classroom)
    page = render_template(
        "lessons/assign.html",
        classroom=classroom,
        lessons=lessons,
        sections=sections,
        students=[each for each in everyone if not each.is_removed],
        chosen=sent_audience(),
        refusals=refusals,
    )
    return page, 422 if refusals else 200


def _start(classroom: Classroom) -> None:
    lesson, new_run = chosen_lesson(classroom), bool(request.form.get("new_run"))
    group = assigning.start(site().database, classroom.code, lesson, sent_audience(), new_run)
    _say_if_different(group, lesson)


def _set_homework(classroom: Classroom) -> None:
    lesson, new_run = chosen_lesson(classroom), bool(request.form.get("new_run"))
    group = assigning.set_homework(
        site().database, classroom.code, lesson, sent_audience(), sent_due(), new_run
    )
    flash(f"“{lesson.title}” is set as homework.")
    _say_if_different(group, lesson)


def _say_if_different(group: Group, lesson: Lesson) -> None:
    """Say so if the group's lesson is not quite the one that was asked for."""
    if request.form.get("short") and not lesson.is_short:
        flash(NO_SHORT_VERSION, "calm")
    with site().database.reading() as connection:
        run = lesson_runs.find(connection, group.class_id, group.run_id)
    if run and planned_lesson_of(run).content != lesson.content:
        flash(AS_IT_BEGAN, "calm")


def set_make_up(classroom: Classroom, run_id: int) -> None:
    students = make_ups.set_for(
        site().database, classroom.code, run_id, sent_students(), sent_due()
    )
    if students:
        flash(f"A make-up is set for {listed([each.name for each in students], most=5)}.")
    elif sent_students():
        flash("They already have this lesson open, so no other make-up was set.", "calm")
    else:
        flash("Nobody who was absent is still without a make-up, so none was set.", "calm")


def _move(classroom: Classroom, by: int) -> None:
    pacing.move(site().database, classroom.code, sent_group(classroom), sent_number("step"), by)


def _go_to(classroom: Classroom) -> None:
    pacing.go_to(site().database, classroom.code, sent_group(classroom), sent_number("to"))


def _ask(classroom: Classroom) -> None:
    question = quick_questions.read(*(request.form.get(name, "") for name in QUESTION_FIELDS))
    live = classroom.lesson
    if "group" in request.form and sent_number("group") != (live and live.group):
        raise IllegalMove("That lesson has ended, so the question was not asked.")
    quick_questions.ask(
        site().database, classroom.code, question, sent_number("step"), sent_audience()
    )


def _return(classroom: Classroom) -> None:
    group, step = sent_group(classroom), sent_number("step")
    pacing.leave_quick_question(site().database, classroom.code, group, step)


def resume(classroom: Classroom) -> None:
    pacing.resume(site().database, classroom.code, sent_group(classroom))


def end(classroom: Classroom) -> None:
    ended = pacing.end(site().database, classroom.code, sent_group(classroom))
    if ended and ended.self_paced:
        flash("The homework has ended. Whoever did not finish has a score for what they did.")
    elif ended:
        flash("The lesson has ended.")
    renew_make_ups(classroom)


def renew_make_ups(classroom: Classroom) -> None:
    if students := make_ups.renew(site().database, classroom.code, sent_group(classroom)):
        names = listed([each.name for each in students], most=5)
        flash(f"More steps count now, so there is a longer make-up for {names}.")


def set_pooled(classroom: Classroom, pooled: bool) -> None:
    pacing.set_pooled(site().database, classroom.code, sent_group(classroom), pooled)


def pick(classroom: Classroom, picked: bool) -> None:
    run, key = sent_number("run"), request.form.get("question", "")
    seat, seen = sent_number("seat"), request.form.get("seen", "")
    picking.pick(site().database, classroom.code, run, key, seat, seen, picked)


# These work on a run's own page too.
GROUP_BUTTONS: dict[str, Callable[[Classroom], None]] = {
    "resume": resume,
    "end": end,
    "pool": lambda classroom: set_pooled(classroom, True),
    "unpool": lambda classroom: set_pooled(classroom, False),
    "pick": lambda classroom: pick(classroom, True),
    "unpick": lambda classroom: pick(classroom, False),
}
BUTTONS: dict[str, Callable[[Classroom], None]] = GROUP_BUTTONS | {
    "start": _start,
    "set-homework": _set_homework,
    "make-up": lambda classroom: set_make_up(classroom, sent_number("run")),
    "next": lambda classroom: _move(classroom, 1),
    "back": lambda classroom: _move(classroom, -1),
    "go": _go_to,
    "ask": _ask,
    "return": _return,
}
