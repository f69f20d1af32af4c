"""Adding, moving and dropping the steps of a draft. Doing the same thing twice changes nothing."""

from itertools import count
from typing import NamedTuple

from webapp.lessons import files
from webapp.lessons.files import links
from webapp.lessons.files.fields import Mistake
from webapp.lessons.steps import kind_of, step_from
from webapp.storage.records import Json

FIRST = ""  # in place of the key of the step to come after
NEW_KEYS = {"ask": "question", "play": "task", "show": "slide"}


class NoSuchStep(Exception):
    """It has been dropped, perhaps on another screen."""


class Dropping(NamedTuple):
    """What dropping a step would do to the others, by their keys."""

    dropped_too: list[str]  # they have nothing to show without it
    altered: list[str]  # they quote it or draw on it, but can stand alone


def keys_of(draft: Json) -> list[str]:
    return [step["key"] for step in draft["steps"]]


def step_in(draft: Json, key: str) -> Json:
    for step in draft["steps"]:
        if step["key"] == key:
            return dict(step)
    raise NoSuchStep


def name_of(draft: Json, key: str) -> str:
    """Return a step's title in quotes, as a message names it."""
    step = links.with_blanks_filled(step_in(draft, key), files.tasks_of(draft))
    plain = {name: step[name] for name in step.keys() - {"choices", "range", "within"}}
    return f"“{step_from(plain).title}”"


def key_before(draft: Json, key: str) -> str:
    keys = keys_of(draft)
    return [FIRST, *keys][keys.index(key)]


def with_step_added(draft: Json, step: Json, after: str) -> tuple[Json, str]:
    """Return the draft with a step that has no key yet, and the key that the step was given."""
    keys = keys_of(draft)
    for each in draft["steps"]:
        if each == step | {"key": each["key"]} and key_before(draft, each["key"]) == after:
            return draft, each["key"]
    numbered = (f"{NEW_KEYS[kind_of(step)]}-{number}" for number in count(1))
    key = next(each for each in numbered if each not in keys)
    longer = draft | {"steps": [*draft["steps"], {"key": key} | step]}
    return with_step_moved(longer, key, after), key


def with_step_replaced(draft: Json, step: Json) -> Json:
    return draft | {"steps": [step if it["key"] == step["key"] else it for it in draft["steps"]]}


def with_step_moved(draft: Json, key: str, after: str) -> Json:
    """Put a step straight after another, or raise a Mistake if some step would come too early."""
    step, others = step_in(draft, key), [each for each in draft["steps"] if each["key"] != key]
    places = [FIRST, *(each["key"] for each in others)]
    if after not in places:
        raise Mistake("The step that it was to follow has been dropped. Choose its place again.")
    others.insert(places.index(after), step)
    moved = draft | {"steps": others}
    _check_order(moved)
    return moved


def _check_order(draft: Json) -> None:
    keys = keys_of(draft)
    for step in draft["steps"]:
        pairs = [(step["key"], step.get("fixed_at")), (step.get("start_from"), step["key"])]
        pairs += [(source, step["key"]) for source in step.get("results_of", ())]
        for first, second in pairs:
            if first in keys and second in keys and keys.index(first) > keys.index(second):
                raise Mistake(
                    f"{name_of(draft, second)} draws on {name_of(draft, first)}, "
                    "so it must come later."
                )


def dropping(draft: Json, key: str) -> Dropping:
    gone = [step_in(draft, key)["key"]]
    for step in draft["steps"]:
        if "play" not in step and not set(gone).isdisjoint(step.get("results_of", ())):
            gone.append(step["key"])
    altered = [
        step["key"]
        for step in draft["steps"]
        if step["key"] not in gone and _standing_alone(draft, step, gone) != step
    ]
    return Dropping(gone[1:], altered)


def without_step(draft: Json, key: str, agreed: list[str]) -> Json:
    """Drop a step, and with it those that the teacher has `agreed` to lose."""
    gone = [key, *dropping(draft, key).dropped_too]
    if not set(agreed).issuperset(gone[1:]):
        raise Mistake("Nothing is dropped yet, since more steps now draw on this one. Look again.")
    kept = [step for step in draft["steps"] if step["key"] not in gone]
    if not kept:
        raise Mistake("A lesson needs at least one step, so nothing was dropped.")
    tasks = {name: task for name, task in files.tasks_of(draft).items() if name in gone}
    whole: Json = links.with_blanks_filled(draft | {"steps": []}, tasks, only_theirs=True)
    return whole | {"steps": [_standing_alone(draft, step, gone) for step in kept]}


def _standing_alone(draft: Json, step: Json, gone: list[str]) -> Json:
    """Return a step with every reference to the steps that are `gone` taken out."""
    tasks = {key: task for key, task in files.tasks_of(draft).items() if key in gone}
    alone: Json = links.with_blanks_filled(step, tasks, only_theirs=True)
    lost = {name for name in ("start_from", "fixed_at") if step.get(name) in gone}
    if not set(gone).isdisjoint(step.get("results_of", ())):
        lost |= {"results_of", "slide", "hint", "rehearse"}
    return {name: value for name, value in alone.items() if name not in lost}
