"""What a class's Lesson page offers between lessons: going on, make-ups and homework."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from webapp.gradebook import book, make_ups, progress
from webapp.gradebook.credit import RunColumn
from webapp.gradebook.progress import Progress
from webapp.storage import class_students
from webapp.storage.class_students import Student
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.lesson_groups import Group

UNFINISHED_SECONDS = 21 * 24 * 60 * 60  # for so long, a lesson that was cut short is offered
MAX_UNFINISHED = 6
MAX_WITH_PROGRESS = 4  # of the open homework, newest first


class Taking(NamedTuple):
    """A group, with the run that it takes."""

    column: RunColumn
    group: Group


class Absences(NamedTuple):
    column: RunColumn
    students: list[Student]


@dataclass(frozen=True)
class Agenda:
    runs: list[RunColumn]  # newest first, like the rest
    unfinished: list[Taking]
    absences: Absences | None
    homework: list[tuple[Taking, Progress | None]]


def read(connection: Connection, classroom: Classroom) -> Agenda:
    runs = book.every_run(connection, classroom)[::-1]
    everyone = class_students.every(connection, classroom) if runs else []
    takings = [Taking(run, group) for run in runs for group in run.groups.values()]
    takings.sort(key=lambda each: -each.group.opened_at)
    homework = [each for each in takings if each.group.is_open and each.group.self_paced]
    with_progress = [
        (each, progress.on_run(connection, *each, everyone) if at < MAX_WITH_PROGRESS else None)
        for at, each in enumerate(homework)
    ]
    lessons = [each for each in takings if each.column.run.length and not each.group.makes_up]
    return Agenda(
        runs, _unfinished(lessons), _absences(connection, lessons, everyone), with_progress
    )


def _unfinished(newest_first: Sequence[Taking]) -> list[Taking]:
    """List the live lessons that were cut short, unless those students have had another since."""
    found, later = [], list[Group]()
    for taking in (each for each in newest_first if not each.group.self_paced):
        run, group = taking.column.run, taking.group
        is_recent = time.time() - group.opened_at < UNFINISHED_SECONDS
        is_overtaken = any(
            each.for_everyone or (group.sections and set(group.sections) <= set(each.sections))
            for each in later
        )
        if is_recent and not is_overtaken and group.step < run.length:
            found.append(taking)
        later.append(group)
    return found[:MAX_UNFINISHED]


def _absences(
    connection: Connection, newest_first: Sequence[Taking], everyone: Sequence[Student]
) -> Absences | None:
    """Return who missed the latest lesson that has ended, if anyone did."""
    for column, group in newest_first:
        if group in make_ups.groups_to_repeat(column):
            students = make_ups.absent(connection, column, everyone)
            return Absences(column, students) if students else None
    return None
