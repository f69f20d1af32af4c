"""The lessons on offer, in the order that the class page lists them."""

from webapp.views.lessons import craps, loaded_die, strategy, systems
from webapp.views.lessons.steps import Lesson

_LISTED = [
    craps.LESSON,
    loaded_die.LESSON,
    strategy.LESSON,
    systems.LESSON,
]

LESSONS: dict[str, Lesson] = {lesson.id: lesson for lesson in _LISTED}
