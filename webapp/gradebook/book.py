"""Reading the gradebook: a column for each run of a lesson, and a row for each student."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from webapp.gradebook.credit import Mark, RunColumn, counted_effort
from webapp.storage import class_students, gradebook_edits, lesson_runs
from webapp.storage.class_students import Effort, Student
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection, Database
from webapp.storage.gradebook_edits import Points

STUDENTS_AT_ONCE = 50


@dataclass(frozen=True)
class StudentMarks:
    student: Student
    marks: list[Mark]  # one for each column
    total: int
    possible: int  # in the runs where this student has a score


def columns(connection: Connection, classroom: Classroom) -> list[RunColumn]:
    """Oldest first."""
    points = gradebook_edits.points(connection, classroom)
    running = classroom.lesson.run if classroom.lesson and not classroom.settings.ended else None
    return [
        RunColumn(number, run, points.get(run.id, Points()), run.id == running)
        for number, run in enumerate(lesson_runs.of_class(connection, classroom.id), 1)
    ]


def efforts_of(connection: Connection, students: Sequence[Student]) -> list[dict[int, Effort]]:
    """Return each student's effort that counts, by the id of each run that they have begun."""
    found: list[dict[int, Effort]] = [{} for _ in students]
    of_seat = {
        seat.id: own for each, own in zip(students, found, strict=True) for seat in each.seats
    }
    for effort in class_students.efforts(connection, list(of_seat)):
        own = of_seat[effort.seat_id]
        own[effort.run_id] = counted_effort([effort, own.get(effort.run_id, effort)])
    return found


def rows(
    connection: Connection, runs: Sequence[RunColumn], students: Sequence[Student]
) -> list[StudentMarks]:
    efforts, found = efforts_of(connection, students), []
    overrides = gradebook_edits.overrides(connection, students)
    for student, own_efforts, own_overrides in zip(students, efforts, overrides, strict=True):
        marks, total, possible = [], 0, 0
        for column in runs:
            effort, override = own_efforts.get(column.run.id), own_overrides.get(column.run.id)
            mark = column.mark(effort, override, student.section)
            marks.append(mark)
            if mark.score is not None:
                total, possible = total + mark.score, possible + column.possible
        found.append(StudentMarks(student, marks, total, possible))
    return found


def every_row(
    database: Database, runs: Sequence[RunColumn], students: Sequence[Student]
) -> Iterator[StudentMarks]:
    """A few at a time, so that a large class holds neither much memory nor a connection."""
    for start in range(0, len(students), STUDENTS_AT_ONCE):
        with database.snapshot() as connection:
            batch = rows(connection, runs, students[start : start + STUDENTS_AT_ONCE])
        yield from batch
