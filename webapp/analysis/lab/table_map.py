"""Every table that a strategy can lead to, found by asking the engine, and its exact edge."""

from collections import Counter
from fractions import Fraction
from functools import cache, cached_property, lru_cache

import numpy as np

from webapp.analysis.lab.table_strategies import TableStrategy
from webapp.engine.dice import Throw
from webapp.engine.table.bet import Bet
from webapp.engine.table.layout import THROWS, TableRules
from webapp.engine.table.table import Table


@cache
def _depends_on_faces(bet: Bet) -> bool:
    """Whether two throws of one total can settle it differently, as 3-3 and 2-4 do Hard 6."""
    results = {(sum(throw), bet.pays.get(throw)) for throw in THROWS}
    return len(results) > len({total for total, _ in results})


class TableMap:
    """The tables that a strategy reaches, numbered from the empty one. Arrays have a row each."""

    def __init__(self, strategy: TableStrategy, wager: int, rules: TableRules) -> None:
        self.tables = [Table(rules)]
        self._numbers = {self.tables[0]: 0}
        with_bets, rows = [], []
        for table in self.tables:  # which grows as new tables turn up
            with_bets.append(self._number(strategy(table, wager)))
            rows.append(self._row(table))

        self.with_bets = np.array(with_bets)  # the table once the strategy has added its bets
        self.at_stake = np.array([table.at_stake for table in self.tables])
        self.needs = self.at_stake[self.with_bets]  # the balance that covers them
        # These three have a column for each throw.
        self.leads_to, self.gain, self.settled = np.array(rows).transpose(2, 0, 1).copy()

    def _number(self, table: Table) -> int:
        number = self._numbers.setdefault(table, len(self.tables))
        if number == len(self.tables):
            self.tables.append(table)
        return number

    def _row(self, table: Table) -> list[tuple[int, int, int]]:
        """Return each throw's entry.

        Throws that settle alike share one, since the engine is slow.
        """
        on_faces = any(_depends_on_faces(table.bet(name)) for name, _ in table.stakes)
        kinds = [throw if on_faces else sum(throw) for throw in THROWS]
        examples = dict(zip(kinds, THROWS, strict=True))
        entries = {kind: self._entry(table, throw) for kind, throw in examples.items()}
        return [entries[kind] for kind in kinds]

    def _entry(self, table: Table, throw: Throw) -> tuple[int, int, int]:
        settled = [each for each in table.settlements(throw) if each.settled]
        return (
            self._number(table.after_throw(throw)),
            sum(each.net for each in settled),
            sum(each.bet.cost(each.stake) for each in settled),
        )

    @cached_property
    def edge(self) -> Fraction:
        """Money lost over stakes settled, in the long run, for a player who can always bet.

        Play keeps coming back to the first table, so one round trip decides the ratio. Markov state
        elimination finds it: remove each other table in turn, and pass its money and transitions
        on to the tables that lead to it. What is left on the first table is one round trip's.
        """
        exits: dict[int, dict[int, Fraction]] = {}
        money: dict[int, tuple[Fraction, Fraction]] = {}
        order = [int(self.with_bets[0])]
        for table in order:
            ways = Counter(self.with_bets[self.leads_to[table]].tolist())
            exits[table] = {later: Fraction(count) for later, count in ways.items()}
            money[table] = (
                Fraction(-int(self.gain[table].sum())),
                Fraction(int(self.settled[table].sum())),
            )
            order += [later for later in ways if later not in order]

        for table in reversed(order[1:]):
            onward = exits.pop(table)
            onward.pop(table, None)
            leaving = sum(onward.values())
            for earlier, its_exits in exits.items():
                if table in its_exits:
                    visits = its_exits.pop(table) / leaving
                    lost, settled = money[earlier]
                    money[earlier] = (
                        lost + visits * money[table][0],
                        settled + visits * money[table][1],
                    )
                    for later, weight in onward.items():
                        its_exits[later] = its_exits.get(later, 0) + visits * weight
        lost, settled = money[order[0]]
        return lost / settled


table_map = lru_cache(maxsize=16)(TableMap)
