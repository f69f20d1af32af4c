"""Ask now: a question that the teacher thinks of on the spot.

It becomes two more steps of the live run, one to ask it and one for its results. In free play it
gets a run of its own, with no planned steps.
"""

import json
from dataclasses import replace
from fractions import Fraction

from webapp import typed
from webapp.engine.game import IllegalMove
from webapp.lessons import assigning, numbers, pacing
from webapp.lessons.audiences import EVERYONE, Audience
from webapp.lessons.locking import LockedClass, locked
from webapp.lessons.questions import WIDEST_RANGE
from webapp.lessons.steps import MAX_TITLE_LENGTH, step_from
from webapp.storage import lesson_runs
from webapp.storage.database import Database
from webapp.storage.lesson_runs import LessonRun
from webapp.storage.records import Json
from webapp.text import folded, shortened

FREE_PLAY = "quick-question"  # in place of a lesson's id
KINDS = {"text": "A short text", "number": "A number", "choice": "A choice"}
ALOUD, ALOUD_TITLE = "Answer the question that your teacher asks aloud.", "Asked aloud"
LETTERS = ("A", "B", "C", "D")  # the choices, if none are typed
MAX_PROMPT_LENGTH, MAX_CHOICE_LENGTH, MAX_CHOICES = 200, 80, 6
MAX_IN_A_RUN = 50


def read(prompt: str, kind: str = "", choices: str = "", low: str = "", high: str = "") -> Json:
    """Return a question as a lesson's step has it, or raise typed.Unreadable."""
    options, has_range = _lines(choices), bool(low.strip() or high.strip())
    if kind not in ("", *KINDS):
        raise typed.Unreadable("The answer must be a short text, a number or a choice.")
    is_choice, is_number = kind == "choice" or bool(options), kind == "number" or has_range
    if is_choice and is_number:
        raise typed.Unreadable("That asks for both a number and a choice. Clear one of them.")
    question: Json = {"ask": ALOUD, "title": ALOUD_TITLE}
    if prompt.strip():
        text = typed.name(prompt, "The question", MAX_PROMPT_LENGTH)
        question = {"ask": text, "title": shortened(text, MAX_TITLE_LENGTH)}
    if is_choice:
        question["choices"] = {each: each for each in _checked(options) or LETTERS}
    if is_number:
        question["range"] = _range(low, high)
    return question


def _lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]


def _checked(options: list[str]) -> list[str]:
    if len(options) == 1 or len(options) > MAX_CHOICES:
        raise typed.Unreadable(f"Type from 2 to {MAX_CHOICES} choices, each on a line of its own.")
    tidied = [typed.name(each, "A choice", MAX_CHOICE_LENGTH) for each in options]
    if len(set(map(folded, tidied))) < len(tidied):
        raise typed.Unreadable("Two of the choices are the same.")
    return tidied


def _range(low: str, high: str) -> list[str]:
    try:
        least, most = (
            numbers.read_number(text, -WIDEST_RANGE, WIDEST_RANGE)
            if text.strip()
            else Fraction(end)
            for text, end in ((low, -WIDEST_RANGE), (high, WIDEST_RANGE))
        )
    except typed.Unreadable:
        raise typed.Unreadable(
            f"The lowest and highest answers must be plain numbers, within {WIDEST_RANGE:,} of 0."
        ) from None
    if round(least, numbers.PLACES) >= round(most, numbers.PLACES):
        raise typed.Unreadable("The lowest answer must be less than the highest.")
    return [numbers.written(least), numbers.written(most)]


def ask(
    database: Database, code: str, question: Json, from_step: int, audience: Audience = EVERYONE
) -> None:
    """Ask the live group, or in free play this audience.

    `from_step` is where the teacher's page had the class, which tells a repeated press from a
    second question with the same words.
    """
    with locked(database, code) as held:
        held.require_open()
        if not (live := held.classroom.lesson):
            content = json.dumps({"title": "Quick question", "steps": []})
            run = lesson_runs.create(
                held.connection, held.classroom.id, FREE_PLAY, question["title"], content, ()
            )
            assigning.add_group(held, _with_question(held, run, question), audience, given=(1,))
            return
        run, group = held.group(live.group)
        on_show = json.loads(run.content)["steps"][group.step - 1]
        if group.step == from_step or on_show != _as_step(question, on_show["key"]):
            longer = _with_question(held, run, question)
            pacing.show_step(held, longer, group, len(run.steps) + 1)


def _as_step(question: Json, key: str) -> Json:
    return question | {"key": key, "quick": True, "minutes": 1}


def _with_question(held: LockedClass, run: LessonRun, question: Json) -> LessonRun:
    count = (len(run.steps) - run.length) // 2 + 1
    if count > MAX_IN_A_RUN:
        raise IllegalMove(f"A lesson can have {MAX_IN_A_RUN} quick questions, and this one has.")
    key = f"quick question {count}"  # no key in a lesson's file has a space
    results = {"show": "Our answers" if question["ask"] == ALOUD else question["ask"]}
    steps = [
        _as_step(question, key),
        _as_step(results | {"title": "Its results", "results_of": [key]}, f"{key} results"),
    ]
    content = json.loads(run.content)
    longer = replace(
        run,
        content=json.dumps(content | {"steps": [*content["steps"], *steps]}),
        steps=(*run.steps, *(step_from(step).rules() for step in steps)),
    )
    lesson_runs.save(held.connection, longer)
    return longer
