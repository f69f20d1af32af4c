"""How a student's other pages lead to the lesson, and to their homework."""

from dataclasses import dataclass

from webapp.gradebook import homework
from webapp.gradebook.homework import Homework
from webapp.lessons import figures, taking_part
from webapp.lessons.figures.shapes import Hint
from webapp.lessons.results import Participant
from webapp.lessons.steps import Ask, Lesson, Play
from webapp.play.loaded_die import LOADED_DIE
from webapp.storage.seats import Seat
from webapp.text import plural
from webapp.views.shared.site import site


@dataclass(frozen=True)
class Signpost:
    """One line that leads to the present step."""

    text: str
    is_done: bool = False
    progress: int = 0
    target: int = 0
    hint: Hint | None = None


def stamp(seat: Seat) -> str:
    """Return what a lesson's form carries, to say which seat, run and step it was drawn for."""
    return f"{seat.id}.{seat.place.run}.{seat.place.step}" if seat.place else f"{seat.id}.0.0"


def signpost(seat: Seat | None) -> Signpost | None:
    if not (seat and seat.place and (present := taking_part.lesson_on_show(site().database, seat))):
        return None
    lesson, step = present
    if not isinstance(step, Play):
        return Signpost("A question for you" if isinstance(step, Ask) else step.title)
    with site().database.reading() as connection:
        return task_signpost(lesson, step, taking_part.participant(connection, seat))


def task_signpost(lesson: Lesson, task: Play, who: Participant) -> Signpost:
    assert who.seat.place, "the seat is on this step"
    rules = who.seat.place.rules
    if task.game == LOADED_DIE:  # throws of another seat's die say nothing about this one
        progress = rules.progress(who.counts(task))
    else:
        progress = effort.progress if (effort := who.effort(rules)) else 0
    text = f"{progress:,} of {plural(task.target, task.unit)}"
    is_done = progress >= task.target
    return Signpost(text, is_done, progress, task.target, figures.hint(lesson, task, who))


def homework_of(seat: Seat) -> list[Homework]:
    if not any(group.self_paced for group in seat.groups):
        return []
    with site().database.snapshot() as connection:
        return homework.of_seat(connection, seat)
