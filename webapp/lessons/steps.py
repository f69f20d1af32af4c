"""What a lesson is made of: steps that Ask, Play and Show. files/ reads them from TOML."""

import json
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import ClassVar

from webapp.engine.dice import Throw
from webapp.engine.game import Result
from webapp.lessons.questions import Question
from webapp.lessons.widgets import question_from
from webapp.play.games import GAMES
from webapp.play.loaded_die import FACE_TOTALS, LOADED_DIE
from webapp.play.tasks import COUNTS_WAGERS
from webapp.storage.classes import Feature
from webapp.storage.lesson_runs import LessonRun
from webapp.storage.lesson_state import StepRules
from webapp.storage.records import Json
from webapp.storage.totals import CRAPS, VINGT_ET_UN, result_name
from webapp.text import plural, shortened

USUAL_MINUTES = {"ask": 2, "play": 5, "show": 2}
MAX_TITLE_LENGTH = 80
FRESH_BANKROLL = "fresh_bankroll"  # an option in a task's rules
PAPER_TALLIES = "paper_tallies"  # in a run's content, where it is no part of the lesson

# The games that can be set as a task, each with the task's usual wording.
TASK_WORDING = {
    CRAPS: "Play {} of craps.",
    VINGT_ET_UN: "Play {} of Vingt-et-un.",
    LOADED_DIE: "Throw your die: {} in all.",
}


@dataclass(frozen=True)
class Notes:
    """What the teacher reads beside a step, and students never see."""

    minutes: int
    say: str
    wrong_idea: str
    answer: str


@dataclass(frozen=True, kw_only=True, eq=False)
class LessonStep:
    """A step closes every game and hides every feature, except those that it names."""

    kind: ClassVar[str]

    key: str  # stored with the students' work
    title: str
    notes: Notes
    results_of: tuple[str, ...]  # the keys of the earlier steps that it draws on
    opens: tuple[str, ...]  # games, by name
    reveals: tuple[str, ...]  # features, by name
    slide: str | None  # a named slide of the class's results
    is_optional: bool  # whether the short version leaves it out
    is_quick: bool  # whether Ask now added it to a run

    def rules(self) -> StepRules:
        closed = tuple(game.name for game in GAMES if game.name not in self.opens)
        hidden = tuple(feature.value for feature in Feature if feature not in self.reveals)
        settings = {"closed_games": closed, "hidden": hidden}
        return StepRules(self.key, self.kind, settings, is_quick=self.is_quick)


@dataclass(frozen=True, kw_only=True, eq=False)
class Ask(LessonStep):
    kind = "ask"

    prompt: str
    question: Question
    context: str  # to read while answering
    figure: str | None  # a named figure to look at while answering
    is_poll: bool  # whether the projector plots the answers while it is open
    start_from: str | None  # an earlier question, whose answer is filled in
    fixed_at: str | None  # the first step that gives the answer away, if it is not the next
    rehearse: tuple[str, ...] | str  # what simulated students type, or the name of their method


@dataclass(frozen=True, kw_only=True, eq=False)
class Play(LessonStep):
    kind = "play"

    game: str
    task: str
    target: int
    unit: str  # "game" or "throw"
    while_waiting: str  # for those who finish early
    fresh_bankroll: bool  # whether everyone begins it with the class's bankroll
    hint: str | None  # a named line on the game's page
    rehearse: str  # the name of the simulated students' method, if it is not the game's usual one

    def rules(self) -> StepRules:
        rules, games = super().rules(), tuple(result_name(self.game, each) for each in Result)
        options = {FRESH_BANKROLL: self.fresh_bankroll, COUNTS_WAGERS: bool(self.hint)}
        return replace(
            rules,
            settings={"start_over": True} | rules.settings,  # so that going broke strands nobody
            game=self.game,
            counted=FACE_TOTALS if self.game == LOADED_DIE else games,
            target=self.target,
            options={name: True for name, is_on in options.items() if is_on},
        )


@dataclass(frozen=True, kw_only=True, eq=False)
class Show(LessonStep):
    kind = "show"

    headline: str  # a named slide writes its own
    lines: tuple[str, ...]
    dice: tuple[Throw, ...]  # to picture
    ideas: tuple[str, ...]  # each a term, a colon and what it means
    invite: bool  # whether the projector puts the QR code beside it


