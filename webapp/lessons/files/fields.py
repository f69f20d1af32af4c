"""The keys of a lesson file, and what each may hold. Every reader returns the value to store."""

import math
import re
from collections.abc import Callable, Collection
from difflib import get_close_matches
from fractions import Fraction
from functools import partial

from webapp import typed
from webapp.lessons import numbers
from webapp.lessons.questions import ChoiceQuestion, Question
from webapp.lessons.steps import MAX_TITLE_LENGTH, TASK_WORDING, USUAL_MINUTES
from webapp.lessons.widgets import WIDGETS, question_from
from webapp.play.games import GAMES
from webapp.play.loaded_die import LOADED_DIE
from webapp.storage.classes import HIDEABLE
from webapp.storage.records import Json
from webapp.text import listed, shortened

MAX_STEPS = 60
MAX_SHOWN_LENGTH = 400  # characters in a text that students see
MAX_SHOWN_LINES = 12
MAX_NOTE_LENGTH = 2_000
MAX_ITEMS = 12  # in a list, such as a question's choices
MAX_NUMBER = 10**9
MAX_GAMES = 200
# The chi-square test needs five of each face on average, and its exact rates grow slow to find.
MIN_THROWS, MAX_THROWS = 30, 180

_KEY = re.compile(r"[^\W_][\w-]{0,39}")
_THROW = re.compile(r"[1-6](?:\+[1-6])?")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e]")

Reader = Callable[[object, str], object]  # takes a value, and its key in quotes for a message


class Mistake(Exception):
    """Something wrong in a file, as a sentence that names the cause."""


def quoted(value: object) -> str:
    return f"“{shortened(_CONTROL.sub('?', str(value)), 60)}”"


def unknown(kind: str, name: str, known: Collection[str]) -> Mistake:
    if close := get_close_matches(name[:60].lower(), known, n=1):
        advice = f"Did you mean {quoted(close[0])}?"
    else:
        advice = f"Choose from {listed(list(known), most=30)}." if known else ""
    return Mistake(f"There is no {kind} called {quoted(name)}. {advice}".strip())


def _text(value: object, what: str, longest: int = MAX_SHOWN_LENGTH) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise Mistake(f"{what} must be text, in quotes.")
    text = str(value).strip()
    if len(text) > longest:
        raise Mistake(f"{what} has {len(text):,} characters, and the most is {longest:,}.")
    if longest == MAX_SHOWN_LENGTH and (lines := text.count("\n") + 1) > MAX_SHOWN_LINES:
        raise Mistake(f"{what} has {lines} lines, and the most is {MAX_SHOWN_LINES}.")
    if _CONTROL.search(text):
        raise Mistake(f"{what} has an invisible control character in it.")
    return text


def _needed_text(value: object, what: str, longest: int = MAX_SHOWN_LENGTH) -> str:
    if not (text := _text(value, what, longest)):
        raise Mistake(f"{what} is empty.")
    return text


def one_line(value: object, what: str, longest: int = MAX_SHOWN_LENGTH) -> str:
    return " ".join(_needed_text(value, what, longest).split())


def _key(value: object, what: str) -> str:
    if not _KEY.fullmatch(key := _text(value, what)):
        raise Mistake(f"{what} must be one word of up to 40 letters, digits and hyphens.")
    return key


def _flag(value: object, what: str) -> bool:
    if not isinstance(value, bool):
        raise Mistake(f"{what} must be true or false, without quotes.")
    return value


def _whole(value: object, what: str, low: int, high: int) -> int:
    try:
        whole = typed.whole_number(str(value), what)
    except typed.Unreadable as refusal:
        raise Mistake(str(refusal)) from None
    if not low <= whole <= high:
        raise Mistake(f"{what} must be from {low} to {high}.")
    return whole


def _name(value: object, what: str, kind: str, known: Collection[str]) -> str:
    if (name := _text(value, what)) not in known:
        raise unknown(kind, name, known)
    return name


def _list(value: object, what: str, each: Reader) -> list[object]:
    """Read a list. A single item needs no brackets."""
    items = value if isinstance(value, list) else [value]
    if len(items) > MAX_ITEMS:
        raise Mistake(f"{what} has {len(items):,} items, and the most is {MAX_ITEMS}.")
    return [each(item, f"An item of {what}") for item in items]


def _number_or_text(value: object, what: str) -> object:
    """Keep a value that can be read only once its blanks are filled in."""
    _needed_text(value, what)
    return value


def _range(value: object, what: str) -> list[object]:
    if not isinstance(value, list) or len(value) != 2:
        raise Mistake(f"{what} must be the lowest answer and the highest, such as [0, 36].")
    return _list(value, what, _number_or_text)


