"""Who missed a run, and setting them a make-up."""

import time
from collections import defaultdict
from collections.abc import Sequence

from webapp.engine.game import IllegalMove
from webapp.gradebook import book
from webapp.gradebook.credit import RunColumn, Status
from webapp.lessons import assigning, audiences, pacing
from webapp.lessons.locking import LockedClass, locked
from webapp.storage import class_students, lesson_groups
from webapp.storage.class_students import Student
from webapp.storage.database import Connection, Database
from webapp.storage.lesson_groups import Group


def absent(connection: Connection, column: RunColumn, everyone: Sequence[Student]) -> list[Student]:
    """List those who were absent from a run, and have neither a make-up nor an override."""
    records = book.records_in(connection, column.run, everyone)
    return [
        student
        for student, record in zip(everyone, records, strict=True)
        if column.mark(record).status is Status.ABSENT
        and record.override is None
        and not student.is_removed
    ]


def groups_to_repeat(column: RunColumn) -> list[Group]:
    """List the groups that have ended, with some step that counts."""
    return [
        group
        for group in column.groups.values()
        if not (group.is_open or group.makes_up) and column.counted[group.id].keys
    ]


def set_for(
    database: Database, code: str, run_id: int, chosen: frozenset[str], due_at: float | None
) -> list[Student]:
    """Set a make-up for the chosen students, or else for the absent, and return who got one.

    Each repeats their own group's steps. Whoever is still taking the run gets no second copy.
    """
    with locked(database, code) as held:
        held.require_open()
        connection, classroom = held
        column = book.column(connection, classroom, held.run(run_id))
        if not (ended := groups_to_repeat(column)):
            raise IllegalMove("A make-up repeats a lesson that has ended, and this one has not.")
        everyone = class_students.every(connection, classroom)
        students = (
            audiences.named(everyone, chosen) if chosen else absent(connection, column, everyone)
        )
        records, by_group = book.records_in(connection, column.run, students), defaultdict(list)
        for student, record in zip(students, records, strict=True):
            if not any(group.is_open and record.is_in(group) for group in column.groups.values()):
                by_group[max(ended, key=record.nearness).id].append(student)
        for group_id, missing in by_group.items():
            assigning.set_make_up(held, column.run, column.groups[group_id], missing, due_at)
        return [student for missing in by_group.values() for student in missing]


def renew(database: Database, code: str, group_id: int) -> list[Student]:
    """Replace each open make-up that lacks a step which now counts for the group that it repeats.

    Return who has a new one. Their work so far stays, and a due time that has passed is dropped.
    """
    with locked(database, code) as held:
        if not (repeated := lesson_groups.find(held.connection, held.classroom.id, group_id)):
            return []
        column, renewed = book.column(*held, held.run(repeated.run_id)), []
        for old in [] if repeated.is_open else column.groups.values():
            given = {column.run.steps[number - 1].key for number in old.given}
            is_short = not given.issuperset(column.counted[group_id].keys)
            if old.is_open and old.makes_up == group_id and is_short:
                renewed += _replace(held, column, old)
        return renewed


def _replace(held: LockedClass, column: RunColumn, old: Group) -> list[Student]:
    students = audiences.students_of(*held, old)
    records = book.records_in(held.connection, column.run, students)
    behind = [
        student
        for student, record in zip(students, records, strict=True)
        if not column.mark(record).is_complete
    ]
    pacing.close(held, column.run, old)
    if behind and old.makes_up:
        due_at = old.due_at if old.due_at and old.due_at > time.time() else None
        assigning.set_make_up(held, column.run, column.groups[old.makes_up], behind, due_at)
    return behind
