"""The moves at the casino table."""

from dataclasses import dataclass, field, replace
from typing import Self

from webapp.engine.craps import DICE
from webapp.engine.game import IllegalMove
from webapp.engine.table.layout import TableRules
from webapp.engine.table.table import Stakes, Table
from webapp.play.dice import Dice
from webapp.play.move import Move, Step, check_open
from webapp.storage.classes import ClassSettings
from webapp.storage.history import Entry
from webapp.storage.records import TableThrow
from webapp.storage.state import State
from webapp.storage.totals import TABLE, TABLE_GAINED, TABLE_THROWS, Totals

CHIPS = "chips"  # the kind of history entry for placing and removing bets


def _chips_moved(state: State, table: Table) -> Step:
    """Return the step for chips that were put down or taken back.

    The entry gives the change in each stake: more for a bet placed, less for one taken down.
    """
    names = sorted({name for name, _ in (*state.table.stakes, *table.stakes)})
    changes = {name: table.stake(name) - state.table.stake(name) for name in names}
    record = {name: change for name, change in changes.items() if change}
    return Step(replace(state, table=table), Entry(CHIPS, record))


def under_class_rules(table: Table, rules: TableRules | None) -> Table:
    """Return the table under the class's house rules if it is empty, and otherwise as it is."""
    return table.with_rules(rules) if rules and not table.stakes else table


@dataclass(frozen=True, kw_only=True)
class _Betting(Move):
    # The class's house rules, or None for someone who plays alone.
    odds_limit: str | None = None
    triple_twelve: bool = False

    def in_class(self, settings: ClassSettings) -> Self:
        check_open(TABLE, settings)
        return replace(self, odds_limit=settings.odds_limit, triple_twelve=settings.triple_twelve)

    def table_for(self, state: State) -> Table:
        rules = TableRules(self.odds_limit, self.triple_twelve) if self.odds_limit else None
        return under_class_rules(state.table, rules)


@dataclass(frozen=True)
class PlaceBet(_Betting):
    name = "table-bet"
    bet: str
    stake: int

    def apply(self, state: State, dice: Dice) -> Step:
        return _chips_moved(
            state, self.table_for(state).after_bet(self.bet, self.stake, state.free)
        )


@dataclass(frozen=True)
class RepeatBets(_Betting):
    name = "table-repeat"

    def apply(self, state: State, dice: Dice) -> Step:
        """Put back what can go back. `not_repeated` then lists the rest."""
        table, refusal = self.table_for(state), IllegalMove("There are no bets to repeat.")
        for name, stake in state.last_bets:
            if (missing := stake - table.stake(name)) > 0:
                free = replace(state, table=table).free
                try:
                    table = table.after_bet(name, missing, free)
                except IllegalMove as why_not:
                    refusal = why_not
        if table.stakes == state.table.stakes:
            raise refusal
        return _chips_moved(state, table)


def not_repeated(state: State) -> list[tuple[str, int]]:
    """The last bets that are not on the table. Of several Come bets, only one can be."""
    down = dict(state.table.stakes)
    return [(name, stake) for name, stake in state.last_bets if down.pop(name, 0) < stake]


@dataclass(frozen=True)
class TakeDown(Move):
    name = "table-take-down"
    bet: str

    def apply(self, state: State, dice: Dice) -> Step:
        return _chips_moved(state, state.table.after_taking_down(self.bet))


@dataclass(frozen=True)
class TakeBack(Move):
    """Take back part of a bet."""

    name = "table-take-back"
    bet: str
    stake: int

    def apply(self, state: State, dice: Dice) -> Step:
        return _chips_moved(state, state.table.after_taking_back(self.bet, self.stake))


@dataclass(frozen=True)
class Undo(Move):
    """Reverse the latest move of chips that still stands."""

    name = "table-undo"
    # From the history, and never from a form. A repeated request would find another move there.
    changes: dict[str, int] = field(compare=False)

    def in_class(self, settings: ClassSettings) -> Self:
        if any(change < 0 for change in self.changes.values()):  # chips would go down
            check_open(TABLE, settings)
        return self

    def apply(self, state: State, dice: Dice) -> Step:
        if not self.changes:
            raise IllegalMove("You have moved no chip since the last throw.")
        return _chips_moved(state, state.table.after_undoing(self.changes, state.free))


@dataclass(frozen=True)
class TakeDownAll(Move):
    name = "table-take-down-all"

    def apply(self, state: State, dice: Dice) -> Step:
        return _chips_moved(state, state.table.after_taking_down_all())


@dataclass(frozen=True)
class SetRules(Move):
    name = "table-rules"
    odds_limit: str
    triple_twelve: bool

    def in_class(self, settings: ClassSettings) -> Self:
        raise IllegalMove("In a class, the teacher sets the house rules.")

    def apply(self, state: State, dice: Dice) -> Step:
        rules = TableRules(self.odds_limit, self.triple_twelve)
        return Step(replace(state, table=state.table.with_rules(rules)))


@dataclass(frozen=True)
class RollTable(Move):
    name = "table-roll"
    closed: bool = False

    def in_class(self, settings: ClassSettings) -> Self:
        return replace(self, closed=TABLE in settings.closed_games)

    def apply(self, state: State, dice: Dice) -> Step:
        if self.closed and not state.table.stakes:
            raise IllegalMove("Your teacher has closed the casino table.")
        thrown = TableThrow(state.table, dice(DICE))
        counts = Totals({TABLE_THROWS: 1, TABLE_GAINED: thrown.net})
        counts.count_dice([thrown.throw])
        state = replace(
            state,
            balance=state.balance + thrown.net,
            table=state.table.after_throw(thrown.throw),
            last_throw=thrown,
            last_bets=_cleared(thrown) or state.last_bets,
        )
        return Step(state, Entry(TABLE, thrown.to_json()), counts)


def _cleared(thrown: TableThrow) -> Stakes:
    """The bets that this throw took off the table, each under the spot where it was placed."""
    gone = [each for each in thrown.settlements if not each.stays_as]
    gone.sort(key=lambda each: -each.stake)
    return tuple((each.bet.moved_from or each.bet.name, each.stake) for each in gone)
