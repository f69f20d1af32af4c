"""The grid of a run: students against its questions and tasks, with what each did there."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from webapp.gradebook import book
from webapp.gradebook.credit import RunColumn, StudentRecord
from webapp.lessons.efforts import Effort
from webapp.lessons.questions import StrategyQuestion
from webapp.lessons.steps import Ask, LessonStep, Play
from webapp.storage.class_students import Student
from webapp.storage.database import Connection
from webapp.storage.lesson_groups import Group


class GridCell(NamedTuple):
    text: str
    state: str  # "right", "wrong", "done", "begun" or "blank"


class GridStep(NamedTuple):
    number: int
    step: Ask | Play
    done: int  # by so many students


@dataclass(frozen=True)
class WorkGrid:
    steps: list[GridStep]
    students: list[tuple[Student, StudentRecord]]

    def cells(self, record: StudentRecord) -> list[GridCell]:
        return [_cell(each.step, record.efforts.get(each.step.key)) for each in self.steps]


def read(
    connection: Connection,
    column: RunColumn,
    groups: Sequence[Group],
    everyone: Sequence[Student],
    hides_names: bool,
) -> WorkGrid:
    """Read the grid of these groups, with the steps that any of them has been given."""
    records = book.records_in(connection, column.run, everyone)
    students = [
        (student, record)
        for student, record in zip(everyone, records, strict=True)
        if any(map(record.is_in, groups)) and not student.is_removed
    ]
    if hides_names:  # the roster's order would give them away
        students.sort(key=lambda each: _scrambled(each[0], column))
    given = {number for group in groups for number in group.given}
    steps = [
        GridStep(number, step, _count_done(step, students))
        for number, step in enumerate(column.lesson.steps, start=1)
        if number in given and isinstance(step, Ask | Play)
    ]
    return WorkGrid(steps, students)


def _scrambled(student: Student, column: RunColumn) -> bytes:
    return sha256(f"{column.run.started_at} {student.reference}".encode()).digest()


def _count_done(step: LessonStep, students: list[tuple[Student, StudentRecord]]) -> int:
    efforts = (record.efforts.get(step.key) for _, record in students)
    return sum(effort.is_done for effort in efforts if effort)


def _cell(step: Ask | Play, effort: Effort | None) -> GridCell:
    if not effort:
        return GridCell("", "blank")
    if isinstance(step, Play):
        return GridCell(f"{effort.progress}/{step.target}", "done" if effort.is_done else "begun")
    if isinstance(step.question, StrategyQuestion):
        return GridCell("sent", "done")
    state = {True: "right", False: "wrong", None: "done"}[effort.is_right]
    return GridCell(step.question.in_words(str(effort.answer)), state)
