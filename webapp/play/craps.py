"""The moves of classic craps."""

from dataclasses import dataclass, replace
from typing import Self

from webapp.engine import bankroll
from webapp.engine.dice import Throw
from webapp.engine.game import IllegalMove
from webapp.play.dice import Dice
from webapp.play.move import Move, Step, check_open
from webapp.storage.classes import ClassSettings
from webapp.storage.history import Entry
from webapp.storage.records import CrapsRecord
from webapp.storage.state import State
from webapp.storage.totals import CRAPS, CRAPS_GAINED, CRAPS_WAGERED, Totals

LOCKED = "Your wager of {} is locked until this game ends."
PLACED = "You have already wagered {}. Press Change wager to take it back."


@dataclass(frozen=True)
class PlaceWager(Move):
    name = "craps-wager"
    wager: int

    def in_class(self, settings: ClassSettings) -> Self:
        check_open(CRAPS, settings)
        return self

    def apply(self, state: State, dice: Dice) -> Step:
        if state.craps and state.open_wager:
            raise IllegalMove(LOCKED if state.craps.turns else PLACED, state.open_wager)
        if state.at_stake and self.wager > state.free:
            on_table = state.at_stake == state.table.at_stake
            where = "on the casino table" if on_table else "at stake in other games"
            message = "Cannot wager more than {}. You have {} " + where + "."
            raise IllegalMove(message, state.free, state.at_stake)
        bankroll.check_wager(self.wager, state.balance)
        number = state.games_begun + 1
        return Step(replace(state, games_begun=number, craps=CrapsRecord(number, self.wager)))


@dataclass(frozen=True)
class ChangeWager(Move):
    """Take the wager back, so that another can be placed."""

    name = "craps-change-wager"

    def apply(self, state: State, dice: Dice) -> Step:
        if not state.craps or not state.open_wager:
            raise IllegalMove("You have no wager to change.")
        if state.craps.turns:
            raise IllegalMove(LOCKED, state.open_wager)
        # The game never began, so the next one takes its number, unless another has come since.
        is_latest = state.craps.number == state.games_begun
        return Step(replace(state, games_begun=state.games_begun - is_latest, craps=None))


@dataclass(frozen=True)
class Roll(Move):
    name = "craps-roll"
    to_the_end: bool = False

    def apply(self, state: State, dice: Dice) -> Step:
        if not state.craps or not state.open_wager:
            raise IllegalMove("Place a wager before you roll.")
        game = state.craps.game
        throws: list[Throw] = []
        while game.dice_needed and (self.to_the_end or not throws):
            throws.append(dice(game.dice_needed))
            game = game.after_throw(throws[-1])

        record = replace(state.craps, turns=(*state.craps.turns, *throws))
        counts = Totals()
        counts.count_dice(throws)
        if not game.outcome:
            return Step(replace(state, craps=record), counts=counts)

        result = game.outcome.result
        gain = bankroll.winnings(record.wager, result)
        counts.count_result(CRAPS, result)
        counts.update({CRAPS_WAGERED: record.wager, CRAPS_GAINED: gain})
        record = replace(record, balance_after=state.balance + gain)
        settled = replace(state, craps=record, balance=state.balance + gain)
        return Step(settled, Entry(CRAPS, record.to_json(), result), counts)
