"""What students answered: one student's sheet for a run, and a whole class's rows for export."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from webapp.lessons.figures import strategy_plots
from webapp.lessons.figures.shapes import Figure
from webapp.lessons.questions import Question, StrategyQuestion
from webapp.lessons.steps import Ask, Lesson, Play, lesson_of
from webapp.storage import lesson_runs, lesson_work
from webapp.storage.classes import Classroom
from webapp.storage.database import Database
from webapp.storage.lesson_runs import LessonRun
from webapp.storage.lesson_work import Work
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
    lesson: Lesson
    lines: list[AnswerLine]


def picture(question: Question, answer: str) -> Figure | None:
    """Return a picture of an answer whose words say too little."""
    return strategy_plots.entry_grid(answer) if isinstance(question, StrategyQuestion) else None


def answer_sheet(run: LessonRun, own_work: Iterable[Work]) -> AnswerSheet:
    lesson, lines = lesson_of(run), []
    by_key = {work.step: work for work in own_work if work.run_id == run.id}
    for rules in run.steps:
        if work := by_key.get(rules.key):
            step, is_late = lesson.step(rules.key), run.is_late(work.done_at)
            if isinstance(step, Ask) and work.answer:
                given, drawn = (
                    step.question.in_words(work.answer),
                    picture(step.question, work.answer),
                )
                lines.append(AnswerLine(step.prompt, given, is_late, work.is_right, drawn))
            elif isinstance(step, Play):
                done = min(rules.progress(work.counts), rules.target)
                did = f"{done:,} of {plural(rules.target, step.unit)}"
                lines.append(AnswerLine(step.task, did, is_late))
    return AnswerSheet(run, lesson, lines)


def rows(
    database: Database, classroom: Classroom, seat_ids: Collection[int] | None = None
) -> Iterator[dict[str, object]]:
    """Yield the rows of answers.csv, for these seats or for all."""
    with database.reading() as connection:
        runs = lesson_runs.of_class(connection, classroom.id)
    for count, run in enumerate(runs, 1):
        for number, step in enumerate(lesson_of(run).steps, 1):
            if not isinstance(step, Ask):
                continue
            with database.reading() as connection:
                given = lesson_work.answers(connection, run.id, step.key)
            asked = {"lesson": run.lesson, "run": count, "step": number, "question": step.key}
            for each in given:
                if seat_ids is not None and each.seat_id not in seat_ids:
                    continue
                yield asked | {
                    "player_id": each.seat_id,
                    "seat": each.number,
                    "player": each.name,
                    "removed": int(each.removed),
                    "prompt": step.prompt,
                    "answer": step.question.exported(each.answer),
                    "right": None if each.is_right is None else int(each.is_right),
                    "time_utc": datetime.fromtimestamp(int(each.done_at), UTC).replace(tzinfo=None),
                    "late": int(run.is_late(each.done_at)),
                }
