"""A step, or a lesson's heading, as the texts in a form's boxes, and back again."""

import re
from collections.abc import Mapping
from functools import partial

from webapp.lessons import files
from webapp.lessons.editing.rewording import with_blanks_kept
from webapp.lessons.files import links
from webapp.lessons.files.fields import LESSON_KEYS, MAX_ITEMS, STEP_KEYS, Mistake, one_line
from webapp.lessons.questions import WIDEST_RANGE
from webapp.lessons.steps import USUAL_MINUTES, kind_of
from webapp.storage.records import Json
from webapp.storage.totals import CRAPS, GAME_TITLES, VINGT_ET_UN

Values = Mapping[str, str]  # by the name of the box

# The boxes that each hold one key of the file.
LABELS = {
    "title": "Name",
    "summary": "Summary",
    "for_whom": "Who it is for",
    "needs": "What they need to know",
    "goals": "What they will be able to do",
    "ask": "Question",
    "context": "Text to read while answering",
    "play": "Game",
    "games": "Number of games",
    "throws": "Number of throws",
    "task": "Instruction",
    "while_waiting": "For those who finish early",
    "show": "Headline",
    "lines": "Sentences",
    "ideas": "Ideas to name",
    "results_of": "Results to show",
    "poll": "Show the answers on the projector as they come in",
    "optional": "Leave this out of the short version",
    "invite": "Show the QR code for joining",
    "minutes": "Minutes",
    "say": "What to say",
    "wrong_idea": "Usual wrong idea",
    "answer": "Answer, for your notes",
}
NEEDED = ("ask", "play", "show", "games", "throws")
ANSWER_KINDS = {
    "choice": "A choice",
    "number": "A number",
    "percentage": "A percentage",
    "text": "A short text",
}
TASK_GAMES = {game: GAME_TITLES[game] for game in (CRAPS, VINGT_ET_UN)}
CHOICE_BOXES = tuple(f"choice_{number}" for number in range(1, MAX_ITEMS + 1))
# The keys that the boxes about a question's answer stand for, between them.
ANSWER_KEYS = ("choices", "range", "whole", "percentage", "right", "within")


def of_heading(draft: Json) -> dict[str, str]:
    names = [name for name in LABELS if name in LESSON_KEYS]
    return {name: _filled(draft, _as_text(draft.get(name))) for name in names}


def with_heading(draft: Json, typed: Values) -> Json:
    texts = {name: _kept(draft, _as_text(draft.get(name)), text) for name, text in typed.items()}
    heading = {
        name: LESSON_KEYS[name](_from_text(name, text), f"“{LABELS[name]}”")
        for name, text in texts.items()
    }
    rest = {name: value for name, value in draft.items() if name not in heading}
    return {name: text for name, text in heading.items() if text} | rest


def of_step(draft: Json, step: Json) -> dict[str, str]:
    """Return the text of each box that this step's form has."""
    values = {name: _filled(draft, _as_text(step.get(name))) for name in _own_boxes(step)}
    values["minutes"] = values["minutes"] or str(USUAL_MINUTES[kind_of(step)])
    if "ask" in step and "widget" not in step:
        values |= {name: _filled(draft, text) for name, text in _answer_boxes(draft, step).items()}
    return values


def with_values(draft: Json, step: Json, typed: Values) -> Json:
    """Return the step as its boxes now have it, or raise a Mistake. What has no box stays."""
    before, readers, changed = of_step(draft, step), STEP_KEYS[kind_of(step)], dict(step)
    is_new = "key" not in step
    for name in _own_boxes(step):
        if typed[name] == before[name] and not (is_new and name in NEEDED):
            continue
        text = _kept(draft, _as_text(step.get(name)), typed[name])
        if text or name in NEEDED:
            changed[name] = readers[name](_from_text(name, text), f"“{LABELS[name]}”")
        else:
            changed.pop(name, None)
    answer_boxes = [name for name in before if name not in LABELS]
    if answer_boxes and (is_new or any(typed[name] != before[name] for name in answer_boxes)):
        stale = set(ANSWER_KEYS)
        if typed["kind"] != before["kind"]:
            stale.add("start_from")
        if isinstance(step.get("rehearse"), list):  # answers that it may no longer take
            stale.add("rehearse")
        changed = {name: value for name, value in changed.items() if name not in stale}
        changed |= _answer_keys(draft, step, typed)
    return changed


def _own_boxes(step: Json) -> list[str]:
    fixed = {"games", "play"} if "throws" in step else {"throws"}
    if "slide" in step:
        fixed.add("poll")
    if "show" not in step:
        fixed.add("results_of")
    if step.keys() & {"slide", "hint", "rehearse"}:  # a named part suits only what it was given
        fixed |= {"play", "show", "results_of"}
    return [name for name in LABELS if name in STEP_KEYS[kind_of(step)] and name not in fixed]


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(value)
    if isinstance(value, bool):
        return "y" if value else ""
    return "" if value is None else str(value)


