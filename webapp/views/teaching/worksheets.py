"""A lesson's printed sheet, for students who have no phone."""

from itertools import takewhile

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from webapp.lessons import figures
from webapp.lessons.previews import CLASSROOM, PreviewResults
from webapp.lessons.steps import Show
from webapp.views.shared.site import site
from webapp.views.teaching.lesson_forms import lesson_in_address
from webapp.views.teaching.lookup import read_class

pages = Blueprint("worksheets", __name__)


@pages.get("/sheet")
@pages.get("/<code>/sheet")
def page(code: str | None = None) -> ResponseReturnValue:
    """Print the opening slides, and each question and task. A later slide may give an answer."""
    classroom = read_class(code) if code else None
    lesson = lesson_in_address(classroom)
    nobody = PreviewResults(site().database, classroom or CLASSROOM, 0)
    opening = takewhile(lambda step: isinstance(step, Show), lesson.planned)
    return render_template(
        "lessons/worksheet.html",
        classroom=classroom,
        lesson=lesson,
        opening=[figures.slide(lesson, step, nobody) for step in opening],
    )