def _choices(value: object, what: str) -> dict[str, str] | list[object]:
    if not isinstance(value, list | dict) or not 2 <= len(value) <= MAX_ITEMS:
        raise Mistake(f'{what} must list from 2 to {MAX_ITEMS} answers, such as ["Yes", "No"].')
    if isinstance(value, list):
        return _list(value, what, one_line)
    return {
        _key(name, f"The name {quoted(name)} in {what}"): one_line(text, f"An item of {what}")
        for name, text in value.items()
    }


def _answers_or_name(value: object, what: str) -> object:
    return _list(value, what, _number_or_text) if isinstance(value, list) else _text(value, what)


def _throw(value: object, what: str) -> str:
    if not _THROW.fullmatch(throw := _text(value, what).replace(" ", "")):
        raise Mistake(f'{what} must be one die or two, such as "6" or "3+4".')
    return throw


def _idea(value: object, what: str) -> str:
    term, _, meaning = (idea := one_line(value, what)).partition(":")
    if not (term and meaning):
        raise Mistake(f'{what} must be a term, a colon and its meaning, such as "Mean: …".')
    return idea


def _steps(value: object, what: str) -> list[object]:
    if not isinstance(value, list) or not value:
        raise Mistake("Each step must begin with the line [[steps]], in double brackets.")
    if len(value) > MAX_STEPS:
        raise Mistake(f"The lesson has {len(value):,} steps, and the most is {MAX_STEPS}.")
    return value


_title = partial(one_line, longest=MAX_TITLE_LENGTH)
_note = partial(_text, longest=MAX_NOTE_LENGTH)
_open_game = partial(_name, kind="game", known=[it.name for it in GAMES if not it.lesson_only])

LESSON_KEYS: dict[str, Reader] = {
    "title": _title,
    "summary": _text,
    "for_whom": _text,
    "needs": partial(_list, each=one_line),
    "goals": partial(_list, each=one_line),
    "steps": _steps,
}
_EVERY_STEP: dict[str, Reader] = {
    "key": _key,
    "title": _title,
    "results_of": partial(_list, each=_key),
    "opens": partial(_list, each=_open_game),
    "reveals": partial(_list, each=partial(_name, kind="feature", known=HIDEABLE)),
    "slide": _text,
    "optional": _flag,
    "minutes": partial(_whole, low=0, high=120),
    "say": _note,
    "wrong_idea": _note,
    "answer": _note,
}
STEP_KEYS: dict[str, dict[str, Reader]] = {
    "ask": {
        "ask": _needed_text,
        "choices": _choices,
        "range": _range,
        "whole": _flag,
        "percentage": _flag,
        "widget": partial(_name, kind="widget", known=WIDGETS),
        "throws": partial(_whole, low=1, high=MAX_NUMBER),  # each widget has its own limits
        "poll": _flag,
        "right": _number_or_text,
        "within": _number_or_text,
        "context": _text,
        "figure": _text,
        "start_from": _key,
        "fixed_at": _key,
        "rehearse": _answers_or_name,
        **_EVERY_STEP,
    },
    "play": {
        "play": partial(_name, kind="game", known=TASK_WORDING),
        "games": partial(_whole, low=1, high=MAX_GAMES),
        "throws": partial(_whole, low=MIN_THROWS, high=MAX_THROWS),
        "task": _needed_text,
        "while_waiting": _text,
        "fresh_bankroll": _flag,
        "hint": _text,
        "rehearse": _text,
        **_EVERY_STEP,
    },
    "show": {
        "show": _needed_text,
        "lines": partial(_list, each=_needed_text),
        "dice": partial(_list, each=_throw),
        "ideas": partial(_list, each=_idea),
        "invite": _flag,
        **_EVERY_STEP,
    },
}


def _checked(table: Json, readers: dict[str, Reader]) -> Json:
    for key in table:
        if key not in readers:
            raise unknown("key", key, readers)
    return {key: readers[key](value, quoted(key)) for key, value in table.items()}


def checked_lesson(table: Json) -> Json:
    lesson = _checked(table, LESSON_KEYS)
    if "title" not in lesson:
        raise Mistake('The lesson has no title. Begin the file with title = "…".')
    if "steps" not in lesson:
        raise Mistake("The lesson has no steps. Begin each one with the line [[steps]].")
    return lesson


def checked_step(table: object) -> Json:
    if not isinstance(table, dict):
        raise Mistake("Each step must begin with the line [[steps]].")
    kinds = [kind for kind in USUAL_MINUTES if kind in table]
    if len(kinds) != 1:
        _checked(table, {key: read for each in STEP_KEYS.values() for key, read in each.items()})
        raise Mistake("A step must have exactly one of the keys “ask”, “play” and “show”.")
    _check_keys_suit(table, kinds[0])
    step = _checked(table, STEP_KEYS[kinds[0]])
    if "key" not in step:
        raise Mistake('It has no key. Give it a name of its own, such as key = "guess".')
    if "play" in step:
        length = "throws" if step["play"] == LOADED_DIE else "games"
        if step.keys() & {"games", "throws"} != {length}:
            raise Mistake(f"A task in {step['play']} gives its length as {quoted(length)}.")
    if "ask" in step:
        _check_one_kind_of_question(step)
    return step


