"""A crowd at the casino table, each player with their own dice.

A player who cannot cover all of the bets that the strategy calls for adds none of them. Chips that
are already down play on. One who has none down, and cannot cover the opening bets, is broke.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from webapp.analysis.lab.crowd import Crowd, Draw, Flags, Numbers, Reals
from webapp.analysis.lab.plan import Plan
from webapp.analysis.lab.table_map import TableMap
from webapp.analysis.settings import BadSetting
from webapp.engine.table.layout import THROWS


@dataclass(frozen=True)
class TablePlay:
    plan: Plan
    map: TableMap

    def __post_init__(self) -> None:
        if self.plan.bank < self.opening_bets:
            message = f"Bankroll is too small for opening bets of {self.opening_bets:,}."
            raise BadSetting("bank", message)

    @property
    def opening_bets(self) -> int:
        return int(self.map.needs[(self.map.at_stake == 0) & (self.map.needs > 0)].min())

    @property
    def edge(self) -> Fraction:
        return self.map.edge

    @property
    def largest_stake(self) -> int:
        return int(self.map.at_stake.max())

    @cached_property
    def _variances(self) -> Reals:
        """For each table and throw: halfway between the gain squared and its average over throws.

        The first alone misses a rare win that did not come, and the second one that did.
        """
        squares = np.square(self.map.gain, dtype=float)
        variances: Reals = (squares + squares.mean(axis=1, keepdims=True)) / 2
        return variances

    def play(self, crowd: Crowd, games: int, draw: Draw) -> None:
        chips_added = self.map.with_bets - np.arange(len(self.map.tables))
        for _ in range(games):
            bets = crowd.balance >= self.map.needs.take(crowd.memory)
            if self.plan.goal:
                bets &= crowd.balance < self.plan.goal
            self._throw(crowd, crowd.memory + bets * chips_added.take(crowd.memory), draw)

    def _throw(self, crowd: Crowd, tables: Numbers, draw: Draw) -> None:
        entry = tables * len(THROWS)
        entry += draw(len(THROWS), len(tables))
        crowd.balance += self.map.gain.take(entry)
        crowd.wagered += self.map.settled.take(entry)
        crowd.variance += self._variances.take(entry)
        crowd.memory = self.map.leads_to.take(entry)

    def finish(self, crowd: Crowd, draw: Draw) -> None:
        """Play out the open bets. Handing back one that has a point would be a gift."""
        while (who := np.flatnonzero(self._has_chips_down(crowd))).size:
            part = crowd.pick(who)
            self._throw(part, part.memory, draw)
            crowd.put(who, part)

    def _has_chips_down(self, crowd: Crowd) -> Flags:
        return self.map.at_stake.take(crowd.memory) > 0

    def is_broke(self, crowd: Crowd) -> Flags:
        too_little: Flags = crowd.balance < self.opening_bets
        return too_little & ~self._has_chips_down(crowd)

    def is_playing(self, crowd: Crowd) -> Flags:
        wants_more = ~self.is_broke(crowd) & (crowd.balance < self.plan.stop_at)
        return wants_more | self._has_chips_down(crowd)

    def forecast(self) -> None:
        """Give no forecast: a table and a balance together make too many situations."""
