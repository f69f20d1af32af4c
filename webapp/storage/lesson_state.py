"""Where a group is in its lesson. It is read with every seat, so that a move needs no query."""

import json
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
    is_quick: bool = False  # whether Ask now added it, after the planned steps

    @property
    def takes_work(self) -> bool:
        return self.kind != "show"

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
    group: int


class Bookmark(NamedTuple):
    """How far a seat has gone in a self-paced group."""

    step: int = 1
    furthest: int = 1  # past the last step, once that is done
    opened_at: float = 0  # of several homeworks, a seat is on the one that it opened last


@dataclass(frozen=True)
class CurrentLesson:
    """An open group, as its seats and the projector see it."""

    group: int
    run: int
    lesson: str
    length: int  # in planned steps
    step: int  # the teacher's, which a self-paced group does not use
    self_paced: bool
    due_at: float | None
    given: tuple[int, ...]  # as in Group
    rules: tuple[StepRules, ...]  # each given step's if it is self-paced, or else the present one's
    for_everyone: bool
    pooled: bool

    def place(self, own_step: int = 1) -> LessonPlace:
        if self.self_paced:
            rules = self.rules[self.given.index(own_step)]
            return LessonPlace(self.run, own_step, rules, self.group)
        return LessonPlace(self.run, self.step, self.rules[0], self.group)

    def is_finished_at(self, bookmark: Bookmark) -> bool:
        """Whether a seat has been through all of a self-paced group's steps."""
        return self.self_paced and bookmark.furthest >= self.given[-1] + self.rules[-1].takes_work

    @staticmethod
    @lru_cache(maxsize=256)
    def from_text(text: str) -> "CurrentLesson":
        data = json.loads(text)
        rules = tuple(map(StepRules.from_json, data["rules"]))
        return CurrentLesson(**data | {"rules": rules, "given": tuple(data["given"])})