def _check_keys_suit(table: Json, kind: str) -> None:
    for key in table:
        homes = [quoted(other) for other, keys in STEP_KEYS.items() if key in keys]
        if homes and key not in STEP_KEYS[kind]:
            raise Mistake(
                f"{quoted(key)} belongs in a step with {listed(homes, 'or')}, "
                f"and this one has {quoted(kind)}."
            )


def _check_one_kind_of_question(step: Json) -> None:
    kinds = [key for key in ("choices", "range", "percentage", "widget") if step.get(key)]
    if len(kinds) > 1:
        raise Mistake(f"A question cannot have both {quoted(kinds[0])} and {quoted(kinds[1])}.")
    if "whole" in step and kinds != ["range"]:
        raise Mistake("“whole” needs a “range”.")
    if "within" in step and not ("right" in step and kinds in (["range"], ["percentage"])):
        raise Mistake("“within” needs a “right” answer that is a number.")
    if step.get("poll") and "slide" in step:
        raise Mistake("A question cannot have both “poll” and “slide”.")
    widget = WIDGETS.get(step.get("widget", ""))
    if widget and "right" in step and "right" not in widget.keys:
        raise Mistake("A question with this widget has no “right” answer.")
    if widget and isinstance(step.get("rehearse"), list):
        raise Mistake("A question with a widget rehearses by itself.")
    if "throws" in step:
        if not (widget and widget.lengths):
            takers = [quoted(name) for name, each in WIDGETS.items() if each.lengths]
            raise Mistake(f"In a question, “throws” needs the widget {listed(takers, 'or')}.")
        _whole(step["throws"], "“throws”", widget.lengths[0], widget.lengths[-1])


def with_answers_read(step: Json) -> Json:
    """Put a question's choices, range and answers into their stored form. Its blanks are filled."""
    step = dict(step)
    if choices := step.get("choices"):
        texts = list(choices.values()) if isinstance(choices, dict) else choices
        if twice := [text for text in texts if texts.count(text) > 1]:
            raise Mistake(f"The choice {quoted(twice[0])} is repeated.")
        step["choices"] = choices if isinstance(choices, dict) else {text: text for text in texts}
    if "range" in step:
        low, high = (_number(end, "The range", -MAX_NUMBER) for end in step["range"])
        if low >= high:
            raise Mistake("The range must go from the lowest answer up to the highest.")
        if step.get("whole") and (low.denominator, high.denominator) != (1, 1):
            raise Mistake("For whole answers, both ends of the range must be whole numbers.")
        step["range"] = [numbers.written(low), numbers.written(high)]
    if "within" in step:
        step["within"] = numbers.written(_number(step["within"], "The margin under “within”", 0))
    if "right" in step:
        step["right"] = _answer(question_from(step), step["right"], "The right answer")
    if isinstance(step.get("rehearse"), list):
        question = question_from(step)
        step["rehearse"] = [_answer(question, it, "The answer") for it in step["rehearse"]]
    return step


def _as_typed(value: object) -> str:
    """Write a TOML number with four decimals, so that 1.125 cannot be taken for a thousand."""
    is_decimal = isinstance(value, float) and math.isfinite(value)
    return f"{value:.{numbers.PLACES}f}" if is_decimal else str(value)


def _number(value: object, what: str, low: int) -> Fraction:
    try:
        return round(numbers.read_number(_as_typed(value), low, MAX_NUMBER), numbers.PLACES)
    except typed.Unreadable:
        allowed = f"from {low:,} to {MAX_NUMBER:,}"
        raise Mistake(f"{what} has {quoted(value)}, where it needs a number {allowed}.") from None


def _answer(question: Question, value: object, what: str) -> str:
    if isinstance(question, ChoiceQuestion):
        text = " ".join(str(value).split())
        names = {name: name for name in question.options}
        names |= {shown: name for name, shown in question.options.items()}
        if text not in names:
            choices = listed(list(map(quoted, question.options.values())))
            raise Mistake(f"{what} {quoted(value)} is not one of the choices, which are {choices}.")
        return names[text]
    try:
        return question.read(_as_typed(value) if question.widget == "number" else str(value))
    except typed.Unreadable as refusal:
        raise Mistake(
            f"{what} {quoted(value)} cannot be given. A student would be told: {refusal}"
        ) from None
