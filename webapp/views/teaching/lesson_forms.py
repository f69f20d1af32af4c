"""Reading what the forms about lessons send, and finding the run or group in an address."""

import re
from contextlib import suppress

from flask import abort, request

from webapp.engine.game import IllegalMove
from webapp.gradebook import book
from webapp.gradebook.credit import RunColumn
from webapp.lessons import due_times, library, versions
from webapp.lessons.audiences import Audience
from webapp.lessons.catalog import LESSONS
from webapp.lessons.steps import Lesson
from webapp.storage import lesson_groups, lesson_runs
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.lesson_groups import Group
from webapp.views.shared import teacher
from webapp.views.shared.site import site

NO_SUCH_RUN = "This class has no such lesson. It may have been deleted."


def sent_number(field: str) -> int:
    """Return a field's number, or else 0, which is no run, group, step or seat."""
    text = request.values.get(field, "").strip()
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else 0


def sent_lesson(classroom: Classroom | None = None) -> Lesson | None:
    """Return the lesson that a form or an address names, if this teacher may teach it.

    With the field `short`, that is its short version.
    """
    with site().database.snapshot() as connection, suppress(library.NoSuchLesson):
        lesson = library.find(connection, teacher.me(), request.values.get("lesson", ""), classroom)
        return versions.short_version(lesson) if request.values.get("short") else lesson
    return None


def lesson_in_address(classroom: Classroom | None) -> Lesson:
    """Return a lesson on offer, or with `?run=` the one that a run stored, or answer 404."""
    if classroom and "run" in request.args:
        with site().database.reading() as connection:
            return find_column(connection, classroom, sent_number("run")).lesson
    return sent_lesson(classroom) or abort(404, "There is no such lesson.")


def chosen_lesson(classroom: Classroom | None = None) -> Lesson:
    if not (lesson := sent_lesson(classroom)):
        raise IllegalMove(f"Choose one of the lessons: {', '.join(LESSONS)}, or one of your own.")
    return lesson


def sent_students() -> frozenset[str]:
    return frozenset(request.form.getlist("student"))


def sent_audience() -> Audience:
    sections = (each.strip() for each in request.form.getlist("section"))
    return Audience(tuple(filter(None, sections)), sent_students())


def sent_due(may_be_past: bool = False) -> float | None:
    text, offset = request.form.get("due", ""), request.form.get("utc_offset", "")
    return due_times.read(text, offset, may_be_past)


def sent_group(classroom: Classroom) -> int:
    """Return the id of the group that a form names. Release 2's forms name only its run."""
    if "group" in request.form:
        return sent_number("group")
    with site().database.reading() as connection:
        run = lesson_runs.find(connection, classroom.id, sent_number("run"))
        groups = lesson_groups.of_run(connection, run) if run else []
    return groups[0].id if groups else 0


def find_column(connection: Connection, classroom: Classroom, run_id: int) -> RunColumn:
    """Return a run with its groups, or answer 404."""
    run = lesson_runs.find(connection, classroom.id, run_id) or abort(404, NO_SUCH_RUN)
    return book.column(connection, classroom, run)


def group_in_address(column: RunColumn) -> Group | None:
    """Return the group that `?group=` names, or None for every group, or answer 404."""
    if not request.args.get("group"):
        return None
    return column.groups.get(sent_number("group")) or abort(404, NO_SUCH_RUN)
