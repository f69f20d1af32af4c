"""The lessons that a teacher can teach: built-in ones, their own, and those a class has had."""

import secrets
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from webapp.engine.game import IllegalMove
from webapp.lessons import catalog, files
from webapp.lessons.catalog import LESSONS
from webapp.lessons.quick_questions import FREE_PLAY
from webapp.lessons.steps import MAX_TITLE_LENGTH, Lesson, lesson_from, planned_lesson_of
from webapp.storage import lesson_runs, own_lessons
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection, Database
from webapp.storage.own_lessons import ListedLesson, OwnLesson
from webapp.storage.teacher_accounts import Teacher
from webapp.text import folded, shortened

MAX_LESSONS = 200  # for one teacher


class NoSuchLesson(Exception):
    """It never existed, has been deleted, or is another teacher's."""


class OnOffer(NamedTuple):
    own: list[ListedLesson]
    built_in: list[Lesson]
    of_class: list[Lesson]  # a colleague's, or since deleted, as this class last had them


def on_offer(connection: Connection, teacher: Teacher, classroom: Classroom | None) -> OnOffer:
    own = sorted(own_lessons.listed(connection, teacher), key=lambda it: (folded(it.title), it.id))
    known = [*LESSONS, FREE_PLAY, *(each.id for each in own)]
    runs = lesson_runs.latest_of_lessons(connection, classroom.id, known) if classroom else []
    return OnOffer(own, list(LESSONS.values()), list(map(planned_lesson_of, runs)))


def find(
    connection: Connection, teacher: Teacher, lesson_id: str, classroom: Classroom | None = None
) -> Lesson:
    """Return a lesson that this teacher may teach, here or anywhere, or raise NoSuchLesson."""
    if lesson_id in LESSONS:
        return LESSONS[lesson_id]
    for lesson in on_offer(connection, teacher, classroom).of_class:
        if lesson.id == lesson_id:
            return lesson
    return lesson_from(lesson_id, _own(connection, teacher, lesson_id).content)


def file_of(connection: Connection, teacher: Teacher, lesson_id: str) -> str:
    if lesson_id in LESSONS:
        return catalog.file_of(lesson_id).decode()
    return _own(connection, teacher, lesson_id).file


def _own(connection: Connection, teacher: Teacher, lesson_id: str) -> OwnLesson:
    found = own_lessons.find(connection, teacher, lesson_id) if lesson_id.isprintable() else None
    if not found:
        raise NoSuchLesson
    return found


def add(database: Database, teacher: Teacher, data: bytes) -> tuple[str, bool]:
    """Add a file, unless the teacher has that very one. Return its id, and whether it is new."""
    lesson = _read(data, f"own-{secrets.token_hex(6)}")
    with database.writing() as connection:
        own_lessons.lock(connection, teacher)
        if same := own_lessons.id_of_file(connection, teacher, lesson.file):
            return same, False
        if len(own_lessons.listed(connection, teacher)) >= MAX_LESSONS:
            raise IllegalMove(f"You can keep {MAX_LESSONS} lessons. Delete one first.")
        own_lessons.add(connection, teacher, lesson)
    return lesson.id, True


def begin(database: Database, teacher: Teacher, title: str) -> str:
    """Add a lesson that has only a slide to join by, and return its id."""
    welcome = {"key": "welcome", "show": title, "invite": True}
    return add(database, teacher, files.written({"title": title, "steps": [welcome]}).encode())[0]


def copy(database: Database, teacher: Teacher, lesson_id: str) -> str:
    """Return the id of a copy with a title of its own. An untouched one is used again."""
    with database.snapshot() as connection:
        draft = files.read_draft(file_of(connection, teacher, lesson_id).encode())
        taken = {each.title for each in own_lessons.listed(connection, teacher)}
        for number in count(1):
            ending = f" (copy {number})" if number > 1 else " (copy)"
            title = shortened(draft["title"], MAX_TITLE_LENGTH - len(ending)) + ending
            file = files.written(draft | {"title": title})
            if title not in taken or own_lessons.id_of_file(connection, teacher, file):
                break
    return add(database, teacher, file.encode())[0]


def change(
    database: Database, teacher: Teacher, lesson_id: str, edit: Callable[[str], bytes]
) -> None:
    """Replace a lesson's file with what `edit` makes of it, or raise BadLessonFile."""
    with database.writing() as connection:
        own_lessons.lock(connection, teacher)
        edited = edit(_own(connection, teacher, lesson_id).file)
        own_lessons.save(connection, teacher, _read(edited, lesson_id))


def delete(database: Database, teacher: Teacher, lesson_id: str) -> None:
    with database.writing() as connection:
        own_lessons.delete(connection, teacher, _own(connection, teacher, lesson_id).id)


def _read(data: bytes, lesson_id: str) -> OwnLesson:
    lesson, file = files.read(data, lesson_id), data.decode("utf-8-sig").replace("\r\n", "\n")
    return OwnLesson(lesson_id, file, lesson.content, lesson.title, lesson.summary, lesson.minutes)


def problems(connection: Connection) -> list[str]:
    """Describe each teacher's lesson whose file no longer gives what is stored beside it."""
    found = []
    for stored in own_lessons.of_every_teacher(connection):
        try:
            if _read(stored.file.encode(), stored.id) != stored:
                found.append(f"Lesson {stored.id}: it differs from its file. Save it again.")
        except files.BadLessonFile as refusal:
            found.append(f"Lesson {stored.id}: its file cannot be read. {refusal.args[0]}")
    return found
