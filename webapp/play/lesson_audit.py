"""The audit's part in lessons: each task's counts follow from the history, and the rest fits."""

from collections.abc import Iterator
from dataclasses import replace

from webapp.play.replay import Replayed
from webapp.play.tasks import counts_toward
from webapp.storage import lesson_runs, lesson_work
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.lesson_work import Work
from webapp.storage.seats import Seat


class WorkAudit:
    """Rebuilds one seat's work on its tasks, as its moves are replayed."""

    def __init__(self, connection: Connection, seat: Seat) -> None:
        self.seat = seat
        self.stored = {
            (each.run_id, each.step): each for each in lesson_work.of_seat(connection, seat.id)
        }
        classroom = seat.classroom if self.stored or seat.bookmarks else None
        self.runs = lesson_runs.of_class(connection, classroom.id) if classroom else []
        self.rules = {(run.id, rules.key): rules for run in self.runs for rules in run.steps}
        self.rebuilt = {step: Work(*step, seat.id) for step in self.stored}
        self.step_of_version = {
            version: step
            for step, work in self.stored.items()
            for first, last in work.stretches
            for version in range(first, min(last, seat.version) + 1)
        }

    def count(self, move: Replayed) -> None:
        logged = move.logged
        step = self.step_of_version.get(logged.version)
        if step and (rules := self.rules.get(step)):
            more = counts_toward(rules, logged.move, move.step)
            self.rebuilt[step] = self.rebuilt[step].after_move(
                rules, logged.version, logged.at, more
            )

    def problems(self) -> Iterator[str]:
        for step, work in self.stored.items():
            rules = self.rules.get(step)
            if not rules:
                yield f"it has work on “{work.step}”, which is in none of its class's lessons"
            elif rules.game and work != self.rebuilt[step]:
                yield f"the history gives different counts for the task “{work.step}”"
            elif not rules.game and not (work.answer and work.is_done):
                yield f"its answer to “{work.step}” is incomplete"
        lengths = {str(run.id): len(run.steps) for run in self.runs}
        for run, (number, furthest) in self.seat.bookmarks.items():
            if not 1 <= number <= furthest <= lengths.get(run, 0):
                yield "it is on a step of homework that does not exist"


def check_running(connection: Connection, classroom: Classroom) -> Iterator[str]:
    if now := classroom.lesson:
        run = lesson_runs.find(connection, classroom.id, now.run)
        if (
            not run
            or not 1 <= run.step <= len(run.steps)
            or run.running() != replace(now, revision=0)
        ):
            yield "its present lesson does not match the record of its lessons"
