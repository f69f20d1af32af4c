"""What a teacher changes about a run: its name, what counts, due times, excuses and scores."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from webapp import typed
from webapp.engine.game import IllegalMove
from webapp.gradebook import book
from webapp.gradebook.credit import RunColumn, StudentRecord
from webapp.lessons import audiences, counting
from webapp.lessons.locking import LockedClass, locked
from webapp.lessons.steps import MAX_TITLE_LENGTH
from webapp.storage import (
    class_students,
    classes,
    gradebook_edits,
    lesson_groups,
    lesson_members,
    lesson_runs,
    lesson_work,
    seats,
)
from webapp.storage.class_students import Student
from webapp.storage.database import Database
from webapp.storage.gradebook_edits import Points


def rename(database: Database, code: str, run_id: int, text: str) -> str:
    """Rename a run and return its new title, or raise typed.Unreadable."""
    title = typed.name(text, "The name", MAX_TITLE_LENGTH)
    with locked(database, code) as held:
        lesson_runs.save(held.connection, replace(held.run(run_id), title=title))
        classes.announce(held.connection, held.classroom.id)
    return title


def delete_run(database: Database, code: str, run_id: int) -> None:
    """Delete a run, with its answers and scores. The games that were played in it stay."""
    with locked(database, code, bulk=True) as held:
        if run := lesson_runs.find(held.connection, held.classroom.id, run_id):
            seats.lock_all(*held)  # so that no move is adding to its work
            lesson_runs.delete(held.connection, run)
            _tell_the_class(held)
    database.erase_deleted()


def withdraw(database: Database, code: str, group_id: int) -> None:
    """Delete a group that has done nothing, and its run too if that has no other."""
    with locked(database, code) as held:
        connection, (run, group) = held.connection, held.group(group_id)
        seats.lock_all(*held)
        others = [each for each in lesson_groups.of_run(connection, run) if each.id != group.id]
        if group.id in lesson_work.groups_begun(connection, run.id):
            raise IllegalMove("Somebody in that group has begun, so it cannot be withdrawn.")
        if any(each.makes_up == group.id for each in others):
            raise IllegalMove("That group has a make-up. Withdraw the make-up first.")
        lesson_groups.delete(connection, group)
        if not others:
            lesson_runs.delete(connection, run)
        _tell_the_class(held)


def _tell_the_class(held: LockedClass) -> None:
    lesson_groups.copy_live_group(held.connection, held.classroom.id)
    classes.announce(held.connection, held.classroom.id)


def tick_steps(database: Database, code: str, group_id: int, changes: Mapping[str, bool]) -> None:
    """Tick steps in or out for a group, by their keys."""
    with locked(database, code) as held:
        run, group = held.group(group_id)
        known = {key for key, rules in run.by_key.items() if rules.takes_work}
        if group.makes_up or not known.issuperset(changes):
            raise IllegalMove("That is not one of this group's questions or tasks.")
        group = replace(group, ticks={**group.ticks, **changes})
        lesson_groups.save(held.connection, run, group)
        if run.number is None and counting.counted_steps(run, group):
            number = lesson_runs.next_number(held.connection, run.class_id)
            lesson_runs.save(held.connection, replace(run, number=number))


def set_due(database: Database, code: str, group_id: int, due_at: float | None) -> None:
    """Change when a group's homework is due. A student's own due time stays."""
    with locked(database, code) as held:
        run, group = held.group(group_id)
        if not group.self_paced:
            raise IllegalMove("A live lesson has no due time.")
        lesson_groups.save(held.connection, run, replace(group, due_at=due_at))
        classes.announce(held.connection, held.classroom.id)


def set_own_due(
    database: Database, code: str, run_id: int, chosen: frozenset[str], due_at: float | None
) -> list[Student]:
    """Give students a due time of their own, or with None their group's again, and return them."""
    with locked(database, code) as held:
        column, records = _chosen(held, run_id, chosen)
        homework = [group for group in column.groups.values() if group.self_paced]
        for student, record in records:
            if not any(map(record.is_in, homework)):
                raise IllegalMove(f"{student.name} does not have this lesson as homework.")
        for group in homework:
            students = [student for student, record in records if record.is_in(group)]
            _change_members(held, group.id, students, due_at=due_at)
        classes.announce(held.connection, held.classroom.id)
        return [student for student, _ in records]


def set_on_paper(
    database: Database, code: str, run_id: int, chosen: frozenset[str], on_paper: bool
) -> list[Student]:
    """Say whether students took part on paper or with a partner, and return them."""
    with locked(database, code) as held:
        column, records = _chosen(held, run_id, chosen)
        counting_groups = [each for each in column.groups.values() if column.counted[each.id].keys]
        if not counting_groups:
            raise IllegalMove("No step of this lesson counts yet, so there is no credit to give.")
        for student, record in records:
            if on_paper:
                group = max(counting_groups, key=record.nearness)
                _change_members(held, group.id, [student], on_paper=True)
            else:
                lesson_members.change(held.connection, record.members, on_paper=False)
        classes.announce(held.connection, held.classroom.id)
        return [student for student, _ in records]


def _chosen(
    held: LockedClass, run_id: int, chosen: frozenset[str]
) -> tuple[RunColumn, list[tuple[Student, StudentRecord]]]:
    column = book.column(*held, held.run(run_id))
    students = audiences.named(class_students.every(*held), chosen)
    records = book.records_in(held.connection, column.run, students)
    return column, list(zip(students, records, strict=True))


def _change_members(
    held: LockedClass, group_id: int, students: Sequence[Student], **values: object
) -> None:
    lesson_members.add(held.connection, group_id, students, was_set=False)
    members = lesson_members.in_group(held.connection, group_id, students)
    lesson_members.change(held.connection, [each for own in members for each in own], **values)


def set_points(held: LockedClass, column: RunColumn, points: Points) -> None:
    """Store a run's points, and excuse or stop excusing the sections whose ticks have changed."""
    before, after = set(column.points.excused_sections), set(points.excused_sections)
    everyone = class_students.every(*held)
    excused = [each for each in everyone if each.sections & (after - before)]
    others = [each for each in everyone if each.sections & before and not each.sections & after]
    _set_excused(held, column, excused, True)
    _set_excused(held, column, others, False)
    gradebook_edits.set_points(held.connection, column.run.id, points)


def _set_excused(
    held: LockedClass, column: RunColumn, students: Sequence[Student], excused: bool
) -> None:
    """Store it for each student, so that no later change of section changes a score."""
    members = lesson_members.in_run(held.connection, column.run.id, students)
    rows = [each for own in members for each in own]
    lesson_members.change(held.connection, rows, excused=excused)
