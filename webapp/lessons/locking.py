"""Reading a class, a run or a group in order to change it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from webapp.engine.game import IllegalMove
from webapp.storage import classes, lesson_groups, lesson_runs
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection, Database
from webapp.storage.lesson_groups import Group
from webapp.storage.lesson_runs import LessonRun

DELETED = "That lesson has been deleted, so nothing changed."


class LockedClass(NamedTuple):
    connection: Connection
    classroom: Classroom

    def require_open(self) -> None:
        if self.classroom.settings.ended:
            raise IllegalMove("This class has ended. Reopen it first.")

    def run(self, run_id: int) -> LessonRun:
        if not (run := lesson_runs.find(self.connection, self.classroom.id, run_id)):
            raise IllegalMove(DELETED)
        return run

    def group(self, group_id: int) -> tuple[LessonRun, Group]:
        if not (group := lesson_groups.find(self.connection, self.classroom.id, group_id)):
            raise IllegalMove(DELETED)
        return self.run(group.run_id), group

    def live_group(self, group_id: int) -> tuple[LessonRun, Group] | None:
        """Return this group if it is the live one. A page that was left open may name another."""
        self.require_open()
        live = self.classroom.lesson
        return self.group(group_id) if live and live.group == group_id else None


@contextmanager
def locked(database: Database, code: str, bulk: bool = False) -> Iterator[LockedClass]:
    with database.writing(bulk=bulk) as connection:
        if not (classroom := classes.find(connection, code, lock=True)):
            raise IllegalMove("This class no longer exists.")
        yield LockedClass(connection, classroom)
