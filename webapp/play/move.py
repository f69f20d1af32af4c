"""What a move is: a pure function from a seat's state and some dice to its next state.

The same function serves for play and, on the recorded dice, for `dicehall check` and the exports.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from webapp.engine.game import IllegalMove
from webapp.play.dice import Dice
from webapp.storage.classes import ClassSettings
from webapp.storage.history import Entry
from webapp.storage.seats import Seat
from webapp.storage.state import State
from webapp.storage.totals import Totals

GAME_CLOSED = "Your teacher has closed this game."


@dataclass(frozen=True)
class Step:
    state: State
    entry: Entry | None = None
    counts: Totals = field(default_factory=Totals)  # for the seat's totals and its class's
    class_counts: Totals = field(default_factory=Totals)  # for the class's alone
    task_counts: Totals = field(default_factory=Totals)  # for a lesson's task alone


class Move(ABC):
    """One kind of move, as a dataclass. Its name and fields are stored, so they never change."""

    name: ClassVar[str]

    @abstractmethod
    def apply(self, state: State, dice: Dice) -> Step:
        """Work out what follows, or raise IllegalMove."""

    def in_class(self, settings: ClassSettings) -> Self:
        """Give this move as the teacher's settings have it, or raise IllegalMove."""
        return self

    def for_seat(self, seat: Seat) -> Self:
        return self.in_class(seat.settings) if seat.classroom else self

    def take(self, state: State, dice: Dice) -> Step:
        """Apply the move and bring the running totals up to date."""
        step = self.apply(state if state.voided is None else replace(state, voided=None), dice)
        if not step.counts:
            return step
        return replace(step, state=replace(step.state, totals=state.totals.plus(step.counts)))


def check_open(game: str, settings: ClassSettings) -> None:
    """Raise IllegalMove if the teacher has closed this game.

    Closing stops only new stakes. What has begun may finish, so no money is trapped.
    """
    if game in settings.closed_games:
        raise IllegalMove(GAME_CLOSED)
