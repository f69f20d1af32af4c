"""Hand-outs for programming classes. These pages only give files out, and never take one in."""

from pathlib import Path

from flask import Blueprint, Response, abort, current_app, render_template

from webapp.analysis.contest.entry import in_words
from webapp.grading.assignments import ASSIGNMENTS, Assignment
from webapp.grading.checker.checking import CHECKS
from webapp.grading.pyz.build import check_pyz
from webapp.grading.pyz.launcher import OLDEST
from webapp.views.shared.site import my_settings
from webapp.views.shared.teacher import is_teacher
from webapp.views.teaching.address import is_local
from webapp.views.teaching.links import public_link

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
    rules, address = my_settings().house_rules, public_link(".page")
    return render_template(
        f"assignments/{assignment.name.replace('-', '_')}.html",
        assignment=assignment,
        starter=_source("starters", assignment),
        checks=CHECKS.get(assignment.name),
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
