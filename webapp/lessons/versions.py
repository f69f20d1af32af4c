"""A lesson's short version, which leaves out its optional steps."""

import json
from functools import lru_cache

from webapp.lessons.steps import Lesson, lesson_from
from webapp.storage.records import Json


@lru_cache(maxsize=64)
def short_version(lesson: Lesson) -> Lesson:
    """Leave out the optional steps, and all that draw on them. With none, nothing changes."""
    data = json.loads(lesson.content)
    gone: set[str] = set()
    for step in data["steps"]:
        if step.get("optional") or not gone.isdisjoint(step.get("results_of", ())):
            gone.add(step["key"])
    kept = [step for step in data["steps"] if step["key"] not in gone]
    if not (gone and kept):
        return lesson
    steps = [_without_links_to(step, gone) for step in kept]
    return lesson_from(lesson.id, json.dumps(data | {"short": True, "steps": steps}))


def _without_links_to(step: Json, gone: set[str]) -> Json:
    broken = [name for name in ("start_from", "fixed_at") if step.get(name) in gone]
    return {name: value for name, value in step.items() if name not in broken}