@dataclass(frozen=True, eq=False)
class Lesson:
    id: str
    title: str
    summary: str
    steps: tuple[LessonStep, ...]
    content: str = field(repr=False)  # what a run stores: the checked file, as JSON
    for_whom: str = ""
    needs: tuple[str, ...] = ()  # what students must know already
    goals: tuple[str, ...] = ()  # what they will be able to do
    is_short: bool = False  # whether it is the short version of a longer lesson

    @cached_property
    def _by_key(self) -> dict[str, LessonStep]:
        return {step.key: step for step in self.steps}

    def step(self, key: str) -> LessonStep:
        return self._by_key[key]

    def sources(self, step: LessonStep) -> list[LessonStep]:
        """Return the steps that this one's named parts are given. A task's begin with itself."""
        earlier = list(map(self.step, step.results_of))
        return [step, *earlier] if isinstance(step, Play) else earlier

    def number_of(self, key: str) -> int:
        return self.steps.index(self.step(key)) + 1

    @property
    def planned(self) -> tuple[LessonStep, ...]:
        return tuple(step for step in self.steps if not step.is_quick)

    @property
    def minutes(self) -> int:
        return sum(step.notes.minutes for step in self.planned)


@lru_cache(maxsize=64)
def lesson_from(lesson_id: str, content: str) -> Lesson:
    """Make a lesson from its stored content.

    Nothing is checked here, so a run opens even if its file would no longer be accepted.
    """
    data = json.loads(content)
    steps = tuple(map(step_from, data["steps"]))
    return Lesson(
        lesson_id,
        data["title"],
        data.get("summary", ""),
        steps,
        content,
        for_whom=data.get("for_whom", ""),
        needs=tuple(data.get("needs", ())),
        goals=tuple(data.get("goals", ())),
        is_short=data.get("short", False),
    )


def lesson_of(run: LessonRun) -> Lesson:
    """Return the lesson as it was when this run began, followed by its quick questions."""
    return lesson_from(run.lesson, run.content)


def planned_lesson_of(run: LessonRun) -> Lesson:
    """Return the lesson as it was when this run began, without its quick questions."""
    data = json.loads(run.content)
    data.pop(PAPER_TALLIES, None)
    return lesson_from(run.lesson, json.dumps(data | {"steps": data["steps"][: run.length]}))


def kind_of(step: Json) -> str:
    return next(kind for kind in USUAL_MINUTES if kind in step)


def step_from(step: Json) -> LessonStep:
    if "ask" in step:
        rehearse = step.get("rehearse", "")
        return Ask(
            prompt=step["ask"],
            question=question_from(step),
            context=step.get("context", ""),
            figure=step.get("figure"),
            is_poll=step.get("poll", False),
            start_from=step.get("start_from"),
            fixed_at=step.get("fixed_at"),
            rehearse=rehearse if isinstance(rehearse, str) else tuple(rehearse),
            **_common_fields(step, step["ask"]),
        )
    if "play" in step:
        game, unit = step["play"], "throw" if "throws" in step else "game"
        target = step[f"{unit}s"]
        task = step.get("task") or TASK_WORDING[game].format(plural(target, unit))
        return Play(
            game=game,
            task=task,
            target=target,
            unit=unit,
            while_waiting=step.get("while_waiting", ""),
            fresh_bankroll=step.get("fresh_bankroll", False),
            hint=step.get("hint"),
            rehearse=step.get("rehearse", ""),
            **_common_fields(step, task, game),
        )
    return Show(
        headline=step["show"],
        lines=tuple(step.get("lines", ())),
        dice=tuple(tuple(map(int, throw.split("+"))) for throw in step.get("dice", ())),
        ideas=tuple(step.get("ideas", ())),
        invite=step.get("invite", False),
        **_common_fields(step, step["show"]),
    )


def _common_fields(step: Json, wording: str, *own_game: str) -> Json:
    minutes = step.get("minutes", USUAL_MINUTES[kind_of(step)])
    return {
        "key": step["key"],
        "title": step.get("title") or shortened(wording, MAX_TITLE_LENGTH),
        "notes": Notes(minutes, *(step.get(name, "") for name in ("say", "wrong_idea", "answer"))),
        "results_of": tuple(step.get("results_of", ())),
        "opens": (*own_game, *step.get("opens", ())),
        "reveals": tuple(step.get("reveals", ())),
        "slide": step.get("slide"),
        "is_optional": step.get("optional", False),
        "is_quick": step.get("quick", False),
    }
