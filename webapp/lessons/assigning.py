"""Giving a lesson to a group: live, as homework or as a make-up."""

import time
from collections.abc import Sequence

from webapp.engine.game import IllegalMove
from webapp.lessons import audiences, counting, refilling
from webapp.lessons.audiences import EVERYONE, Audience
from webapp.lessons.locking import LockedClass, locked
from webapp.lessons.steps import Lesson, lesson_of
from webapp.storage import class_students, lesson_groups, lesson_members, lesson_runs, lesson_work
from webapp.storage.class_students import Student
from webapp.storage.database import Database
from webapp.storage.lesson_groups import Group
from webapp.storage.lesson_runs import LessonRun

MAX_RUNS = 200  # columns in one class
MAX_GROUPS = 2_000  # in one class, with its make-ups and its questions in free play
MAX_OPEN_HOMEWORK = 100  # groups in one class


def start(
    database: Database,
    code: str,
    lesson: Lesson,
    audience: Audience = EVERYONE,
    new_run: bool = False,
) -> Group:
    """Start a live lesson. A repeated press returns the group that the first one started."""
    with locked(database, code) as held:
        held.require_open()
        if live := held.classroom.lesson:
            run, group = held.group(live.group)
            if _is_run_of(run, lesson) and _is_for(held, group, audience):
                return group
            raise IllegalMove("A lesson is already running. End it before you start another.")
        run = _run_for(held, lesson, audience, new_run)
        return add_group(held, run, audience, given=(1,))


def set_homework(
    database: Database,
    code: str,
    lesson: Lesson,
    audience: Audience = EVERYONE,
    due_at: float | None = None,
    new_run: bool = False,
) -> Group:
    """Set a lesson as homework. A repeated press returns the group that the first one set."""
    with locked(database, code) as held:
        held.require_open()
        chosen = audience.among(class_students.every(*held))
        for group in lesson_groups.open_homework(held.connection, held.classroom.id):
            if group.makes_up or not _is_run_of(held.run(group.run_id), lesson):
                continue
            if (is_same := _is_for(held, group, audience)) and group.due_at == due_at:
                return group
            have_it = {each.reference for each in audiences.students_of(*held, group)}
            if is_same or (not new_run and any(each.reference in have_it for each in chosen)):
                raise IllegalMove(
                    "Some or all of them already have that homework, so it was not set again. "
                    "Set it only for the others, or choose it under Homework to move a due time."
                )
        run = _run_for(held, lesson, audience, new_run)
        every_step = tuple(range(1, run.length + 1))
        return add_group(held, run, audience, every_step, self_paced=True, due_at=due_at)


def set_make_up(
    held: LockedClass,
    run: LessonRun,
    missed: Group,
    students: Sequence[Student],
    due_at: float | None,
) -> Group:
    """Give these students the steps of a group that has ended."""
    audience = Audience(students=frozenset(each.reference for each in students))
    steps = counting.steps_to_make_up(run, missed)
    return add_group(held, run, audience, steps, True, due_at, makes_up=missed.id)


def add_group(
    held: LockedClass,
    run: LessonRun,
    audience: Audience,
    given: tuple[int, ...],
    self_paced: bool = False,
    due_at: float | None = None,
    makes_up: int | None = None,
) -> Group:
    connection, classroom = held
    students = audience.among(class_students.every(connection, classroom))
    if len(lesson_groups.of_class(connection, classroom.id)) >= MAX_GROUPS:
        raise IllegalMove(f"This class has had its limit of {MAX_GROUPS:,} groups. Make another.")
    if self_paced:
        require_room_for_homework(held)
    now = time.time()
    group = Group(
        run_id=run.id,
        class_id=classroom.id,
        for_everyone=audience.is_everyone,
        sections=tuple(sorted(set(audience.sections))),
        self_paced=self_paced,
        started_at=now,
        opened_at=now,
        due_at=due_at,
        makes_up=makes_up,
        pooled=self_paced,  # the first to do homework would otherwise see only their own results
        step=given[0],
        given=given,
    )
    group = lesson_groups.create(connection, run, group)
    lesson_members.add(connection, group.id, students)
    refilling.refill_group(held, run, group)
    return group


def require_room_for_homework(held: LockedClass) -> None:
    if len(lesson_groups.open_homework(held.connection, held.classroom.id)) >= MAX_OPEN_HOMEWORK:
        raise IllegalMove(f"A class can have {MAX_OPEN_HOMEWORK} homeworks open. End one first.")


def _is_run_of(run: LessonRun, lesson: Lesson) -> bool:
    """Whether a run is of this lesson, and of the same version, short or whole."""
    return run.lesson == lesson.id and lesson_of(run).is_short == lesson.is_short


def _is_for(held: LockedClass, group: Group, audience: Audience) -> bool:
    if (group.for_everyone, set(group.sections)) != (audience.is_everyone, set(audience.sections)):
        return False
    if not audience.students:
        return True
    chosen = audience.among(class_students.every(*held))
    return not group.makes_up and audiences.students_of(*held, group) == chosen


def _run_for(held: LockedClass, lesson: Lesson, audience: Audience, new_run: bool) -> LessonRun:
    """Return the latest run of this lesson if these students have not had it, or else a new one."""
    connection, classroom = held
    runs = lesson_runs.of_class(connection, classroom.id)
    latest = next((run for run in reversed(runs) if _is_run_of(run, lesson)), None)
    if latest and not (new_run or audience.is_everyone or _have_had(held, latest, audience)):
        return latest
    if sum(run.number is not None for run in runs) >= MAX_RUNS:
        raise IllegalMove(f"This class has had its limit of {MAX_RUNS} lessons. Make another.")
    steps = [step.rules() for step in lesson.steps]
    return lesson_runs.create(
        connection, classroom.id, lesson.id, lesson.title, lesson.content, steps
    )


def _have_had(held: LockedClass, run: LessonRun, audience: Audience) -> bool:
    """Whether most of these students have had a run. One who is named has not, if they missed it.

    It goes by students, since sections get renamed and people move between them.
    """
    students = audience.among(class_students.every(*held))
    if audience.students:
        busy = {work.seat_id for work in lesson_work.summaries_of_run(held.connection, run.id)}
        have_had = sum(any(seat.id in busy for seat in each.seats) for each in students)
    else:
        groups = lesson_groups.of_run(held.connection, run)
        taught = {group.id for group in groups if counting.counted_steps(run, group)}
        have_had = sum(
            any(each.group_id in taught and each.was_set and not each.excused for each in own)
            for own in lesson_members.in_run(held.connection, run.id, students)
        )
    return 2 * have_had > len(students)
