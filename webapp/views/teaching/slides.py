"""The projector during a lesson."""

from flask import render_template

from webapp.storage import lesson_runs
from webapp.storage.classes import Classroom
from webapp.storage.lesson_state import LessonPlace
from webapp.views.lessons.catalog import LESSONS
from webapp.views.lessons.results import Results
from webapp.views.lessons.steps import Lesson, Play, Show
from webapp.views.shared.site import site
from webapp.views.teaching import lesson_progress, links


def present_slide(classroom: Classroom) -> str:
    now = classroom.lesson
    assert now, "the class is in a lesson"
    if not now.self_paced:
        return slide(classroom, LESSONS[now.lesson], now.place(), now.length, is_live=True)
    # Students are on different steps, so any result could give one of them an answer.
    with site().database.snapshot() as connection:
        run = lesson_runs.find(connection, classroom.id, now.run)
        progress = run and lesson_progress.on_run(connection, classroom, run)
    return render_template(
        "lessons/homework_slide.html",
        classroom=classroom,
        lesson=LESSONS[now.lesson],
        progress=progress,
        is_live=True,
        **links.invitation(classroom.code),
    )


def slide(
    classroom: Classroom, lesson: Lesson, place: LessonPlace, length: int, is_live: bool
) -> str:
    """A slide that is not live is one that the teacher looks back at. It moves no phone."""
    step, results = lesson.step(place.rules.key), Results(site().database, classroom, place.run)
    work = results.work(step.key)
    with site().database.reading() as connection:
        progress = lesson_progress.on_step(connection, classroom, place.rules, work)
    draw = step.slide if isinstance(step, Show) else step.live if isinstance(step, Play) else None
    return render_template(
        "lessons/slide.html",
        classroom=classroom,
        lesson=lesson,
        place=place,
        length=length,
        step=step,
        slide=draw(results) if draw else None,
        progress=progress,
        is_live=is_live,
        **links.invitation(classroom.code),
    )
