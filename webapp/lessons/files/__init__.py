"""Reading, checking and writing a lesson's TOML file. docs/lessons.md gives the format."""

import json
import re
import tomllib
from collections.abc import Callable
from typing import Any

import tomlkit

from webapp.lessons.files import fields, links
from webapp.lessons.files.fields import Mistake
from webapp.lessons.steps import Lesson, LessonStep, lesson_from, step_from
from webapp.storage.records import Json

MAX_BYTES = 200_000

# tomllib's time and memory grow with the square of the number of parts in a dotted key.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:\\.|[^"\n])*+"|'[^'\n]*+')[ \t]*+){30}""")
_ASSIGNMENT = re.compile(r"""\s*([\w."'-]+)\s*=""")
_QUOTED = re.compile('"[^"]*"')
_ODD_SPACE = re.compile(r"[^\S \t\r]|\r.|[\u200b\ufeff]")  # as pasted from a web page
_CURLY_QUOTES = re.compile("[\u2018-\u201f«»]")


class BadLessonFile(Exception):
    """Each of its arguments is one problem: a sentence that names the line or the step."""

    def __init__(self, *problems: str, causes: dict[int, str] | None = None) -> None:
        super().__init__(*problems)
        self.causes = causes or {}  # by the step's number, and without its name

    def __str__(self) -> str:
        return "\n".join(self.args)


def read(data: bytes, lesson_id: str = "") -> Lesson:
    """Return the lesson in a file, with its blanks filled in, or raise BadLessonFile."""
    return lesson_of_draft(read_draft(data), lesson_id)


def lesson_of_draft(draft: Json, lesson_id: str = "") -> Lesson:
    """Fill in a draft's blanks and check that its steps fit together, or raise BadLessonFile."""
    tasks = tasks_of(draft)
    try:
        lesson = links.with_blanks_filled(draft | {"steps": []}, tasks)
    except Mistake as mistake:
        raise BadLessonFile(str(mistake)) from None
    steps = _for_each_step(
        draft["steps"], lambda step: fields.with_answers_read(links.with_blanks_filled(step, tasks))
    )
    built = list(map(step_from, steps))
    _for_each_step(steps, lambda step: links.check(built, at=_place_of(step, steps)))
    return lesson_from(lesson_id, json.dumps(lesson | {"steps": steps}))


def read_draft(data: bytes) -> Json:
    """Return a file's keys, each checked by itself, with the blanks still in them."""
    try:
        draft = fields.checked_lesson(_parsed(_decoded(data)))
    except Mistake as mistake:
        raise BadLessonFile(str(mistake)) from None
    return draft | {"steps": _for_each_step(draft["steps"], fields.checked_step)}


def written(draft: Json) -> str:
    """Write a draft as a file that `read_draft` turns back into it."""
    return tomlkit.dumps(draft)


def tasks_of(draft: Json) -> dict[str, LessonStep]:
    """Return a draft's tasks by their keys, as its blanks name them."""
    return {step["key"]: step_from(step) for step in draft["steps"] if "play" in step}


def _place_of(step: Json, steps: list[Json]) -> int:
    return next(at for at, each in enumerate(steps) if each is step)


def _for_each_step(steps: list[Any], check: Callable[[Any], Any]) -> list[Any]:
    """Return what `check` makes of each step, or raise with every step's problem."""
    checked, problems, causes = [], [], {}
    for number, step in enumerate(steps, start=1):
        try:
            checked.append(check(step))
        except Mistake as mistake:
            key = step.get("key") if isinstance(step, dict) else None
            name = f"Step {number} ({fields.quoted(key)})" if key else f"Step {number}"
            problems.append(f"{name}: {mistake}")
            causes[number] = str(mistake)
    if problems:
        raise BadLessonFile(*problems, causes=causes)
    return checked


def _decoded(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise Mistake(f"The file is too large. The most is {MAX_BYTES // 1000} KB.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Mistake(f"Line {line} is not UTF-8. Save the file as plain text, in UTF-8.") from None


def _parsed(text: str) -> Json:
    if endless := _ENDLESS_KEY.search(text):
        line = text.count("\n", 0, endless.start()) + 1
        raise Mistake(f"Line {line} has too many names joined by dots.")
    try:
        table = tomllib.loads(text)
        str(table)  # tomllib reads hexadecimal numbers that are too long for Python to write
        return table
    except tomllib.TOMLDecodeError as error:
        raise Mistake(_explained(error, text.rstrip().split("\n"))) from None
    except (RecursionError, ValueError):
        raise Mistake("The file has a number that is too long, or too many brackets.") from None


def _explained(error: tomllib.TOMLDecodeError, lines: list[str]) -> str:
    cause, _, place = str(error).rpartition(" (at ")
    found = re.match(r"line (\d+)", place)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1].strip()
    if cause == "Cannot overwrite a value":
        # tomllib points to the end of the value, which may be some lines below its key.
        for at in range(number, 0, -1):
            if assigned := _ASSIGNMENT.match(lines[at - 1]):
                key = fields.quoted(assigned[1])
                return f"Line {at} repeats the key {key}. Is a [[steps]] line missing above it?"
    if _ODD_SPACE.search(_QUOTED.sub("", lines[number - 1])):
        return f"Line {number} has a space or line break of an unusual kind. Type the line again."
    if line.startswith("```"):
        return f"Line {number} is a row of backticks, which is no part of a lesson. Delete it."
    if _CURLY_QUOTES.search(line if line.count('"') < 2 else _QUOTED.sub("", line)):
        return f'Line {number} has curly quotes. Put straight ones (") around the text.'
    return f"Line {number} is not valid TOML ({cause}): {fields.quoted(line)}"
