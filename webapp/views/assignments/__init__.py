"""Hand-outs for programming classes. These pages only give files out, and never take one in."""

from pathlib import Path

from flask import Blueprint, Response, abort, current_app, render_template, request

from webapp.analysis.contest.entry import in_words
from webapp.grading.assignments import ASSIGNMENTS, STRATEGY, Assignment
from webapp.grading.checker.checking import CHECKS
from webapp.grading.pyz.build import check_pyz
from webapp.grading.pyz.launcher import OLDEST
from webapp.storage import classes, teacher_accounts
from webapp.storage.classes import Classroom
from webapp.storage.teacher_accounts import Access
from webapp.views.shared.site import my_settings, site
from webapp.views.shared.teacher import is_teacher, me
from webapp.views.teaching.address import is_local
from webapp.views.teaching.links import public_link
from webapp.views.teaching.lookup import NO_SUCH_CLASS

pages = Blueprint("assignments", __name__, url_prefix="/assignments")


@pages.context_processor
def _for_every_page() -> dict[str, object]:
    return {"ASSIGNMENTS": ASSIGNMENTS, "OLDEST_PYTHON": "{}.{}".format(*OLDEST)}


@pages.get("")
def page() -> str:
    return render_template("assignments/page.html", is_teacher=is_teacher())


@pages.get("/check.pyz")
def checker() -> Response:
    return _download("check.pyz", check_pyz(), "application/octet-stream")


@pages.get("/<part>")
def hand_out(part: str) -> str:
    assignment = _assignment(part)
    mine = _my_classes() if assignment == STRATEGY else {}
    code = request.args.get("class", next(iter(mine), ""))
    classroom = (mine.get(code) or abort(404, NO_SUCH_CLASS)) if mine else None
    rules = (classroom.settings if classroom else my_settings()).house_rules
    address = public_link(".page")
    return render_template(
        f"assignments/{assignment.name.replace('-', '_')}.html",
        assignment=assignment,
        starter=_source("starters", assignment),
        checks=CHECKS.get(assignment.name),
        classroom=classroom,
        classes=mine.values(),
        rules=rules,
        rules_in_words=in_words(rules),
        address=None if is_local(address) else address,
    )


@pages.get("/<part>/starter.py")
def starter(part: str) -> Response:
    assignment = _assignment(part)
    return _download(assignment.file_name, _source("starters", assignment), "text/x-python")


@pages.get("/<part>/answer")
def answer(part: str) -> str:
    assignment = _assignment(part)
    source = _model_answer(assignment)
    return render_template("assignments/answer.html", assignment=assignment, source=source)


@pages.get("/<part>/answer.py")
def answer_file(part: str) -> Response:
    assignment = _assignment(part)
    return _download(f"model_{assignment.file_name}", _model_answer(assignment), "text/x-python")


def _my_classes() -> dict[str, Classroom]:
    """Return a signed-in teacher's classes by code, the newest of those still open first."""
    if not is_teacher():
        return {}
    with site().database.snapshot() as connection:
        mine = [
            each
            for each in classes.every(connection)
            if not each.settings.rehearsed_by
            if teacher_accounts.access(connection, me(), each) is not Access.NONE
        ]
    mine.sort(key=lambda each: (each.settings.ended, -each.id))
    return {each.code: each for each in mine}


def _assignment(part: str) -> Assignment:
    return ASSIGNMENTS.get(part.lower()) or abort(404)


def _model_answer(assignment: Assignment) -> str:
    """Return the model answer's source, or refuse a visitor who is not a teacher."""
    if not is_teacher():
        abort(403, "Model answers are for teachers. If you are one, sign in at /teach first.")
    return _source("answers", assignment)


def _source(folder: str, assignment: Assignment) -> str:
    """Read a starter file or a model answer.

    They are kept with the templates, which a wheel carries and no address serves.
    """
    files = Path(str(current_app.template_folder), "assignments", folder)
    return (files / assignment.file_name).read_text(encoding="utf-8")


def _download(file_name: str, content: str | bytes, mimetype: str) -> Response:
    """Send a file. With send_file, a shared cache could keep a model answer for a year."""
    headers = {"Content-Disposition": f'attachment; filename="{file_name}"'}
    return Response(content, mimetype=mimetype, headers=headers)
