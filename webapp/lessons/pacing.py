"""Steering a group: moving through a live lesson, ending it, and taking it up again.

A press that is repeated, or comes from a page that is out of date, changes nothing.
"""

import time
from dataclasses import replace

from webapp.engine.game import IllegalMove
from webapp.lessons import assigning, audiences, refilling
from webapp.lessons.locking import LockedClass, locked
from webapp.storage import classes, lesson_groups, lesson_work
from webapp.storage.database import Database
from webapp.storage.lesson_groups import Group
from webapp.storage.lesson_runs import LessonRun


def move(database: Database, code: str, group_id: int, from_step: int, by: int) -> bool:
    """Go `by` steps on, and return False if the group is not where the teacher's page had it."""
    with locked(database, code) as held:
        if not (live := held.live_group(group_id)) or live[1].step != from_step:
            return False
        run, group = live
        here, to = run.steps[from_step - 1], from_step + by
        if not here.is_quick:
            if not 1 <= to <= run.length:
                return False
            show_step(held, run, group, to)
        elif here.takes_work == (by > 0):  # from a quick question to its results, or back
            show_step(held, run, group, to)
        else:
            _leave_quick_question(held, run, group)
        return True


def go_to(database: Database, code: str, group_id: int, number: int) -> bool:
    """Go to any planned step, and return False if the group is no longer live."""
    with locked(database, code) as held:
        if not (live := held.live_group(group_id)):
            return False
        run, group = live
        if not 1 <= number <= run.length:
            raise IllegalMove(f"Choose a step from 1 to {run.length}.")
        show_step(held, run, group, number)
        return True


def leave_quick_question(database: Database, code: str, group_id: int, from_step: int) -> None:
    with locked(database, code) as held:
        if live := held.live_group(group_id):
            run, group = live
            if group.step == from_step > run.length:
                _leave_quick_question(held, run, group)


def _leave_quick_question(held: LockedClass, run: LessonRun, group: Group) -> None:
    if group.return_to:
        show_step(held, run, group, group.return_to)
    else:
        close(held, run, group)


def show_step(held: LockedClass, run: LessonRun, group: Group, number: int) -> None:
    planned = group.step if group.step <= run.length else group.return_to
    moved = replace(
        _with_use_noted(held, group),
        step=number,
        return_to=planned if number > run.length else None,
        given=group.given if number in group.given else (*group.given, number),
    )
    lesson_groups.save(held.connection, run, moved)
    if number not in group.given:
        refilling.refill_group(held, run, moved)


def _with_use_noted(held: LockedClass, group: Group) -> Group:
    used = lesson_work.steps_used(held.connection, group.run_id, group.id)
    return replace(group, used=tuple(used), marked=tuple(key for key in used if used[key]))


def end(database: Database, code: str, group_id: int) -> Group | None:
    """End a live lesson or some homework, and return the group unless it had already ended."""
    with locked(database, code) as held:
        group = lesson_groups.find(held.connection, held.classroom.id, group_id)
        if not (group and group.is_open):
            return None
        close(held, held.run(group.run_id), group)
        return group


def close(held: LockedClass, run: LessonRun, group: Group) -> None:
    audiences.record_latecomers(*held, group)
    closed = replace(
        _with_use_noted(held, group),
        is_open=False,
        step=group.return_to or group.step,
        return_to=None,
        earlier_seconds=group.seconds_used,
    )
    lesson_groups.save(held.connection, run, closed)
    classes.announce(held.connection, group.class_id)


def note_class_ending(held: LockedClass) -> None:
    """Record what a live group has done, so that it has scores while its class is ended."""
    if live := held.classroom.lesson:
        run, group = held.group(live.group)
        audiences.record_latecomers(*held, group)
        lesson_groups.save(held.connection, run, _with_use_noted(held, group))


def resume(database: Database, code: str, group_id: int) -> None:
    """Open a group again, where it stopped."""
    with locked(database, code) as held:
        held.require_open()
        run, group = held.group(group_id)
        if group.is_open:
            return
        if group.self_paced:
            assigning.require_room_for_homework(held)
        elif held.classroom.lesson:
            raise IllegalMove("A lesson is already running. End it before you take up another.")
        lesson_groups.save(
            held.connection, run, replace(group, is_open=True, opened_at=time.time())
        )
        classes.announce(held.connection, group.class_id)


def set_pooled(database: Database, code: str, group_id: int, pooled: bool) -> None:
    """Choose whether a group's slides show its own results, or those of every group so far."""
    with locked(database, code) as held:
        run, group = held.group(group_id)
        lesson_groups.save(held.connection, run, replace(group, pooled=pooled))
        classes.announce(held.connection, group.class_id)
