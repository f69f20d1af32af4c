"""Making a craps program's dice land on chosen totals, however it throws them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from webapp.engine.craps import NATURALS
from webapp.grading.checker import hand_out
from webapp.grading.checker.harness import SITE_DEPTH, Driver, Harness
from webapp.grading.checker.questions import PLENTY, Answers, Prober
from webapp.grading.checker.runs import Drew, End, ProgramRun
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


def in_sums(run: ProgramRun, happening: type[Added | Shown]) -> set[int]:
    """Return the places of the draws that were added to another, or shown in such a sum."""
    sums = [each.dice for each in run.events if isinstance(each, happening) and each.dice[1:]]
    return {die.place for dice in sums for die in dice}


def throws_in(run: ProgramRun) -> list[Dice]:
    """Return the sums that a run compares, if they are of two draws or are held against 7."""
    compared = [each for each in run.events if isinstance(each, Compared)]
    kinds = {kind(e.dice[0].drew) for e in compared if e.other in NATURALS or e.dice[1:]}
    sums = {places(e.dice): e.dice for e in compared if kind(e.dice[0].drew) in kinds}
    # A die by itself may be compared too, to look for doubles or to draw its face.
    added = in_sums(run, Added)
    return [dice for dice in sums.values() if dice[1:] or dice[0].place not in added]


def kind(drew: Drew) -> object:
    options = drew.options
    return options if isinstance(options, range) else tuple(map(str, options))


class Steering:
    """Which of a program's draws are its dice, and which of its functions are stood in for."""

    def __init__(self, harness: Harness) -> None:
        self.harness, program = harness, harness.program
        self.roll, self.game = (
            each.name if each and each.name in program.callable_alone else ""
            for each in map(program.function, (hand_out.ROLL_DICE, hand_out.PLAY_ONE_GAME))
        )
        self.stub_roll = self.stub_game = False
        self.guess = ""
        self.prober = Prober(program, self.watch, PLENTY)  # which is enough for any purse
        self.runs = list(self.prober.explore(self.prober.after()))
        run = max(self.runs, key=lambda run: (len(throws_in(run)), not run.went_wrong))
        self.throws = throws_in(run)
        self.by_kind = {kind(throw[0].drew): throw for throw in reversed(self.throws)}

        used = {die.place: die.drew for throw in self.throws for die in throw}
        counted = used.keys() | in_sums(run, Shown)
        spare = {
            place: each
            for place, each in enumerate(run.events[: max(used, default=0)])
            if isinstance(each, Drew) and place not in counted
        }
        # What is drawn at these sites is only for show, so it must not use up the chosen totals.
        self.idle = {each.site for each in spare.values()}
        self.is_mixed = any(each.site in self.idle for each in used.values())
        # Whole throws that are wasted only once the game has begun are a fault, and no mere habit.
        wasted = sorted(spare.keys() & in_sums(run, Added))
        self.overlooked = spare[wasted[0]] if wasted and wasted[0] > min(used) else None

    def watch(self, answers: Answers) -> ProgramRun:
        return self.harness.play(Watcher(self.harness, answers))

    def can_steer(self, throw: Dice) -> bool:
        """Whether a throw is one or two separate draws, like every other throw of its kind."""
        kinds = {kind(die.drew) for die in throw}
        return (
            len(kinds) == 1
            and len(places(throw)) == len(throw) == len(self.by_kind[kinds.pop()]) <= 2
        )

    @property
    def works(self) -> bool:
        is_regular = not self.is_mixed and all(map(self.can_steer, self.throws))
        return self.stub_roll or (bool(self.throws) and is_regular)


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
        model = self.steering.by_kind.get(kind(drew))
        if not model or drew.site in self.steering.idle or self.steering.stub_roll:
            return super().draw(drew)
        if not self.faces:
            total = self.throw()
            self.faces = [total] if len(model) == 1 else [total - total // 2, total // 2]
        return showing(model[0], self.faces.pop())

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
