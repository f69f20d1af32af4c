"""Saving one step's form: its boxes and its place in the lesson."""

from collections.abc import Mapping

from webapp.lessons import editing
from webapp.lessons.editing import merging, outline, values
from webapp.lessons.figures import SLIDES
from webapp.lessons.files.fields import Mistake
from webapp.storage.database import Database
from webapp.storage.records import Json
from webapp.storage.teacher_accounts import Teacher
from webapp.storage.totals import CRAPS
from webapp.text import listed

# What can be added, and how each begins.
NEW_STEPS: dict[str, Json] = {
    "question": {"ask": "", "choices": []},
    "task": {"play": CRAPS, "games": 10},
    "slide": {"show": ""},
    "results": {"show": "Our results"},
}


def boxes(draft: Json, key: str) -> dict[str, str]:
    step = outline.step_in(draft, key)
    return values.of_step(draft, step) | {"after": outline.key_before(draft, key)}


def blank_step(draft: Json, new: str, after: str | None) -> tuple[Json, dict[str, str]]:
    """Return a new step and its boxes. It goes last, unless it is to come `after` another."""
    keys, step = outline.keys_of(draft), NEW_STEPS[new]
    earlier = draft["steps"][: keys.index(after) + 1] if after in keys else draft["steps"]
    if new == "results":
        step = step | {"results_of": [each["key"] for each in earlier if "show" not in each][-1:]}
    return step, values.of_step(draft, step) | {"after": earlier[-1]["key"]}


def add(
    database: Database, teacher: Teacher, lesson_id: str, new: str, sent: Mapping[str, str]
) -> str:
    """Add a step and return its key, or raise a Mistake."""
    added = []

    def with_it(draft: Json) -> Json:
        typed = {
            name: merging.tidied(sent.get(name, "")) for name in blank_step(draft, new, None)[1]
        }
        if new == "results" and not typed["results_of"]:
            raise Mistake("Choose the question or task whose results it shows.")
        step = _checked_step(draft, NEW_STEPS[new], typed)
        longer, key = outline.with_step_added(draft, step, typed["after"])
        added.append(key)
        return longer

    editing.save(database, teacher, lesson_id, with_it)
    return added[0]


def change(
    database: Database, teacher: Teacher, lesson_id: str, key: str, sent: Mapping[str, str]
) -> list[str]:
    """Save the boxes that were typed over, or raise a Mistake. Return notes on other steps."""
    notes: list[str] = []

    def with_changes(draft: Json) -> Json:
        typed = merging.merged(boxes(draft, key), sent)
        before = outline.step_in(draft, key)
        step, changed = _checked_step(draft, before, typed), draft
        if step.get("games") != before.get("games"):
            for twin in _compared_with(draft, before):
                changed = outline.with_step_replaced(changed, twin | {"games": step["games"]})
                name = outline.name_of(changed, twin["key"])
                notes.append(
                    f"A slide compares this task with {name}, so both have the new length."
                )
        if any(step.get(name) != before.get(name) for name in ("ask", *values.ANSWER_KEYS)):
            users = [each for each in draft["steps"] if key in each.get("results_of", ())]
            if names := listed([outline.name_of(draft, each["key"]) for each in users]):
                notes.append(f"Check that what draws on this question still fits it: {names}.")
        changed = outline.with_step_replaced(changed, step)
        return outline.with_step_moved(changed, key, typed["after"])

    editing.save(database, teacher, lesson_id, with_changes)
    return notes


def _compared_with(draft: Json, task: Json) -> list[Json]:
    """List the other tasks of this one's length that a slide needs together with it."""
    keys = {
        key
        for step in draft["steps"]
        if (named := SLIDES.get(step.get("slide", ""))) and named.together
        if task["key"] in step["results_of"]
        for key in step["results_of"]
    }
    others = (outline.step_in(draft, key) for key in sorted(keys - {task["key"]}))
    return [each for each in others if each.get("games") == task["games"]]


def _checked_step(draft: Json, step: Json, typed: Mapping[str, str]) -> Json:
    changed = values.with_values(draft, step, typed)
    if not set(outline.keys_of(draft)).issuperset(changed.get("results_of", ())):
        raise Mistake("The step whose results it was to show has been dropped. Choose another.")
    return changed