def _from_text(name: str, text: str) -> object:
    if name in ("lines", "ideas", "needs", "goals"):
        return [line for line in text.split("\n") if line.strip()]
    return True if name in ("invite", "poll", "optional") else text


def _filled(draft: Json, text: str) -> str:
    return str(links.with_blanks_filled(text, files.tasks_of(draft)))


def _kept(draft: Json, source: str, typed: str) -> str:
    return with_blanks_kept(source, typed, partial(_filled, draft))


def _named_choices(step: Json) -> list[tuple[str | None, str]]:
    choices = step.get("choices", [])
    return list(choices.items()) if isinstance(choices, dict) else [(None, it) for it in choices]


def _answer_boxes(draft: Json, step: Json) -> dict[str, str]:
    kinds = {"choices": "choice", "range": "number", "percentage": "percentage"}
    kind = next((kinds[key] for key in kinds if key in step and step[key] is not False), "text")
    boxes = dict.fromkeys([*CHOICE_BOXES, "right_choice"], "") | {"kind": kind}
    right = _as_text(step.get("right"))
    wanted = " ".join(_filled(draft, right).split())
    for box, (name, text) in zip(CHOICE_BOXES, _named_choices(step), strict=False):
        boxes[box] = text
        if wanted == _filled(draft, text) or (wanted == name and not boxes["right_choice"]):
            boxes["right_choice"] = box
    low, high = step.get("range", ("", ""))
    return boxes | {
        "low": "" if low == -WIDEST_RANGE else str(low),
        "high": "" if high == WIDEST_RANGE else str(high),
        "whole": _as_text(step.get("whole")),
        "right": "" if kind == "choice" else right,
        "within": _as_text(step.get("within")),
    }


def _answer_keys(draft: Json, step: Json, typed: Values) -> Json:
    sources = _answer_boxes(draft, step)
    texts = {name: _kept(draft, source, typed[name]) for name, source in sources.items()}
    kind = texts["kind"]
    if kind not in ANSWER_KINDS:
        raise Mistake("Choose what kind of answer the question takes.")
    if kind == "choice":
        return _choice_keys(draft, step, texts)
    if kind == "text":
        return {"right": one_line(texts["right"], "The right answer")} if texts["right"] else {}

    stored = dict(zip(("low", "high"), step.get("range", ()), strict=False)) | step

    def number(name: str, label: str) -> object:
        """Keep a number that was left alone, since its text may be ambiguous, as 1.125 is."""
        if texts[name] == sources[name]:
            return stored[name]
        text = one_line(texts[name], label)
        text = text.removesuffix("%") if (name, kind) == ("within", "percentage") else text
        return int(text) if re.fullmatch("-?[0-9]{1,10}", text) else text

    keys: Json = {"percentage": True}
    if kind == "number":
        low = number("low", "The lowest answer") if texts["low"] else -WIDEST_RANGE
        high = number("high", "The highest answer") if texts["high"] else WIDEST_RANGE
        keys = {"range": [low, high]} | ({"whole": True} if texts["whole"] else {})
    if texts["within"] and not texts["right"]:
        raise Mistake("“Within” needs a right answer. Type one, or empty that box.")
    marking = {"right": "The right answer", "within": "“Within”"}
    return keys | {name: number(name, label) for name, label in marking.items() if texts[name]}


def _choice_keys(draft: Json, step: Json, texts: Values) -> Json:
    choices = {
        box: one_line(texts[box], f"Choice {number}")
        for number, box in enumerate(CHOICE_BOXES, start=1)
        if texts[box]
    }
    if len(choices) < 2:
        raise Mistake("Type at least two choices.")
    keys: Json = {"choices": list(choices.values())}
    # A built-in slide knows the choices by name. Elsewhere an old name would mislead the export.
    if isinstance(step.get("choices"), dict) and _has_named_part_on_it(draft, step):
        keys["choices"] = _with_their_names(draft, step["choices"], choices)
    if right := texts["right_choice"]:
        if right not in choices:
            raise Mistake("The choice that is marked as right is empty.")
        keys["right"] = choices[right]
    return keys


def _with_their_names(draft: Json, before: Values, by_box: Values) -> dict[str, str]:
    """Name each choice: one that has only moved keeps its name, and a reworded one its box's."""
    of_text = {_filled(draft, text): name for name, text in before.items()}
    moved = {box: of_text.get(_filled(draft, text)) for box, text in by_box.items()}
    of_box = {
        box: name
        for box, name in zip(CHOICE_BOXES, before, strict=False)
        if name not in moved.values()
    }
    if len(set(by_box.values())) < len(by_box):
        raise Mistake("Two of the choices are the same.")
    return {moved[box] or of_box.get(box, box): text for box, text in by_box.items()}


def _has_named_part_on_it(draft: Json, step: Json) -> bool:
    users = [each for each in draft["steps"] if step["key"] in each.get("results_of", ())]
    return isinstance(step.get("rehearse"), str) or any(
        each.keys() & {"slide", "figure", "hint", "rehearse"} for each in users
    )
