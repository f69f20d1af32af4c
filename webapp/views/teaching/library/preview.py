"""One step of a lesson as the projector and a phone will show it, for the editor's two frames."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from webapp.gradebook.progress import NameList, Progress
from webapp.lessons import figures, library, previews
from webapp.lessons.editing.outline import NoSuchStep
from webapp.lessons.previews import CLASSROOM, PreviewResults
from webapp.lessons.steps import Ask, Show
from webapp.views.lessons.page import draw_step
from webapp.views.shared import teacher
from webapp.views.shared.request_hooks import allow_own_frames
from webapp.views.shared.site import site
from webapp.views.teaching import links
from webapp.views.teaching.slides import Sheet

pages = Blueprint("preview", __name__)


@pages.get("/<lesson_id>/steps/<key>/<any(projector, phone):screen>")
def page(lesson_id: str, key: str, screen: str) -> ResponseReturnValue:
    allow_own_frames()
    with site().database.reading() as connection:
        lesson = library.find(connection, teacher.me(), lesson_id)
    if key not in (step.key for step in lesson.steps):
        raise NoSuchStep
    step, made = lesson.step(key), previews.preview(lesson, key)
    viewer = made.students[0] if screen == "phone" else None
    results = PreviewResults(site().database, CLASSROOM, 0, viewer, students=made.students)
    if viewer:
        return draw_step(lesson, step, viewer, results, is_preview=True)

    slide = figures.slide(lesson, step, results)
    everyone = [NameList("", len(made.students))]
    progress = Progress(len(results.work(step)), everyone, is_question=isinstance(step, Ask))
    sheet = Sheet(
        made.run,
        made.group,
        made.group.step,
        slide,
        None if isinstance(step, Show) else progress,
        0,
    )
    return render_template(
        "lessons/slide.html",
        classroom=CLASSROOM,
        sheet=sheet,
        is_preview=True,
        **links.invitation(CLASSROOM.code),
    )
