"""Changing a lesson without seeing its file.

A draft is a file's keys, with the blanks still in them. Each change takes one and returns another.
The reader that checks any file then checks the result.
"""

from collections.abc import Callable

from webapp.lessons import files, library
from webapp.lessons.editing.outline import name_of
from webapp.lessons.figures import SLIDES
from webapp.lessons.files.fields import Mistake
from webapp.storage.database import Database
from webapp.storage.records import Json
from webapp.storage.teacher_accounts import Teacher


def save(
    database: Database, teacher: Teacher, lesson_id: str, change: Callable[[Json], Json]
) -> None:
    """Change a lesson as it now stands, or raise a Mistake that names no key of its file."""

    def edit(file: str) -> bytes:
        before = files.read_draft(file.encode())
        after = change(before)
        is_same = str(after) == str(before)  # == would overlook the order of named choices
        data = (file if is_same else files.written(after)).encode()
        try:
            files.read(data)
        except files.BadLessonFile as refusal:
            raise Mistake(_explained(refusal, before, after)) from None
        return data

    library.change(database, teacher, lesson_id, edit)


def _explained(refusal: files.BadLessonFile, before: Json, after: Json) -> str:
    if not refusal.causes:
        return str(refusal)
    number, cause = min(refusal.causes.items())
    step = after["steps"][number - 1]
    if step not in before["steps"]:
        return cause
    named = SLIDES.get(step.get("slide", ""))
    if named and named.together and named.together.description in cause:
        return f"{name_of(after, step['key'])} needs {named.together.description}."
    return (
        f"{name_of(after, step['key'])} is built on this step, and would then not work. "
        "Drop it first, or add a new step instead."
    )
