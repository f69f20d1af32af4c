"""Reading the gradebook: a column for each run of a lesson, and a row for each student.

Every screen, total and file gets its marks from here.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from webapp.gradebook.credit import Mark, RunColumn, StudentRecord
from webapp.lessons import efforts
from webapp.storage import gradebook_edits, lesson_groups, lesson_members, lesson_runs, lesson_work
from webapp.storage.class_students import Student
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection, Database
from webapp.storage.gradebook_edits import Points
from webapp.storage.lesson_groups import Group
from webapp.storage.lesson_members import Member
from webapp.storage.lesson_runs import LessonRun
from webapp.storage.lesson_work import WorkSummary

STUDENTS_AT_ONCE = 50
MARKS_AT_ONCE = 1_000  # each holds its record, so with many runs fewer students fit in memory


@dataclass(frozen=True)
class StudentMarks:
    student: Student
    records: list[StudentRecord]  # one for each column
    marks: list[Mark]  # likewise
    total: int
    possible: int  # in the runs where this student has a score


def every_run(connection: Connection, classroom: Classroom) -> list[RunColumn]:
    """List a class's runs, oldest first, with the quick questions that have no column."""
    points, groups = gradebook_edits.points(connection, classroom), defaultdict(list)
    for group in lesson_groups.of_class(connection, classroom.id):
        groups[group.run_id].append(group)
    runs = lesson_runs.of_class(connection, classroom.id)
    return [_column(classroom, run, groups[run.id], points) for run in runs]


def columns(connection: Connection, classroom: Classroom) -> list[RunColumn]:
    """List the gradebook's columns, in the order of their numbers."""
    numbered = (each for each in every_run(connection, classroom) if each.number)
    return sorted(numbered, key=lambda each: each.number or 0)


def column(connection: Connection, classroom: Classroom, run: LessonRun) -> RunColumn:
    points = gradebook_edits.points(connection, classroom)
    return _column(classroom, run, lesson_groups.of_run(connection, run), points)


def _column(
    classroom: Classroom, run: LessonRun, groups: Iterable[Group], points: Mapping[int, Points]
) -> RunColumn:
    if classroom.settings.ended:
        groups = (replace(group, is_open=False) for group in groups)
    return RunColumn(run, {group.id: group for group in groups}, points.get(run.id, Points()))


def _record(
    run: LessonRun,
    student: Student,
    members: Sequence[Member],
    work: Sequence[WorkSummary],
    override: int | None,
) -> StudentRecord:
    # A long download may meet work on a quick question that was asked after it began.
    work = [each for each in work if each.step in run.by_key]
    worked_in = frozenset(each.group_id for each in work)
    return StudentRecord(student.sections, members, efforts.by_step(run, work), worked_in, override)


def _by_student(
    students: Sequence[Student], work: Iterable[WorkSummary]
) -> list[list[WorkSummary]]:
    of_seat = defaultdict(list)
    for each in work:
        of_seat[each.seat_id].append(each)
    return [[each for seat in student.seats for each in of_seat[seat.id]] for student in students]


def records_in(
    connection: Connection, run: LessonRun, students: Sequence[Student], key: str | None = None
) -> list[StudentRecord]:
    """Return each student's record in one run. With a `key`, it holds that step's work alone."""
    work = _by_student(students, lesson_work.summaries_of_run(connection, run.id, key))
    members = lesson_members.in_run(connection, run.id, students)
    overrides = gradebook_edits.overrides(connection, students, run.id)
    return [
        _record(run, student, own_members, own_work, override.get(run.id))
        for student, own_members, own_work, override in zip(
            students, members, work, overrides, strict=True
        )
    ]


def rows(
    connection: Connection, runs: Sequence[RunColumn], students: Sequence[Student]
) -> list[StudentMarks]:
    """Mark a few students in these runs."""
    seat_ids = [seat.id for student in students for seat in student.seats]
    work = _by_student(students, lesson_work.summaries_of_seats(connection, seat_ids))
    members = lesson_members.of_students(connection, students)
    overrides = gradebook_edits.overrides(connection, students)
    return [_row(runs, *own) for own in zip(students, members, work, overrides, strict=True)]


def _row(
    runs: Sequence[RunColumn],
    student: Student,
    members: Sequence[Member],
    work: Sequence[WorkSummary],
    overrides: Mapping[int, int],
) -> StudentMarks:
    work_in, members_in = defaultdict(list), defaultdict(list)
    for each in work:
        work_in[each.run_id].append(each)
    for member in members:
        members_in[member.group_id].append(member)
    records, marks, total, possible = [], [], 0, 0
    for column in runs:
        run, own = column.run, [each for group in column.groups for each in members_in[group]]
        records.append(_record(run, student, own, work_in[run.id], overrides.get(run.id)))
        marks.append(mark := column.mark(records[-1]))
        if mark.score is not None:
            total, possible = total + mark.score, possible + column.possible
    return StudentMarks(student, records, marks, total, possible)


def every_row(
    database: Database, runs: Sequence[RunColumn], students: Sequence[Student]
) -> Iterator[StudentMarks]:
    """Mark a few students at a time, so that a large class holds no connection for long."""
    at_once = min(STUDENTS_AT_ONCE, MARKS_AT_ONCE // (len(runs) + 1) + 1)
    for start in range(0, len(students), at_once):
        with database.snapshot() as connection:
            batch = rows(connection, runs, students[start : start + at_once])
        yield from batch
