"""What a lesson is made of: steps that Ask, Play and Show."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import ClassVar

from markupsafe import Markup

from webapp.engine.game import Result
from webapp.play.games import GAMES
from webapp.play.move import Move
from webapp.storage.classes import Feature
from webapp.storage.lesson_state import StepRules
from webapp.storage.lesson_work import Work
from webapp.storage.records import Json
from webapp.storage.seats import Seat
from webapp.storage.totals import result_name
from webapp.views.lessons.questions import Question
from webapp.views.lessons.results import Results


@dataclass(frozen=True)
class Notes:
    """For the teacher's eyes only."""

    minutes: int
    say: str
    wrong_idea: str = ""
    answer: str = ""


@dataclass(frozen=True)
class Slide:
    """What the projector shows, and on a Show step the phones too."""

    point: str  # one sentence, in large type
    figure: Markup | None = None
    remarks: Sequence[str] = ()  # a line or two under the figure
    mine: str = ""  # about this student's own answer or result; never on the projector


@dataclass(frozen=True)
class Student:
    """A seat, with its own work in this run by the step's key."""

    seat: Seat
    work: Mapping[str, Work]

    def answer(self, key: str) -> str | None:
        return self.work[key].answer if key in self.work else None


@dataclass(frozen=True, kw_only=True)
class Step:
    """A step closes every game and hides every feature, except those that it names."""

    kind: ClassVar[str]

    key: str  # stored with the students' work, so it never changes
    title: str
    notes: Notes
    opens: tuple[str, ...] = ()  # games, by name
    reveals: tuple[Feature, ...] = ()
    settings: Json = field(default_factory=dict)  # any other ClassSettings that it needs

    @property
    def open_games(self) -> tuple[str, ...]:
        return self.opens

    def rules(self) -> StepRules:
        closed = tuple(game.name for game in GAMES if game.name not in self.open_games)
        hidden = tuple(feature.value for feature in Feature if feature not in self.reveals)
        settings = {"closed_games": closed, "hidden": hidden, **self.settings}
        return StepRules(self.key, self.kind, settings)


@dataclass(frozen=True, kw_only=True)
class Ask(Step):
    kind = "ask"

    prompt: str
    question: Question
    simulate: Callable[[Student, Random], str]  # what a simulated student types
    # An answer to fill in for a student who has not yet given one, such as their earlier one.
    start_from: Callable[[Student], str | None] | None = None
    # Something to look at while answering, on the student's own phone.
    context: Callable[[Student], str] | None = None
    # The key of the first step that shows, uses or gives away the answer, if not the next one.
    used_at: str | None = None


@dataclass(frozen=True, kw_only=True)
class Play(Step):
    kind = "play"

    game: str  # a registered game's name
    task: str
    target: int
    unit: str = "game"
    counted: tuple[str, ...] = ()  # the counts that make up the target; by default, finished games
    further: str  # for those who finish early
    options: Json = field(default_factory=dict)  # the game finds them in `seat.place.rules`
    live: Callable[[Results], Slide] | None = None  # the class's results so far
    hint: Callable[[Student], str] | None = None  # one short line on the game's page
    simulate: Callable[[Student, Random], Move]  # a simulated student's next move

    @property
    def open_games(self) -> tuple[str, ...]:
        return (self.game, *self.opens)

    def rules(self) -> StepRules:
        rules = super().rules()
        return replace(
            rules,
            settings={"start_over": True} | rules.settings,  # so that going broke strands nobody
            game=self.game,
            counted=self.counted or tuple(result_name(self.game, each) for each in Result),
            target=self.target,
            options=self.options,
        )


@dataclass(frozen=True, kw_only=True)
class Show(Step):
    kind = "show"

    slide: Callable[[Results], Slide]
    invites: bool = False  # whether the projector puts the QR code beside it


@dataclass(frozen=True)
class Lesson:
    id: str  # stored with each run, so it never changes
    title: str
    summary: str
    steps: Sequence[Ask | Play | Show]
    own_sheets: tuple[str, ...] = ()  # for its own figures: in static/, without their endings

    def __post_init__(self) -> None:
        assert len({step.key for step in self.steps}) == len(self.steps), "two steps share a key"

    def step(self, key: str) -> Ask | Play | Show:
        return {step.key: step for step in self.steps}[key]

    @property
    def sheets(self) -> list[str]:
        """Every step loads them all, since one step can replace another without a page load."""
        needed = [name for question in self._questions for name in question.sheets]
        return list(dict.fromkeys([*self.own_sheets, *needed]))

    @property
    def scripts(self) -> list[str]:
        return list(dict.fromkeys(name for each in self._questions for name in each.scripts))

    @property
    def _questions(self) -> list[Question]:
        return [step.question for step in self.steps if isinstance(step, Ask)]

    @property
    def minutes(self) -> int:
        return sum(step.notes.minutes for step in self.steps)
