"""Making a craps program's dice land on chosen totals, however it throws them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from webapp.engine.craps import NATURALS
from webapp.grading.checker import hand_out
from webapp.grading.checker.harness import SITE_DEPTH, Driver, Harness
from webapp.grading.checker.questions import Answers, Prober
from webapp.grading.checker.runs import Drew, End, ProgramRun, Site
from webapp.grading.checker.tracing import (
    FRACTIONS,
    Added,
    Compared,
    Dice,
    DrawnDie,
    Shown,
    TracingDriver,
    always,
    places,
)

MOST_EXTRA_THROWS = 24  # after a game should have ended
MOST_TRACED_DRAWS = 200
POINT_FACE = 2  # so that every game sets a point and makes it


@dataclass(slots=True)
class Threw:
    """An event: the program threw this total."""

    total: int


@dataclass(slots=True)
class Returned:
    """An event: `play_one_game` returned."""

    value: Any


class Watcher(TracingDriver):
    """Traces the dice of a run, and gives up on one that throws without end."""

    site_depth = SITE_DEPTH

    def __init__(self, harness: Harness, answers: Answers) -> None:
        super().__init__(always(POINT_FACE), answers)
        self.harness = harness

    def draw(self, drew: Drew) -> Any:
        if self.draws > MOST_TRACED_DRAWS:
            self.harness.stop(End.WAITING)
        return super().draw(drew)


def throws_in(run: ProgramRun) -> list[Dice]:
    """Return the sums that a run compares, if they are of two draws or are held against 7."""
    compared = [each for each in run.events if isinstance(each, Compared)]
    kinds = {kind(e.dice[0].drew) for e in compared if e.other in NATURALS or e.dice[1:]}
    sums = {places(e.dice): e.dice for e in compared if kind(e.dice[0].drew) in kinds}
    # A die by itself may be compared too, to look for doubles or to draw its face.
    added = {p for e in run.events if isinstance(e, Added) and e.dice[1:] for p in places(e.dice)}
    return [dice for dice in sums.values() if dice[1:] or dice[0].place not in added]


def kind(drew: Drew) -> object:
    options = drew.options
    return options if isinstance(options, range) else tuple(map(str, options))


@dataclass
class Steering:
    """Which of a program's draws are its dice, and which of its functions are stood in for."""

    harness: Harness
    throws: list[Dice] = field(default_factory=list)  # as they were traced
    dice: dict[object, tuple[DrawnDie, int]] = field(default_factory=dict)  # and how many a throw
    idle: set[Site] = field(default_factory=set)  # what is drawn here is never used
    overlooked: DrawnDie | None = None  # thrown in the middle of a game, and never looked at
    is_steady: bool = True  # the draws that count always come in the same order
    stub_roll: bool = False
    stub_game: bool = False
    guess: str = ""

    def __post_init__(self) -> None:
        program = self.harness.program
        self.roll, self.game = (
            each.name if each and each.name in program.callable_alone else ""
            for each in map(program.function, (hand_out.ROLL_DICE, hand_out.PLAY_ONE_GAME))
        )
        prober = Prober(program, lambda answers: self.harness.play(Watcher(self.harness, answers)))
        self.prober = prober
        self.runs = list(prober.explore(prober.after()))
        self.learn_dice(max(self.runs, key=lambda run: (len(throws_in(run)), not run.went_wrong)))

    def learn_dice(self, run: ProgramRun) -> None:
        self.throws = throws_in(run)
        for throw in self.throws:
            self.dice.setdefault(kind(throw[0].drew), (throw[0], len(throw)))
        used = {die.place for throw in self.throws for die in throw}
        shown = {
            p for e in run.events if isinstance(e, Shown) and e.dice[1:] for p in places(e.dice)
        }
        draws = [
            (p, e) for p, e in enumerate(run.events[: max(used, default=0)]) if isinstance(e, Drew)
        ]
        live = {die.drew.site for throw in self.throws for die in throw}
        self.idle = {drew.site for place, drew in draws if place not in shown} - live
        self.is_steady = all(
            len(places(throw)) == len(throw) == self.dice[kind(throw[0].drew)][1] <= 2
            and len({kind(die.drew) for die in throw}) == 1
            for throw in self.throws
        ) and not any(d.site in live and p not in used | shown for p, d in draws)
        wasted = [e.dice[0] for e in run.events if isinstance(e, Added) and e.dice[1:]]
        wasted = [die for die in wasted if die.drew.site in self.idle]
        if wasted and wasted[0].place > min(used):
            self.overlooked = wasted[0]

    @property
    def works(self) -> bool:
        return self.stub_roll or (bool(self.throws) and self.is_steady)


def showing(die: DrawnDie, face: int) -> Any:
    """Return the draw that makes a die show this face, even if a faulty range leaves it out."""
    drawn = die.drew.options or FRACTIONS
    if face in die.options:
        return drawn[die.options.index(face)]
    return drawn[0] + face - die.options[0] if isinstance(drawn[0], int) else drawn[-1]


class CrapsDriver(Driver):
    """Makes the program's dice land on the given totals, in order."""

    site_depth = SITE_DEPTH

    def __init__(
        self, steering: Steering, totals: Sequence[int], answers: Answers, extra: int = 0
    ) -> None:
        super().__init__(answers)
        self.steering, self.extra = steering, extra
        self.stops_after_game = False
        self.load(totals)

    def load(self, totals: Sequence[int]) -> None:
        """Set the next game's totals. After them comes `extra`, or else the last again."""
        self.totals, self.thrown, self.faces = totals, 0, list[int]()

    def throw(self) -> int:
        if self.thrown >= len(self.totals) + MOST_EXTRA_THROWS:
            self.steering.harness.stop(End.WAITING)
        is_extra = self.thrown >= len(self.totals)
        total = (self.extra or self.totals[-1]) if is_extra else self.totals[self.thrown]
        self.thrown += 1
        self.run.events.append(Threw(total))
        self.run.guess = self.run.guess or self.steering.guess
        return total

    def draw(self, drew: Drew) -> Any:
        known = self.steering.dice.get(kind(drew))
        if not known or drew.site in self.steering.idle or self.steering.stub_roll:
            return super().draw(drew)
        die, count = known
        if not self.faces:
            total = self.throw()
            self.faces = [total] if count == 1 else [total - total // 2, total // 2]
        return showing(die, self.faces.pop())

    def call(self, name: str, function: Callable[[], Any]) -> Any:
        steering = self.steering
        if name == steering.roll and steering.stub_roll:
            return self.throw()
        if name != steering.game:
            return function()
        value = int(self.throw() in NATURALS) if steering.stub_game else function()
        self.run.events.append(Returned(value))
        if self.stops_after_game:
            steering.harness.stop(End.WAITING)
        return value


def throws_since(run: ProgramRun, start: int) -> int:
    return sum(isinstance(each, Threw) for each in run.events[start:])
