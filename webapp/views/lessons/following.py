"""How a student's other pages keep up with the lesson."""

from dataclasses import dataclass

from webapp.lessons import figures, taking_part
from webapp.lessons.figures.shapes import Hint
from webapp.lessons.results import Participant
from webapp.lessons.steps import Ask, Lesson, Play
from webapp.storage.classes import Classroom
from webapp.storage.seats import Seat
from webapp.text import plural
from webapp.views.shared.site import site


def step_key(classroom: Classroom) -> str:
    """Changes exactly when the teacher moves the class to another step."""
    lesson = None if classroom.settings.ended else classroom.lesson
    return f"{lesson.run}.{lesson.step}" if lesson and not lesson.self_paced else ""


@dataclass(frozen=True)
class Signpost:
    """One line that leads to the present step."""

    text: str
    is_done: bool = False
    progress: int = 0
    target: int = 0
    hint: Hint | None = None


def signpost(seat: Seat | None) -> Signpost | None:
    if not (seat and seat.place):
        return None
    with site().database.reading() as connection:
        if not (present := taking_part.present_lesson(connection, seat)):
            return None
        lesson, step = present
        if not isinstance(step, Play):
            return Signpost("A question for you" if isinstance(step, Ask) else step.title)
        return task_signpost(lesson, step, taking_part.participant(connection, seat))


def task_signpost(lesson: Lesson, task: Play, who: Participant) -> Signpost:
    assert who.seat.place, "the seat is on this step"
    progress = min(who.seat.place.rules.progress(who.counts(task)), task.target)
    text, hint = (
        f"{progress:,} of {plural(task.target, task.unit)}",
        figures.hint(lesson, task, who),
    )
    return Signpost(text, progress == task.target, progress, task.target, hint)
