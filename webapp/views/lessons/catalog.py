"""The lessons on offer, in the order that the class page lists them."""

from webapp.views.lessons import craps
from webapp.views.lessons.steps import Lesson

_LISTED = [
    craps.LESSON,
]

LESSONS: dict[str, Lesson] = {lesson.id: lesson for lesson in _LISTED}
