"""For whom each group's lesson was set. Writers lock the class.

A member is a roster line, or a seat that was on no roster. Matching the two moves no row: a
student has the rows of their line and of all their seats.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from webapp.storage.class_students import Student
from webapp.storage.database import Connection
from webapp.storage.hot import Hot
from webapp.storage.schema import lesson_groups, lesson_members
from webapp.storage.seat_lessons import line_of, seats_of_student

_members = lesson_members.c
_SEAT: Any = sa.bindparam("seat")
_OWN_DUE = Hot(
    sa.select(sa.func.max(_members.due_at)).where(
        _members.group_id == sa.bindparam("group"),
        sa.or_(_members.line_id == line_of(_SEAT), _members.seat_id.in_(seats_of_student(_SEAT))),
    )
)


class Member(NamedTuple):
    id: int
    group_id: int
    line_id: int | None
    seat_id: int | None
    due_at: float | None  # in place of the group's
    was_set: bool  # False if the row is there only to hold a due time or a mark for paper
    on_paper: bool  # the teacher says that they took part on paper, or with a partner
    excused: bool  # with their section


def _share_out(rows: Iterable[Any], students: Sequence[Student]) -> list[list[Member]]:
    found: list[list[Member]] = [[] for _ in students]
    pairs = list(zip(students, found, strict=True))
    of_line = {student.line.id: own for student, own in pairs if student.line}
    of_seat = {seat.id: own for student, own in pairs for seat in student.seats}
    for member in map(Member._make, rows):
        own = of_line.get(member.line_id) if member.line_id else of_seat.get(member.seat_id or 0)
        if own is not None:
            own.append(member)
    return found


def of_students(connection: Connection, students: Sequence[Student]) -> list[list[Member]]:
    """Return each of a few students' rows, in every run."""
    theirs = sa.or_(
        _members.line_id.in_([each.line.id for each in students if each.line]),
        _members.seat_id.in_([seat.id for each in students for seat in each.seats]),
    )
    return _share_out(connection.execute(lesson_members.select().where(theirs)).all(), students)


def in_run(connection: Connection, run_id: int, students: Sequence[Student]) -> list[list[Member]]:
    """Return each student's rows in one run."""
    query = lesson_members.select().join(lesson_groups).where(lesson_groups.c.run_id == run_id)
    return _share_out(connection.execute(query).all(), students)


def in_group(
    connection: Connection, group_id: int, students: Sequence[Student]
) -> list[list[Member]]:
    """Return each student's rows in one group."""
    query = lesson_members.select().where(_members.group_id == group_id)
    return _share_out(connection.execute(query).all(), students)


def add(
    connection: Connection, group_id: int, students: Sequence[Student], was_set: bool = True
) -> None:
    """Make members of those who are not yet."""
    plain = {"group_id": group_id, "was_set": was_set, "on_paper": False, "excused": False}
    rows = [
        plain
        | {"line_id": each.line and each.line.id, "seat_id": None if each.line else each.seat_id}
        for each, own in zip(students, in_group(connection, group_id, students), strict=True)
        if not own
    ]
    if rows:
        connection.execute(lesson_members.insert(), rows)


def change(connection: Connection, members: Iterable[Member], **values: object) -> None:
    ids = [member.id for member in members]
    connection.execute(lesson_members.update().where(_members.id.in_(ids)).values(values))


def move(connection: Connection, from_line: int, to_line: int) -> None:
    """Give one line another's rows. In a group that has both, whatever either says holds."""
    of_both = _members.line_id.in_([from_line, to_line])
    by_group: dict[int, list[Member]] = defaultdict(list)
    for member in map(Member._make, connection.execute(lesson_members.select().where(of_both))):
        by_group[member.group_id].append(member)
    connection.execute(lesson_members.delete().where(of_both))
    rows = [
        {
            "group_id": group_id,
            "line_id": to_line,
            "due_at": max((it.due_at for it in both if it.due_at is not None), default=None),
            "was_set": any(it.was_set for it in both),
            "on_paper": any(it.on_paper for it in both),
            "excused": any(it.excused for it in both),
        }
        for group_id, both in by_group.items()
    ]
    if rows:
        connection.execute(lesson_members.insert(), rows)


def of_class(connection: Connection, class_id: int) -> list[Member]:
    query = lesson_members.select().join(lesson_groups).where(lesson_groups.c.class_id == class_id)
    return list(map(Member._make, connection.execute(query)))


def own_due(connection: Connection, group_id: int, seat_id: int) -> float | None:
    """Return the due time that a seat's student has in place of their group's, if any."""
    rows = _OWN_DUE.run(connection, {"group": group_id, "seat": seat_id}).fetchall()
    return None if rows[0][0] is None else float(rows[0][0])
