"""What students answered: one student's sheet for a run, and a whole class's rows for export."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from webapp.gradebook import book
from webapp.gradebook.credit import RunColumn, StudentRecord
from webapp.lessons import figures
from webapp.lessons.efforts import Effort
from webapp.lessons.figures.shapes import Figure
from webapp.lessons.steps import Ask, Play
from webapp.storage import class_students, lesson_members, lesson_work
from webapp.storage.classes import Classroom
from webapp.storage.database import Database
from webapp.storage.lesson_runs import LessonRun
from webapp.text import plural

COLUMNS = (
    *("player_id", "seat", "player", "removed", "lesson", "run", "step"),
    *("question", "prompt", "answer", "right", "time_utc", "late"),
)
TYPED_COLUMNS = ("player", "question", "prompt", "answer")


@dataclass(frozen=True)
class AnswerLine:
    asked: str
    did: str
    is_late: bool
    is_right: bool | None = None
    picture: Figure | None = None


@dataclass(frozen=True)
class AnswerSheet:
    run: LessonRun
    lines: list[AnswerLine]


def answer_sheet(column: RunColumn, record: StudentRecord) -> AnswerSheet:
    lines = []
    for step in column.lesson.steps:
        if effort := record.efforts.get(step.key):
            late = column.is_late(effort, record)
            if isinstance(step, Ask) and effort.answer:
                given = step.question.in_words(effort.answer)
                drawn = figures.picture(step.question, effort.answer)
                lines.append(AnswerLine(step.prompt, given, late, effort.is_right, drawn))
            elif isinstance(step, Play):
                did = f"{effort.progress:,} of {plural(step.target, step.unit)}"
                lines.append(AnswerLine(step.task, did, late))
    return AnswerSheet(column.run, lines)


def rows(
    database: Database, classroom: Classroom, seat_ids: Collection[int] | None = None
) -> Iterator[dict[str, object]]:
    """Yield the rows of answers.csv, for these seats or for all."""
    with database.snapshot() as connection:
        columns = book.every_run(connection, classroom)
        everyone = class_students.every(connection, classroom)
    for column in columns:
        with database.reading() as connection:
            members = lesson_members.in_run(connection, column.run.id, everyone)
        records = {
            seat.id: StudentRecord(members=own)
            for student, own in zip(everyone, members, strict=True)
            for seat in student.seats
        }
        for row in _rows_of(database, column, records):
            if seat_ids is None or row["player_id"] in seat_ids:
                yield row


def _rows_of(
    database: Database, column: RunColumn, records: Mapping[int, StudentRecord]
) -> Iterator[dict[str, object]]:
    run = column.run
    for number, step in enumerate(column.lesson.steps, 1):
        if not isinstance(step, Ask):
            continue
        with database.reading() as connection:
            given = lesson_work.answers(connection, run.id, step.key)
        asked = {"lesson": run.lesson, "run": run.number, "step": number, "question": step.key}
        for each in given:
            effort = Effort(each.group_id, each.done_at, each.done_at, progress=0)
            yield asked | {
                "player_id": each.seat_id,
                "seat": each.number,
                "player": each.name,
                "removed": int(each.removed),
                "prompt": step.prompt,
                "answer": step.question.exported(each.answer),
                "right": None if each.is_right is None else int(each.is_right),
                "time_utc": datetime.fromtimestamp(int(each.done_at), UTC).replace(tzinfo=None),
                "late": int(column.is_late(effort, records.get(each.seat_id, StudentRecord()))),
            }
