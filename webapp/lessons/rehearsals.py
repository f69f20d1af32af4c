"""Rehearsals: classes of simulated students, which nobody can join and which do not last."""

import hashlib
import time
from dataclasses import replace

from webapp.lessons.steps import Lesson
from webapp.play.aliases import alias
from webapp.play.bankroll import SitDown
from webapp.play.making import make_for
from webapp.storage import browsers, classes, lesson_runs, seats, teacher_accounts
from webapp.storage.classes import Classroom, ClassSettings
from webapp.storage.database import Connection, Database
from webapp.storage.teacher_accounts import Teacher

STUDENTS = 25
KEPT_SECONDS = 24 * 60 * 60
MAX_REHEARSALS = 50  # on the whole site; beyond that the oldest go


def phone_browser(classroom: Classroom) -> str:
    """Return the id of the browser that holds the first student's seat. No real id has a space."""
    return f"rehearsal {classroom.code}"


def begin(database: Database, teacher: Teacher, browser: str, lesson: Lesson) -> Classroom:
    """Make a rehearsal in place of the teacher's last in this browser.

    If that is the same one and has not left its first step, as after a double press, it is kept.
    """
    clear_old(database)
    title = f"Rehearsal: {lesson.title}"
    maker = hashlib.sha256(f"{teacher.id} {browser}".encode()).hexdigest()[:16]
    with database.writing() as connection:
        browsers.lock(connection, browser)
        for earlier in classes.every(connection):
            if earlier.settings.rehearsed_by == maker:
                if earlier.title == title and _is_at_start_of(connection, earlier, lesson):
                    return earlier
                _delete(connection, earlier)
        rehearsal = _create(connection, title, ClassSettings(joining=False, rehearsed_by=maker))
        teacher_accounts.hand_over(connection, rehearsal, teacher)
        return rehearsal


def _is_at_start_of(connection: Connection, rehearsal: Classroom, lesson: Lesson) -> bool:
    if not (live := rehearsal.lesson):
        return not lesson_runs.of_class(connection, rehearsal.id)
    content = lesson_runs.content(connection, live.run)
    return (live.step, live.lesson, content) == (1, lesson.id, lesson.content)


def _create(connection: Connection, title: str, settings: ClassSettings) -> Classroom:
    classroom = classes.create(connection, title, settings)
    for number in range(1, STUDENTS + 1):
        classroom = replace(classroom, seats=number)
        seat = seats.create(connection, alias(classroom.id, number), classroom)
        make_for(connection, seat, SitDown(settings.bankroll))
        if number == 1:
            browsers.sit_at(connection, phone_browser(classroom), seat)
    classes.save(connection, classroom)
    return classroom


def clear_old(database: Database) -> None:
    with database.reading() as connection:
        newest_first = [each for each in classes.every(connection) if each.settings.rehearsed_by]
    for count, classroom in enumerate(newest_first, start=1):
        if count >= MAX_REHEARSALS or time.time() - classroom.created_at > KEPT_SECONDS:
            finish(database, classroom)


def finish(database: Database, rehearsal: Classroom) -> None:
    with database.writing() as connection:
        _delete(connection, rehearsal)


def _delete(connection: Connection, rehearsal: Classroom) -> None:
    assert rehearsal.settings.rehearsed_by, "a real class is deleted only by its teacher"
    if classes.find(connection, rehearsal.code, lock=True):
        seats.lock_all(connection, rehearsal)  # in the usual order, so that no move can deadlock
        classes.delete(connection, rehearsal)
