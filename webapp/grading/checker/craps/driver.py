"""Throwing chosen totals for a craps program, however it throws its dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from webapp.grading.checker import faces
from webapp.grading.checker.harness import SITE_DEPTH, Driver, Harness
from webapp.grading.checker.probing import Answers
from webapp.grading.checker.runs import Asked, Drew, End, Key, Site

MOST_EXTRA_THROWS = 24


@dataclass
class Setup:
    """What is known about a program, and what is stubbed so that one bug fails one check."""

    harness: Harness
    roll: str = ""  # the function that makes one throw
    game: str = ""  # the function that plays one game
    roll_is_right: bool = False
    stub_roll: bool = False
    stub_game: bool = False
    idle: set[Site] = field(default_factory=set)  # throws made here change nothing
    warm_up: tuple[int, ...] = ()  # the dice for any trial throws before the first wager
    first_wager: Key | None = None
    win: tuple[int, ...] = (7,)  # dice that the program gets right
    loss: tuple[int, ...] = (2,)
    longer: list[tuple[tuple[int, ...], int]] = field(default_factory=list)  # more, with scores


@dataclass(slots=True)
class Threw:
    """An event: the program threw this total."""

    total: int
    site: Site
    extra: bool  # the game should have been over


@dataclass(slots=True)
class Returned:
    """An event: one of the program's functions returned."""

    name: str
    value: Any
    start: int  # where the call began among the events


class CrapsDriver(Driver):
    """Makes the program's dice land on the given totals, in order."""

    site_depth = SITE_DEPTH

    def __init__(
        self,
        setup: Setup,
        totals: Sequence[int],
        answers: Answers = lambda asked: None,
        extras: Sequence[int] = (),
    ) -> None:
        self.setup, self.answers = setup, answers
        self.warming_up = bool(setup.warm_up)
        self.stop_after = ""  # a function whose return ends the run
        self.in_roll: list[int] | None = None
        self.load(totals, extras)

    def load(self, totals: Sequence[int], extras: Sequence[int] = ()) -> None:
        """Set the next game's totals. After them come `extras`, or else the same again."""
        self.totals, self.extras, self.thrown = totals, extras or totals, 0
        self.second_die = 0

    def answer(self, asked: Asked) -> str | None:
        return self.answers(asked)

    def throw(self, site: Site) -> list[int]:
        if site in self.setup.idle:
            return [1, 4]
        if self.warming_up:
            self.warming_up = all(each.key != self.setup.first_wager for each in self.run.questions)
        if self.warming_up:
            return list(self.setup.warm_up)
        beyond = self.thrown - len(self.totals)
        if beyond >= MOST_EXTRA_THROWS:
            self.setup.harness.stop(End.WAITING)
        total = self.totals[self.thrown] if beyond < 0 else self.extras[beyond % len(self.extras)]
        self.thrown += 1
        self.run.events.append(Threw(total, site, extra=beyond >= 0))
        return [total // 2, total - total // 2]

    def draw(self, drew: Drew) -> Any:
        if not faces.is_die(drew) or (not drew.options and not self.fractions_are_dice):
            return super().draw(drew)
        if self.setup.roll and not self.in_roll and len(drew.options) not in (6, 11):
            return super().draw(drew)  # such as which of five cheers to print
        if faces.is_whole_throw(drew):
            dice = self.in_roll or self.throw(drew.site)
            return sum(dice) if faces.is_numeric(drew) else drew.options[6 * dice[0] + dice[1] - 7]
        if self.in_roll:
            # The two faces take turns, so that the last two add up after any draws for show.
            self.in_roll.reverse()
            return faces.showing(drew, self.in_roll[1])
        if self.second_die:
            face, self.second_die = self.second_die, 0
        else:
            face, self.second_die = self.throw(drew.site)
        return faces.showing(drew, face)

    @property
    def fractions_are_dice(self) -> bool:
        """Whether a random fraction is a die. Beside other dice, it is more likely a delay."""
        return not self.setup.harness.program.mentions("randint", "randrange")

    def call(self, name: str, function: Callable[[], Any]) -> Any:
        setup, start = self.setup, len(self.run.events)
        if name == setup.game and setup.stub_game:
            value: Any = int(sum(self.throw(setup.harness.site())) in setup.win)
        elif name == setup.roll and not self.in_roll:
            self.in_roll = dice = self.throw(setup.harness.site())
            try:
                value = sum(dice) if setup.stub_roll else function()
            finally:
                self.in_roll = None
            if setup.roll_is_right and value != sum(dice):
                value = sum(dice)  # draws for show between the two dice have put them out of turn
        else:
            value = function()
        self.run.events.append(Returned(name, value, start))
        if name == self.stop_after and self.thrown:
            setup.harness.stop(End.WAITING)
        return value
