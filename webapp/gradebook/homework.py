"""A student's list of homework, for their menu."""

import time
from dataclasses import dataclass

from webapp.gradebook import book
from webapp.storage import class_students, lesson_runs
from webapp.storage.database import Connection
from webapp.storage.lesson_groups import is_late
from webapp.storage.seats import Seat


@dataclass(frozen=True)
class Homework:
    run_id: int
    title: str
    is_make_up: bool
    due_at: float | None
    done: int
    to_do: int
    is_done: bool

    @property
    def is_overdue(self) -> bool:
        return not self.is_done and is_late(time.time(), self.due_at)


def of_seat(connection: Connection, seat: Seat) -> list[Homework]:
    """List a seat's open homework: what is still to do comes first, by its due time."""
    classroom = seat.classroom
    group_ids = {each.run: each.group for each in seat.groups if each.self_paced}
    if not (classroom and group_ids) or classroom.settings.ended:
        return []
    runs = (lesson_runs.find(connection, classroom.id, run_id) for run_id in group_ids)
    columns = [book.column(connection, classroom, run) for run in runs if run]
    (row,) = book.rows(connection, columns, [class_students.with_seat(connection, seat)])
    found = []
    for column, record in zip(columns, row.records, strict=True):
        if group := column.groups.get(group_ids[column.run.id]):
            mark = column.mark_in(group, record)
            what = (column.run.id, column.run.title, bool(group.makes_up), record.due_at(group))
            found.append(Homework(*what, mark.done, len(mark.counted.keys), mark.is_complete))
    return sorted(found, key=lambda each: (each.is_done, each.due_at is None, each.due_at or 0))
