"""What a lesson file refers to: blanks, named parts, and its own other steps."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from webapp.lessons.blanks import BLANKS
from webapp.lessons.figures import FIGURES, HINTS, SLIDES
from webapp.lessons.files.fields import Mistake, quoted, unknown
from webapp.lessons.named import Named
from webapp.lessons.simulated import ANSWERING, PLAYING
from webapp.lessons.steps import Ask, LessonStep, Play, Show
from webapp.text import listed

# Only words count, so that [[1, 2], [3, 4]] stays as it was typed.
BLANK = re.compile(r"\[\[ ?([^\W\d_][\w -]{0,100}?) ?\]\]")


def with_blanks_filled(
    value: Any, tasks: Mapping[str, LessonStep], only_theirs: bool = False
) -> Any:
    """Fill the blanks in every text of a value. Nothing else in a text has any meaning.

    With `only_theirs`, a blank stays unless it names one of these tasks.
    """

    def filled(blank: re.Match[str]) -> str:
        stays = only_theirs and blank[1].partition(" of ")[2] not in tasks
        return blank[0] if stays else _filled(tasks, blank)

    if isinstance(value, dict):
        return {key: with_blanks_filled(each, tasks, only_theirs) for key, each in value.items()}
    if isinstance(value, list):
        return [with_blanks_filled(each, tasks, only_theirs) for each in value]
    return BLANK.sub(filled, value) if isinstance(value, str) else value


def _filled(tasks: Mapping[str, LessonStep], blank: re.Match[str]) -> str:
    name, *keys = blank[1].split(" of ", 1)
    if name not in BLANKS:
        raise unknown("blank", name, BLANKS)
    for key in keys:
        if key not in tasks:
            raise unknown("task", key, tasks)
    named, sources = BLANKS[name], [tasks[key] for key in keys]
    if not _fits(named, sources):
        wanted = "".join(f" of KEY]], with the key of {need.description}" for need in named.needs)
        raise Mistake(f"Write the blank {blank[0]} as [[{name}{wanted or ']]'}.")
    return named.work_out(*sources)


def _fits(named: Named[Any], sources: Sequence[LessonStep]) -> bool:
    return len(sources) == len(named.needs) and all(
        need.is_met_by(source) for need, source in zip(named.needs, sources, strict=True)
    )


def check(steps: Sequence[LessonStep], at: int) -> None:
    """Raise a Mistake unless all that `steps[at]` refers to exists, and suits it."""
    step, keys = steps[at], [each.key for each in steps]
    if keys.index(step.key) != at:
        raise Mistake(f"Its key is repeated: step {keys.index(step.key) + 1} already has it.")

    def other(key: str, what: str, is_earlier: bool = True) -> LessonStep:
        if key not in keys:
            raise unknown("step", key, keys[:at] if is_earlier else keys[at + 1 :])
        if is_earlier and keys.index(key) >= at:
            raise Mistake(
                f"“{what}” needs an earlier step, but {quoted(key)} is this or a later one."
            )
        if not is_earlier and keys.index(key) <= at:
            raise Mistake(
                f"“{what}” needs a later step, but {quoted(key)} is this or an earlier one."
            )
        return steps[keys.index(key)]

    _check_named_parts(step, [other(key, "results_of") for key in step.results_of])
    if isinstance(step, Ask) and step.fixed_at:
        other(step.fixed_at, "fixed_at", is_earlier=False)
    if isinstance(step, Ask) and step.start_from:
        first = other(step.start_from, "start_from")
        if not isinstance(first, Ask) or type(first.question) is not type(step.question):
            raise Mistake(
                f"“start_from” needs a question of this kind, and {quoted(first.key)} is not."
            )


def _check_named_parts(step: LessonStep, earlier: list[LessonStep]) -> None:
    parts = [(kind, name, known) for kind, name, known in _named_parts(step) if name]
    sources = [step, *earlier] if isinstance(step, Play) else earlier
    for kind, name, known in parts:
        if name not in known:
            raise unknown(kind, name, known)
        named = known[name]
        if not _fits(named, sources):
            needs = listed([need.description for need in named.needs]) or "no other step"
            where = "This task and its “results_of”" if isinstance(step, Play) else "“results_of”"
            raise Mistake(f"The {kind} {quoted(name)} draws on {needs}. {where} must match that.")
        if named.together and not named.together.is_met_by(*sources):
            raise Mistake(f"The {kind} {quoted(name)} needs {named.together.description}.")
    if earlier and not parts:
        if not isinstance(step, Show):
            raise Mistake("Nothing here uses “results_of”. Put the results on a step with “show”.")
        if len(earlier) > 1:
            raise Mistake("“results_of” can name only one step, unless there is a named “slide”.")
        if isinstance(earlier[0], Show):
            raise Mistake(f"{quoted(earlier[0].key)} is no question or task, so it has no results.")


def _named_parts(step: LessonStep) -> list[tuple[str, str | None, Mapping[str, Named[Any]]]]:
    """List each kind of part that a step can name, the name that it gives, and those on offer."""
    if isinstance(step, Ask):
        method = step.rehearse if isinstance(step.rehearse, str) else None
        return [
            ("slide", step.slide, SLIDES),
            ("figure", step.figure, FIGURES),
            ("way to rehearse", method, ANSWERING),
        ]
    if isinstance(step, Play):
        return [
            ("slide", step.slide, SLIDES),
            ("hint", step.hint, HINTS),
            ("way to rehearse", step.rehearse, PLAYING),
        ]
    assert isinstance(step, Show), "there are three kinds of step"
    return [("slide", step.slide, SLIDES)]
