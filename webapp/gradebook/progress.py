"""How a class is getting on in a lesson: who has finished, who is working, and who is stuck."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from webapp.gradebook import credit
from webapp.gradebook.credit import Attendance
from webapp.lessons.pacing import fingerprint
from webapp.lessons.questions import TextQuestion
from webapp.lessons.steps import Ask, Show, lesson_of
from webapp.storage import lesson_runs, lesson_work
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.lesson_runs import LessonRun
from webapp.storage.lesson_state import StepRules
from webapp.storage.lesson_work import Work

STUCK_SECONDS = 60  # without a move, in a task that is not finished
MAX_NAMES = 40  # in each group
MAX_TEXTS = 100


@dataclass
class Group:
    label: str
    count: int = 0
    named: list[tuple[Any, str]] = field(default_factory=list)  # the first few, each with a detail

    def add(self, student: Any, detail: str = "") -> None:
        self.count += 1
        if len(self.named) < MAX_NAMES:
            self.named.append((student, detail))


@dataclass(frozen=True)
class Progress:
    done: int
    present: int
    verb: str
    groups: list[Group]  # those who may need the teacher come first

    @property
    def summary(self) -> str:
        return (
            f"{self.done:,} of {self.present:,} {'has' if self.done == 1 else 'have'} {self.verb}"
        )


def on_step(
    connection: Connection, classroom: Classroom, rules: StepRules, work: Mapping[int, Work]
) -> Progress | None:
    if rules.kind == Show.kind:
        return None
    is_question, now = rules.kind == Ask.kind, time.time()
    verb = "answered" if is_question else "finished"
    stuck, working, done = Group("Stuck"), Group("Playing"), Group(verb.capitalize())
    waiting = Group("No answer yet" if is_question else "Not started")
    students = lesson_work.students(connection, classroom.id)
    for student in students:
        own = work.get(student.id)
        if not own or own.is_done:
            (done if own else waiting).add(student)
        else:
            group = stuck if now - own.at > STUCK_SECONDS else working
            group.add(student, f"{rules.progress(own.counts)}/{rules.target}")
    return Progress(done.count, len(students), verb, [stuck, waiting, working, done])


def on_run(connection: Connection, classroom: Classroom, run: LessonRun) -> Progress:
    order = (Attendance.ABSENT, Attendance.PARTLY_DONE, Attendance.LATE, Attendance.DONE)
    labels = ("Not started", "Under way", "Finished late", "Finished")
    groups = {status: Group(label) for status, label in zip(order, labels, strict=True)}
    students, begun = (
        lesson_work.students(connection, classroom.id),
        lesson_work.steps_done(connection, run.id),
    )
    to_do = credit.steps_set(run)
    for student in students:
        status = credit.status_in(run, begun.get(student.id), to_do)
        detail = f"{begun[student.id][0]}/{to_do}" if status is Attendance.PARTLY_DONE else ""
        groups[status].add(student, detail)
    done = groups[Attendance.DONE].count + groups[Attendance.LATE].count
    return Progress(done, len(students), "finished", list(groups.values()))


@dataclass(frozen=True)
class Texts:
    """The written answers to one question, for the teacher to pick from."""

    step: Ask
    listed: list[tuple[Work, str]]  # each with its fingerprint
    left_out: int


def texts_to_pick(connection: Connection, run: LessonRun, number: int | None) -> list[Texts]:
    """Those of this step or the one before it, or with no step given, those of the whole run."""
    near = run.steps if number is None else run.steps[max(number - 2, 0) : number]
    found = []
    for rules in near:
        step = lesson_of(run).step(rules.key)
        if isinstance(step, Ask) and isinstance(step.question, TextQuestion):
            # An edit keeps its place and a new text goes last, so no button moves under a finger.
            texts = sorted(
                lesson_work.of_step(connection, run.id, step.key).values(), key=lambda w: w.at
            )
            shown = [work for at, work in enumerate(texts) if at < MAX_TEXTS or work.picked]
            listed = [(work, fingerprint(str(work.answer))) for work in shown]
            found.append(Texts(step, listed, len(texts) - len(shown)))
    return found


def remote(connection: Connection, classroom: Classroom) -> dict[str, object]:
    """What the class page shows about lessons."""
    runs = lesson_runs.of_class(connection, classroom.id)
    shared: dict[str, object] = {"runs": runs[::-1]}
    now = classroom.lesson
    if not now or classroom.settings.ended:
        return shared | {"run": None}
    (run,) = (each for each in runs if each.id == now.run)
    lesson = lesson_of(run)
    shared |= {"run": run, "lesson": lesson}
    if run.self_paced:
        texts = texts_to_pick(connection, run, None)
        return shared | {"progress": on_run(connection, classroom, run), "texts": texts}
    rules, following = run.steps[run.step - 1], run.steps[run.step : run.step + 1]
    work = lesson_work.of_step(connection, run.id, rules.key)
    return shared | {
        "step": lesson.step(rules.key),
        "next_step": lesson.step(following[0].key) if following else None,
        "progress": on_step(connection, classroom, rules, work),
        "texts": texts_to_pick(connection, run, run.step),
    }
