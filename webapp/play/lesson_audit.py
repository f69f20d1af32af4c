"""The audit's part in lessons: each task's counts follow from the history, and the rest fits."""

import json
from collections.abc import Iterator, Mapping

from webapp.play.replay import Replayed
from webapp.play.tasks import counts_toward
from webapp.storage import (
    lesson_groups,
    lesson_members,
    lesson_runs,
    lesson_work,
    roster_lines,
    seats,
)
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.lesson_groups import Group
from webapp.storage.lesson_runs import LessonRun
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
        self.groups = lesson_groups.of_class(connection, classroom.id) if classroom else []
        self.rules = {(run.id, rules.key): rules for run in self.runs for rules in run.steps}
        self.rebuilt = {
            step: Work(*step, seat.id, group_id=work.group_id) for step, work in self.stored.items()
        }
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
        groups = {group.id: group for group in self.groups}
        for step, work in self.stored.items():
            rules, group = self.rules.get(step), groups.get(work.group_id)
            if not group or group.run_id != work.run_id:
                yield f"its work on “{work.step}” belongs to none of that lesson's groups"
            if not rules:
                yield f"it has work on “{work.step}”, which is in none of its class's lessons"
            elif rules.game and work != self.rebuilt[step]:
                yield f"the history gives different counts for the task “{work.step}”"
            elif not rules.game and not (work.answer and work.is_done):
                yield f"its answer to “{work.step}” is incomplete"
        for group_id, (number, furthest, *_) in self.seat.bookmarks.items():
            group = groups.get(int(group_id))  # a bookmark outlives a run that is deleted
            if group and not (number in group.given and number <= furthest <= max(group.given) + 1):
                yield "it is on a step of homework that does not exist"


def class_problems(connection: Connection, classroom: Classroom) -> Iterator[str]:
    """Describe whatever does not fit among a class's runs, groups and members."""
    runs = {run.id: run for run in lesson_runs.of_class(connection, classroom.id)}
    groups = {group.id: group for group in lesson_groups.of_class(connection, classroom.id)}
    numbers = [run.number for run in runs.values() if run.number is not None]
    if len(set(numbers)) < len(numbers):
        yield "two of its lessons have the same number"
    for run in runs.values():
        if [step["key"] for step in json.loads(run.content)["steps"]] != list(run.by_key):
            yield f"the stored lesson of run {run.id} does not match its steps"
    sound = [each for each in groups.values() if _fits(each, runs.get(each.run_id), groups)]
    for group in groups.values():
        if group not in sound:
            yield f"group {group.id} does not fit its lesson"
        elif lesson_groups.stored_current(connection, group) != group.current(runs[group.run_id]):
            yield f"the copy of group {group.id} that its seats read is out of date"
    live = [group.current(runs[group.run_id]) for group in sound if group.is_live]
    if live != ([classroom.lesson] if classroom.lesson else []):
        yield "its present lesson does not match the record of its lessons"

    students: set[tuple[int | None, int | None]] = {
        *((line.id, None) for line in roster_lines.every(connection, classroom)),
        *((None, seat_id) for seat_id in seats.ids(connection, classroom)),
    }
    for member in lesson_members.of_class(connection, classroom.id):
        if (member.line_id, member.seat_id) not in students:
            yield f"group {member.group_id} has a member who is not in the class"


def _fits(group: Group, run: LessonRun | None, groups: Mapping[int, Group]) -> bool:
    repeated = groups.get(group.makes_up or group.id)
    return (
        run is not None
        and repeated is not None
        and repeated.run_id == run.id
        and group.step in group.given
        and all(1 <= number <= len(run.steps) for number in group.given)
        and set(run.by_key).issuperset([*group.ticks, *group.used])
    )
