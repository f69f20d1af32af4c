"""Rehearsing a lesson with simulated students: the projector, a phone and the remote on one page.

A rehearsal is a class, and runs on the ordinary lesson pages. `guard` keeps it off all the others,
so that nobody can open it to real students or hand out one of its seats.
"""

from flask import Blueprint, Response, abort, after_this_request, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.lessons import assigning, rehearsals, simulating
from webapp.lessons.catalog import LESSONS
from webapp.storage.classes import Classroom
from webapp.storage.session import session
from webapp.views.shared import teacher
from webapp.views.shared.request_hooks import allow_own_frames
from webapp.views.shared.site import go_to, site
from webapp.views.teaching import remote
from webapp.views.teaching.lesson_forms import sent_lesson
from webapp.views.teaching.lookup import find_class
from webapp.views.teaching.rehearsal import phone

pages = Blueprint("rehearsal", __name__)
pages.record(lambda setup: setup.app.url_map.converters.update(site_path=phone.SitePath))

CLASS_PAGE = "teach.classroom.page"
CONTROLS = "teach.lessons.control"
OPEN_PAGES = (
    "teach.projector.page",
    "teach.slides.plan",
    "teach.worksheets.page",
    "teach.grid.page",
    "teach.gradebook.exporting.answers",
)
OPEN_CONTROLS = ("next", "back", "go", "ask", "return", "pick", "unpick", "end")
WORK_BEFORE_REPLY_SECONDS = 0.4  # enough for a question; rehearsal.js asks for the rest of a task


def _rehearsal_with(code: str) -> Classroom | None:
    found = find_class(code)
    return found if found and found.settings.rehearsed_by else None


def _required(code: str) -> Classroom:
    return _rehearsal_with(code) or abort(404, "That rehearsal is over.")


def guard() -> ResponseReturnValue | None:
    """Keep a rehearsal off the teacher's other pages. It leaves a real class alone."""
    code = (request.view_args or {}).get("code")
    if not code or not (rehearsal := _rehearsal_with(code)):
        return None
    allow_own_frames()
    if request.endpoint == CLASS_PAGE:
        return _page(rehearsal)
    if request.endpoint == CONTROLS and request.form.get("move") in OPEN_CONTROLS:
        _keep_pace(rehearsal)
        return None
    if request.endpoint in OPEN_PAGES or request.blueprint == "teach.rehearsal":
        return None
    return go_to(CLASS_PAGE, code=rehearsal.code)


def _keep_pace(rehearsal: Classroom) -> None:
    """Have everyone finish a step before Next leaves it, and start on the one that follows."""
    database, now = site().database, rehearsal.lesson
    if now and (request.form["move"], request.form.get("step")) == ("next", str(now.step)):
        simulating.work(database, rehearsal.code, with_phone=True)

    @after_this_request
    def start_work(response: Response) -> Response:
        simulating.work(database, rehearsal.code, seconds=WORK_BEFORE_REPLY_SECONDS)
        return response


def _page(rehearsal: Classroom) -> str:
    live = rehearsal.lesson
    with site().database.snapshot() as connection:
        is_working = bool(simulating.waiting(connection, rehearsal))
    return render_template(
        "teaching/rehearsal.html",
        classroom=rehearsal,
        remote=remote.read(rehearsal),
        is_working=is_working,
        own_lesson=live.lesson if live and live.lesson not in LESSONS else None,
    )


@pages.route("/rehearse", methods=["GET", "POST"])
def begin() -> ResponseReturnValue:
    if request.method != "POST":  # after a refusal, or after signing in again
        return go_to("teach.class_list.page")
    lesson, database = sent_lesson() or abort(404, "There is no such lesson."), site().database
    rehearsal = rehearsals.begin(database, teacher.me(), session.browser, lesson)
    assigning.start(database, rehearsal.code, lesson)
    simulating.work(database, rehearsal.code, seconds=WORK_BEFORE_REPLY_SECONDS)
    session.pop(phone.KEPT, None)
    return go_to(CLASS_PAGE, code=rehearsal.code)


@pages.route("/<code>/rehearsal", methods=["GET", "POST"])
def control(code: str) -> ResponseReturnValue:
    if request.form.get("move") == "finish":
        if rehearsal := _rehearsal_with(code):
            rehearsals.finish(site().database, rehearsal)
        flash("The rehearsal is over, and its students are gone.")
        return go_to("teach.class_list.page")
    rehearsal = _required(code)
    if request.method == "POST":
        simulating.work(site().database, rehearsal.code)
    return go_to(CLASS_PAGE, code=rehearsal.code)


@pages.route("/<code>/phone/<site_path:part>", methods=["GET", "POST"])
def on_the_phone(code: str, part: str) -> ResponseReturnValue:
    return phone.answer(rehearsals.phone_browser(_required(code)), part)
