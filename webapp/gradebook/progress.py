"""How a group is getting on: who has finished, who is working, and who is stuck.

It counts students, so whoever is on the roster and has no seat yet is among those not started.
"""

import time
from dataclasses import dataclass, field

from webapp.gradebook import book
from webapp.gradebook.credit import RunColumn, Status, StudentRecord
from webapp.storage.class_students import Student
from webapp.storage.database import Connection
from webapp.storage.lesson_groups import Group
from webapp.storage.lesson_runs import LessonRun

STUCK_SECONDS = 60  # without a move, in a task that is not finished
MAX_NAMES = 40  # in each list


@dataclass
class NameList:
    label: str
    count: int = 0
    named: list[tuple[Student, str]] = field(default_factory=list)  # the first few, with a detail

    def add(self, student: Student, detail: str = "") -> None:
        self.count += 1
        if len(self.named) < MAX_NAMES:
            self.named.append((student, detail))


@dataclass(frozen=True)
class Progress:
    done: int
    lists: list[NameList]  # those who may need the teacher come first
    is_question: bool = False

    @property
    def expected(self) -> int:
        return sum(each.count for each in self.lists)

    @property
    def summary(self) -> str:
        if self.is_question:
            wording = "{} of {} has answered" if self.done == 1 else "{} of {} have answered"
        else:
            wording = "{} of {} has finished" if self.done == 1 else "{} of {} have finished"
        return wording.format(f"{self.done:,}", f"{self.expected:,}")


def students_in(
    connection: Connection,
    run: LessonRun,
    group: Group,
    everyone: list[Student],
    key: str | None = None,
) -> list[tuple[Student, StudentRecord]]:
    """List a group's students with their records, leaving out any whom the teacher has removed."""
    records = book.records_in(connection, run, everyone, key)
    return [
        (student, record)
        for student, record in zip(everyone, records, strict=True)
        if record.is_in(group) and not student.is_removed
    ]


def on_step(
    connection: Connection, run: LessonRun, group: Group, everyone: list[Student], number: int
) -> Progress | None:
    """Return a group's progress on one step, or None if it is a slide."""
    rules, now = run.steps[number - 1], time.time()
    if not rules.takes_work:
        return None
    is_question = rules.game is None
    stuck, working = NameList("Stuck"), NameList("Playing")
    waiting = NameList("No answer yet" if is_question else "Not started")
    done = NameList("Answered" if is_question else "Finished")
    for student, record in students_in(connection, run, group, everyone, rules.key):
        effort = record.efforts.get(rules.key)
        if not effort or effort.is_done:
            (done if effort else waiting).add(student)
        else:
            names = stuck if now - effort.at > STUCK_SECONDS else working
            names.add(student, f"{effort.progress}/{rules.target}")
    return Progress(done.count, [stuck, waiting, working, done], is_question)


def on_run(
    connection: Connection, column: RunColumn, group: Group, everyone: list[Student]
) -> Progress:
    """Return a group's progress through all of its steps."""
    waiting, working = NameList("Not started"), NameList("Under way")
    late, done = NameList("Finished late"), NameList("Finished")
    for student, record in students_in(connection, column.run, group, everyone):
        mark = column.mark_in(group, record)
        if mark.is_complete:
            (late if mark.status is Status.LATE else done).add(student)
        elif record.efforts:
            working.add(student, f"{mark.done}/{len(mark.counted.keys)}")
        else:
            waiting.add(student)
    return Progress(done.count + late.count, [waiting, working, late, done])
