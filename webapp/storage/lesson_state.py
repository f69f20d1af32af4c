"""The lesson that a class is on. It is kept in the class's row, which is read with every seat."""

import json
import time
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from webapp.storage.records import Json
from webapp.storage.totals import Totals


@dataclass(frozen=True)
class StepRules:
    """All that a move or a gradebook needs to know about one step of a lesson."""

    key: str
    kind: str  # "ask", "play" or "show"
    settings: Json = field(hash=False)  # laid over the class's own
    game: str | None = None
    counted: tuple[str, ...] = ()  # the names of the counts that add up to the target
    target: int = 0
    options: Json = field(default_factory=dict, hash=False)  # for the game's own use

    def progress(self, counts: Totals) -> int:
        return sum(counts[name] for name in self.counted)

    @staticmethod
    def from_json(data: Json) -> "StepRules":
        settings = {name: _frozen(value) for name, value in data["settings"].items()}
        changed: Json = {"settings": settings, "counted": tuple(data["counted"])}
        return StepRules(**data | changed)


def _frozen(value: object) -> object:
    return tuple(value) if isinstance(value, list) else value


class LessonPlace(NamedTuple):
    """Where a seat is in a lesson."""

    run: int
    step: int  # from 1
    rules: StepRules


class Bookmark(NamedTuple):
    """How far a seat has gone in a self-paced run."""

    step: int = 1
    furthest: int = 1


@dataclass(frozen=True)
class CurrentLesson:
    run: int
    lesson: str
    length: int  # in steps
    step: int  # the teacher's, which a self-paced run does not use
    self_paced: bool
    due_at: float | None
    rules: tuple[StepRules, ...]  # every step's if it is self-paced, or else the present one's
    revision: int = 0  # goes up whenever the teacher changes what phones show

    @property
    def is_overdue(self) -> bool:
        return self.due_at is not None and time.time() > self.due_at

    def place(self, own_step: int = 1) -> LessonPlace:
        if self.self_paced:
            return LessonPlace(self.run, own_step, self.rules[own_step - 1])
        return LessonPlace(self.run, self.step, self.rules[0])

    @staticmethod
    @lru_cache(maxsize=256)
    def from_text(text: str) -> "CurrentLesson":
        data = json.loads(text)
        return CurrentLesson(**data | {"rules": tuple(map(StepRules.from_json, data["rules"]))})
