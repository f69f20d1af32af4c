"""The lessons on offer, in the order that the class page lists them."""

from webapp.views.lessons import craps, strategy
from webapp.views.lessons.steps import Lesson

_LISTED = [
    craps.LESSON,
    strategy.LESSON,
]

LESSONS: dict[str, Lesson] = {lesson.id: lesson for lesson in _LISTED}
