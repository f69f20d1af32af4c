"""The projector during a lesson."""

from flask import abort, render_template

from webapp.gradebook import progress
from webapp.lessons import figures
from webapp.lessons.results import ClassResults
from webapp.lessons.steps import Lesson, Play, Show, lesson_of
from webapp.storage import lesson_runs
from webapp.storage.classes import Classroom
from webapp.storage.lesson_state import LessonPlace
from webapp.views.shared.site import site
from webapp.views.teaching import links


def present_slide(classroom: Classroom) -> str:
    now = classroom.lesson
    assert now, "the class is in a lesson"
    with site().database.snapshot() as connection:
        run = lesson_runs.find(connection, classroom.id, now.run) or abort(404)
        how_far = progress.on_run(connection, classroom, run) if now.self_paced else None
    if not now.self_paced:
        return slide(classroom, lesson_of(run), now.place(), is_live=True)
    # Students are on different steps, so any result could give one of them an answer.
    return render_template(
        "lessons/homework_slide.html",
        classroom=classroom,
        lesson=lesson_of(run),
        progress=how_far,
        is_live=True,
        **links.invitation(classroom.code),
    )


def slide(classroom: Classroom, lesson: Lesson, place: LessonPlace, is_live: bool) -> str:
    """Draw a step for the projector. One that is not live is a look back, and moves no phone."""
    step, results = (
        lesson.step(place.rules.key),
        ClassResults(site().database, classroom, place.run),
    )
    work = results.work(step)
    with site().database.reading() as connection:
        how_far = progress.on_step(connection, classroom, place.rules, work)
    return render_template(
        "lessons/slide.html",
        classroom=classroom,
        lesson=lesson,
        place=place,
        length=len(lesson.steps),
        step=step,
        slide=figures.slide(lesson, step, results) if isinstance(step, Play | Show) else None,
        progress=how_far,
        is_live=is_live,
        **links.invitation(classroom.code),
    )
