"""The moves that hand out a fresh bankroll."""

from dataclasses import dataclass, replace
from typing import Self

from webapp.engine import bankroll
from webapp.engine.game import IllegalMove
from webapp.play.dice import Dice
from webapp.play.games import GAMES
from webapp.play.move import Move, Step
from webapp.storage.classes import ClassSettings
from webapp.storage.history import Entry
from webapp.storage.records import Json
from webapp.storage.state import State


def _fresh(state: State, amount: int) -> State:
    """Return the state with a fresh bankroll, and without the games played on the old one."""
    for game in GAMES:
        if game.at_stake:
            state = game.clear(state)
    return replace(state, balance=amount, starting_balance=amount)


@dataclass(frozen=True)
class SitDown(Move):
    name = "sit-down"
    amount: int

    def apply(self, state: State, dice: Dice) -> Step:
        return Step(_fresh(state, self.amount), Entry(self.name, {}))


@dataclass(frozen=True)
class StartOver(Move):
    name = "start-over"
    amount: int = bankroll.STARTING_BALANCE

    def in_class(self, settings: ClassSettings) -> Self:
        if not settings.start_over:
            raise IllegalMove("Your teacher has switched off starting over.")
        return replace(self, amount=settings.bankroll)

    def apply(self, state: State, dice: Dice) -> Step:
        if not bankroll.is_broke(state.balance):
            raise IllegalMove("You can start over only when you are broke.")
        return Step(_fresh(state, self.amount), Entry(self.name, {}))


@dataclass(frozen=True)
class NewRound(Move):
    """The teacher's move that gives a seat a fresh bankroll, and voids whatever is unfinished."""

    name = "new-round"
    amount: int

    def apply(self, state: State, dice: Dice) -> Step:
        voided: Json = {}
        cleared = replace(state, voided=state.at_stake)
        for game in GAMES:
            voided |= game.unfinished(state)
            cleared = game.clear(cleared)
        return Step(_fresh(cleared, self.amount), Entry(self.name, voided))
