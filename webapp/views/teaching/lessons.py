"""A teacher's lesson controls, each lesson's plan, and the answers."""

import re
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.engine.game import IllegalMove
from webapp.lessons import answers, pacing
from webapp.lessons.catalog import LESSONS
from webapp.lessons.steps import lesson_of
from webapp.storage import lesson_runs
from webapp.storage.classes import Classroom
from webapp.storage.lesson_state import LessonPlace
from webapp.storage.sections import seats_in_section
from webapp.views.shared.buttons import chosen_button
from webapp.views.shared.downloads import csv_download, with_text_marked
from webapp.views.shared.site import go_to, site
from webapp.views.teaching import slides
from webapp.views.teaching.lookup import read_class, reload_class
from webapp.views.teaching.sections import read_section

pages = Blueprint("lessons", __name__)

MAX_DAYS_AHEAD = 366
MAX_OFFSET_MINUTES = 15 * 60


@pages.route("/<code>/lesson", methods=["GET", "POST"])
def control(code: str) -> ResponseReturnValue:
    classroom = read_class(code)
    if request.method == "POST":
        buttons: dict[str, Callable[[Classroom], None]] = {
            "start": _start,
            "set-homework": _set_homework,
            "resume": _resume,
            "next": lambda classroom: _move(classroom, 1),
            "back": lambda classroom: _move(classroom, -1),
            "end": _end,
            "pick": lambda classroom: _pick(classroom, True),
            "unpick": lambda classroom: _pick(classroom, False),
        }
        try:
            chosen_button(buttons)(classroom)
        except IllegalMove as refusal:
            if "projector" not in request.args:  # which has no place for a message
                flash(str(refusal), "refusal")
            if request.form.get("move") == "set-homework":
                typed = {name: request.form.get(name, "")[:40] for name in ("lesson", "due")}
                return go_to("teach.classroom.page", code=classroom.code, **typed)
    if "projector" in request.args:
        return go_to("teach.projector.page", code=classroom.code)
    return go_to("teach.classroom.page", code=classroom.code)


def _number(field: str) -> int:
    """0, which is no run, step or seat, if the field cannot be read."""
    text = request.form.get(field, "")
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else 0


def _start(classroom: Classroom, self_paced: bool = False, due_at: float | None = None) -> None:
    lesson = LESSONS.get(request.form.get("lesson", ""))
    if not lesson:
        raise IllegalMove(f"Choose one of the lessons: {', '.join(LESSONS)}.")
    if pacing.start(site().database, classroom.code, lesson, self_paced, due_at):
        return
    now = reload_class(classroom.code).lesson
    is_repeat = now and (now.lesson, now.self_paced, now.due_at) == (lesson.id, self_paced, due_at)
    if not is_repeat:
        flash("A lesson is already running, so no other was started.", "calm")


def _set_homework(classroom: Classroom) -> None:
    _start(classroom, self_paced=True, due_at=_due_time())


def _due_time() -> float | None:
    """The script sends the teacher's own offset from UTC. Without it, the time is the server's."""
    text, offset = request.form.get("due", "").strip(), request.form.get("utc_offset", "")
    if not text:
        return None
    try:
        due = datetime.fromisoformat(text)
        if not due.tzinfo and offset and abs(int(offset)) <= MAX_OFFSET_MINUTES:
            due = due.replace(tzinfo=UTC) - timedelta(minutes=int(offset))
        due_at = due.timestamp()
    except (ValueError, OverflowError, OSError):
        raise IllegalMove("The due time must be a date and time, like 2030-05-17 16:00.") from None
    if due_at < time.time():
        raise IllegalMove("That due time has already passed. Choose a later one, or none.")
    if due_at > time.time() + timedelta(days=MAX_DAYS_AHEAD).total_seconds():
        raise IllegalMove("The due time must be within a year from now.")
    return due_at


def _resume(classroom: Classroom) -> None:
    if not pacing.resume(site().database, classroom.code, _number("run")):
        flash("That page was out of date, so nothing changed.", "calm")


def _move(classroom: Classroom, by: int) -> None:
    """A repeated or stale press does nothing, and the screen catches up."""
    pacing.move(site().database, classroom.code, _number("run"), _number("step"), by)


def _end(classroom: Classroom) -> None:
    if pacing.end(site().database, classroom.code, _number("run")):
        flash("The lesson has ended, and the class's own settings are back.")


def _pick(classroom: Classroom, picked: bool) -> None:
    run, key = _number("run"), request.form.get("question", "")
    seat, seen = _number("seat"), request.form.get("seen", "")
    pacing.pick(site().database, classroom.code, run, key, seat, seen, picked)


@pages.get("/<code>/slides")
def look_back(code: str) -> ResponseReturnValue:
    classroom = read_class(code)
    run_id, number = request.args.get("run", ""), request.args.get("step", "1")
    with site().database.reading() as connection:
        run = {str(run.id): run for run in lesson_runs.of_class(connection, classroom.id)}.get(
            run_id
        )
    if not run or number not in map(str, range(1, len(run.steps) + 1)):
        abort(404, "This class has had no such lesson or step.")
    place = LessonPlace(run.id, int(number), run.steps[int(number) - 1])
    return slides.slide(classroom, lesson_of(run), place, is_live=False)


@pages.get("/<code>/plan")
def plan(code: str) -> ResponseReturnValue:
    """Show the plan of a lesson on offer, or with `?run=` of the one that a run stored."""
    classroom, lesson = read_class(code), LESSONS.get(request.args.get("lesson", ""))
    if "run" in request.args:
        with site().database.reading() as connection:
            runs = lesson_runs.of_class(connection, classroom.id)
        lesson = next((lesson_of(run) for run in runs if str(run.id) == request.args["run"]), None)
    if not lesson:
        abort(404, "There is no such lesson.")
    return render_template("lessons/plan.html", classroom=classroom, lesson=lesson)


@pages.get("/<code>/answers.csv", endpoint="answers")
def download_answers(code: str) -> ResponseReturnValue:
    classroom = read_class(code)
    section = read_section(classroom)
    rows = (
        with_text_marked(row, *answers.TYPED_COLUMNS) for row in answer_rows(classroom, section)
    )
    name = f"{classroom.title} {section or ''} answers"
    return csv_download(name, answers.COLUMNS, rows, check=lambda: reload_class(code))


def answer_rows(classroom: Classroom, section: str | None) -> Iterator[dict[str, object]]:
    with site().database.reading() as connection:
        seat_ids = seats_in_section(connection, classroom, section) if section else None
    return answers.rows(site().database, classroom, seat_ids)
