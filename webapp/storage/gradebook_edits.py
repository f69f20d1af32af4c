"""What the teacher decides in the gradebook. Every amount is in hundredths of a point.

Whoever writes locks the class first.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

import sqlalchemy as sa

from webapp.storage.class_students import Student
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.schema import lesson_points, lesson_runs, score_overrides

EXCUSED = -1  # as an override: the run does not count for this student

_overrides = score_overrides.c


@dataclass(frozen=True)
class Points:
    """What a run of a lesson is worth. The defaults are not stored, so they must not change."""

    taking_part: int = 1000
    right_answers: int = 0
    excused_sections: list[str] = field(default_factory=list)  # as last ticked; see Member.excused


def points(connection: Connection, classroom: Classroom) -> dict[int, Points]:
    """Return the points that the teacher has changed, by the run's id."""
    query = lesson_points.select().join(lesson_runs).where(lesson_runs.c.class_id == classroom.id)
    return {run_id: Points(**stored) for run_id, stored in connection.execute(query)}


def set_points(connection: Connection, run_id: int, worth: Points) -> None:
    connection.execute(lesson_points.delete().where(lesson_points.c.run_id == run_id))
    connection.execute(lesson_points.insert().values(run_id=run_id, points=asdict(worth)))


def _belongs_to(students: Sequence[Student]) -> sa.ColumnElement[bool]:
    return sa.or_(
        _overrides.line_id.in_([each.line.id for each in students if each.line]),
        _overrides.seat_id.in_([seat.id for each in students for seat in each.seats]),
    )


def overrides(
    connection: Connection, students: Sequence[Student], run_id: int | None = None
) -> list[dict[int, int]]:
    """Return each student's overrides, in one run or in all, by the run's id.

    If a line and a seat each had one before they were matched, the later counts.
    """
    found: list[dict[int, int]] = [{} for _ in students]
    pairs = list(zip(students, found, strict=True))
    of_line = {student.line.id: own for student, own in pairs if student.line}
    of_seat = {seat.id: own for student, own in pairs for seat in student.seats}
    wanted = _belongs_to(students) if run_id is None else _overrides.run_id == run_id
    for row in connection.execute(score_overrides.select().where(wanted).order_by(_overrides.id)):
        own = of_line.get(row.line_id) if row.line_id else of_seat.get(row.seat_id)
        if own is not None:
            own[row.run_id] = row.hundredths
    return found


def set_override(
    connection: Connection, run_id: int, student: Student, hundredths: int | None
) -> None:
    """Set a student's override, or with None take it away."""
    earlier = score_overrides.delete().where(_overrides.run_id == run_id, _belongs_to([student]))
    connection.execute(earlier)
    if hundredths is not None:
        owner = {"line_id": student.line.id} if student.line else {"seat_id": student.seat_id}
        add = score_overrides.insert().values(run_id=run_id, hundredths=hundredths, **owner)
        connection.execute(add)


def move_overrides(connection: Connection, from_line: int, to_line: int) -> None:
    """Give one line another's overrides. Where both have one, the later stays."""
    of_both = _overrides.line_id.in_([from_line, to_line])
    latest = sa.select(sa.func.max(_overrides.id)).where(of_both).group_by(_overrides.run_id)
    connection.execute(score_overrides.delete().where(of_both, _overrides.id.not_in(latest)))
    connection.execute(score_overrides.update().where(of_both).values(line_id=to_line))
