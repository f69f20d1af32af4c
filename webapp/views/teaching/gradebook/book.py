"""Reading the gradebook: a column for each run of a lesson, and a row for each student."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from webapp.storage import _runs, _scores, _students
from webapp.storage._scores import Points
from webapp.storage._students import Student
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection, Database
from webapp.views.teaching.gradebook.credit import Column, Mark

STUDENTS_AT_ONCE = 50


@dataclass(frozen=True)
class Row:
    student: Student
    marks: list[Mark]  # one for each column
    total: int
    possible: int  # in the runs where this student has a score


def columns(connection: Connection, classroom: Classroom) -> list[Column]:
    """Oldest first."""
    points = _scores.points(connection, classroom)
    running = classroom.lesson.run if classroom.lesson and not classroom.settings.ended else None
    return [
        Column(number, run, points.get(run.id, Points()), run.id == running)
        for number, run in enumerate(_runs.of_class(connection, classroom.id), 1)
    ]


def rows(connection: Connection, runs: Sequence[Column], students: Sequence[Student]) -> list[Row]:
    efforts, found = _students.efforts(connection, students), []
    overrides = _scores.overrides(connection, students)
    for student, own_efforts, own_overrides in zip(students, efforts, overrides, strict=True):
        marks, total, possible = [], 0, 0
        for column in runs:
            effort, override = own_efforts.get(column.run.id), own_overrides.get(column.run.id)
            mark = column.mark(effort, override, student.section)
            marks.append(mark)
            if mark.score is not None:
                total, possible = total + mark.score, possible + column.possible
        found.append(Row(student, marks, total, possible))
    return found


def every_row(
    database: Database, runs: Sequence[Column], students: Sequence[Student]
) -> Iterator[Row]:
    """A few at a time, so that a large class holds neither much memory nor a connection."""
    for start in range(0, len(students), STUDENTS_AT_ONCE):
        with database.snapshot() as connection:
            batch = rows(connection, runs, students[start : start + STUDENTS_AT_ONCE])
        yield from batch
