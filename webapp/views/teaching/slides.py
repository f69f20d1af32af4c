"""A lesson on the projector, live or looking back, and its printed plan."""

from dataclasses import dataclass

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.gradebook import progress
from webapp.gradebook.progress import Progress
from webapp.lessons import figures
from webapp.lessons.figures.shapes import Slide
from webapp.lessons.results import ClassResults
from webapp.lessons.steps import Ask, Lesson, LessonStep, Show, lesson_of
from webapp.storage import class_students, lesson_groups, lesson_runs
from webapp.storage.classes import Classroom
from webapp.storage.lesson_groups import Group
from webapp.storage.lesson_runs import LessonRun
from webapp.views.shared.site import site
from webapp.views.teaching import links
from webapp.views.teaching.lesson_forms import (
    find_column,
    group_in_address,
    lesson_in_address,
    sent_number,
)
from webapp.views.teaching.lookup import read_class

pages = Blueprint("slides", __name__, url_prefix="/<code>")


@dataclass(frozen=True)
class Sheet:
    """One step of a run, as the projector draws it."""

    run: LessonRun
    group: Group | None  # None looks back over every group
    number: int
    slide: Slide | None
    progress: Progress | None
    left_out: int  # seats that a section's lesson cannot reach, as they are on no roster line

    @property
    def lesson(self) -> Lesson:
        return lesson_of(self.run)

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.number - 1]

    @property
    def is_plot_held_back(self) -> bool:
        """Whether a poll still waits for half the class, so that first answers sway nobody."""
        step, so_far = self.step, self.progress
        is_vote = isinstance(step, Ask) and step.is_poll and not step.question.gathers_data
        return is_vote and so_far is not None and 2 * so_far.done < max(so_far.expected, 1)


def _sheet(classroom: Classroom, run: LessonRun, group: Group | None, number: int) -> Sheet:
    lesson = lesson_of(run)
    step, only = lesson.steps[number - 1], group.id if group and not group.pooled else None
    results = ClassResults(site().database, classroom, run.id, group=only)
    slide = figures.slide(lesson, step, results)
    how_far, left_out = None, 0
    if group and (group.sections or not isinstance(step, Show)):
        with site().database.snapshot() as connection:
            everyone = class_students.every(connection, classroom)
            how_far = progress.on_step(connection, run, group, everyone, number)
        left_out = sum(not each.line for each in everyone) if group.sections else 0
    return Sheet(run, group, number, slide, how_far, left_out)


def live_sheet(classroom: Classroom) -> Sheet | None:
    """Return the step that a class's live group is on, if it has one."""
    if not classroom.lesson or classroom.settings.ended:
        return None
    with site().database.snapshot() as connection:
        run = lesson_runs.find(connection, classroom.id, classroom.lesson.run)
        group = lesson_groups.find(connection, classroom.id, classroom.lesson.group)
    return _sheet(classroom, run, group, group.step) if run and group and group.is_open else None


def draw(classroom: Classroom, sheet: Sheet, is_live: bool) -> str:
    """Draw a step for the projector. One that is not live is a look back, and moves no phone."""
    invitation = links.invitation(classroom.code)
    return render_template(
        "lessons/slide.html", classroom=classroom, sheet=sheet, is_live=is_live, **invitation
    )


@pages.get("/slides")
def look_back(code: str) -> ResponseReturnValue:
    classroom = read_class(code)
    with site().database.snapshot() as connection:
        column = find_column(connection, classroom, sent_number("run"))
    number = sent_number("step") if "step" in request.args else 1
    if not 1 <= number <= len(column.run.steps):
        abort(404, "That lesson has no such step.")
    group = group_in_address(column)
    if not group and len(column.groups) == 1:
        (group,) = column.groups.values()
    return draw(classroom, _sheet(classroom, column.run, group, number), is_live=False)


@pages.get("/homework-slide")
def homework(code: str) -> ResponseReturnValue:
    """Show how far a self-paced group has got. Any result could give one of them an answer."""
    classroom = read_class(code)
    with site().database.snapshot() as connection:
        column = find_column(connection, classroom, sent_number("run"))
        group = group_in_address(column) or abort(404)
        everyone = class_students.every(connection, classroom)
        how_far = progress.on_run(connection, column, group, everyone)
    return render_template(
        "lessons/homework_slide.html",
        classroom=classroom,
        run=column.run,
        group=group,
        progress=how_far,
        is_live=True,
        **links.invitation(classroom.code),
    )


@pages.get("/plan")
def plan(code: str) -> ResponseReturnValue:
    """Show the plan of a lesson on offer, or with `?run=` of the one that a run stored."""
    classroom = read_class(code)
    lesson = lesson_in_address(classroom)
    return render_template("lessons/plan.html", classroom=classroom, lesson=lesson)
