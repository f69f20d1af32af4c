"""How a student's other pages keep up with the lesson."""

from dataclasses import dataclass

from webapp.storage.classes import Classroom
from webapp.storage.seats import Seat
from webapp.text import plural
from webapp.views.lessons.steps import Ask, Play, Student
from webapp.views.lessons.taking_part import present_step, student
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
    hint: str = ""


def signpost(seat: Seat | None) -> Signpost | None:
    step = present_step(seat) if seat else None
    if not (seat and seat.place and step):
        return None
    if not isinstance(step, Play):
        return Signpost("A question for you" if isinstance(step, Ask) else step.title)
    with site().database.reading() as connection:
        return task_signpost(step, student(connection, seat))


def task_signpost(step: Play, who: Student) -> Signpost:
    assert who.seat.place, "the seat is on this step"
    work, hint = who.work.get(step.key), step.hint(who) if step.hint else ""
    progress = min(who.seat.place.rules.progress(work.counts), step.target) if work else 0
    text = f"{progress:,} of {plural(step.target, step.unit)}"
    return Signpost(text, progress == step.target, progress, step.target, hint)
