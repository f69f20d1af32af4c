"""The built-in lessons, which are read as any other file is."""

from pathlib import Path

from webapp.lessons import files

# In the order that pages list them.
BUILT_IN = ("craps", "two-dice", "loaded-die", "strategy", "systems")


def file_of(lesson_id: str) -> bytes:
    return Path(__file__).with_name("builtin").joinpath(f"{lesson_id}.toml").read_bytes()


LESSONS = {lesson_id: files.read(file_of(lesson_id), lesson_id) for lesson_id in BUILT_IN}
