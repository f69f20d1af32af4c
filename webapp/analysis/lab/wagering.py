"""A crowd that wagers on one game after another, by a betting system."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from webapp.analysis.chance import Chances
from webapp.analysis.lab.crowd import Crowd, Draw, Flags, Forecast, Numbers, Reals
from webapp.analysis.lab.dealer import Dealer
from webapp.analysis.lab.plan import Plan
from webapp.analysis.lab.systems import System
from webapp.engine import bankroll
from webapp.engine.game import Result

GAMES_AT_ONCE = 100_000  # enough to hide NumPy's cost per call, and few enough to stay in cache

# A forecast follows every balance and memory that a player could have, so it has limits.
MOST_SITUATIONS = 20_000
MOST_SITUATIONS_TIMES_GAMES = 10_000_000
MOST_GAMES_DEEP = 2_500

# What a dollar gains on a loss, a tie and a win.
PAYS = np.array([bankroll.winnings(1, result) for result in (Result.LOSS, Result.TIE, Result.WIN)])


@dataclass(frozen=True)
class Wagering:
    plan: Plan
    system: System
    dealer: Dealer[Any]
    chances: Chances

    @property
    def edge(self) -> Fraction:
        return self.chances.edge

    @property
    def largest_stake(self) -> int:
        return min(self.system.largest or self.plan.largest_wager, self.plan.largest_wager)

    @cached_property
    def _result_chances(self) -> Reals:
        """In the order of PAYS."""
        return np.array([self.chances.loss, self.chances.tie, self.chances.win], dtype=float)

    @cached_property
    def _deviation(self) -> float:
        """The standard deviation of what one dollar gains in one game."""
        return math.sqrt(self._result_chances @ np.square(PAYS + float(self.edge)))

    def play(self, crowd: Crowd, games: int, draw: Draw) -> None:
        players = len(crowd.balance)
        batch = max(1, GAMES_AT_ONCE // players)
        for played in range(0, games, batch):
            scores = self.dealer.scores(min(batch, games - played) * players, draw)
            for pays in PAYS.take(scores + 1).reshape(-1, players):
                self._wager_once(crowd, pays)

    def _wager_once(self, crowd: Crowd, pays: Numbers) -> None:
        wanted = self.system.wanted(crowd.balance, crowd.memory)
        wager = np.minimum(crowd.balance, np.minimum(wanted, self.plan.largest_wager))
        if self.plan.goal:
            wager *= crowd.balance < self.plan.goal
        crowd.wagered += wager
        deviation = wager * self._deviation
        crowd.variance += np.square(deviation, out=deviation)
        wager *= pays
        crowd.balance += wager
        crowd.memory = self.system.remember(crowd.memory, wager)

    def finish(self, crowd: Crowd, draw: Draw) -> None:
        """Do nothing: every game is played to its end, so no bet is left open."""

    def is_broke(self, crowd: Crowd) -> Flags:
        return crowd.balance < bankroll.SMALLEST_WAGER

    def is_playing(self, crowd: Crowd) -> Flags:
        return ~self.is_broke(crowd) & (crowd.balance < self.plan.stop_at)

    def forecast(self) -> Forecast | None:
        """Carry the chance of every situation forward, game by game, if there are few enough."""
        explored = self._explore()
        if explored is None:
            return None
        situations, leads_to = explored
        chance = np.zeros(len(situations.balance))
        chance[0] = 1
        for _ in range(self.plan.games):
            flows = np.outer(self._result_chances, chance[: leads_to.shape[1]])
            chance = np.bincount(leads_to.ravel(), flows.ravel(), len(chance)).astype(float)
            chance[chance < 1e-200] = 0  # arithmetic near the smallest floats is very slow
        return Forecast(
            reached_goal=float(chance[situations.balance >= self.plan.stop_at].sum()),
            went_broke=float(chance[self.is_broke(situations)].sum()),
            mean_final_balance=float((chance * situations.balance).sum()),
        )

    def _explore(self) -> tuple[Crowd, Numbers] | None:
        """Find each situation, and the ones to which a loss, a tie and a win lead from it."""
        most = min(MOST_SITUATIONS, MOST_SITUATIONS_TIMES_GAMES // self.plan.games)
        numbers = {(self.plan.bank, 0): 0}
        leads_to: list[list[int]] = [[] for _ in PAYS]
        newest = list(numbers)
        for depth in range(self.plan.games):
            if not newest:
                break
            found = []
            for pays, row in zip(PAYS, leads_to, strict=True):
                crowd = _crowd_in(newest)
                if pays or self.chances.tie:
                    self._wager_once(crowd, pays)
                memory = crowd.memory * self.is_playing(crowd)
                for situation in zip(crowd.balance.tolist(), memory.tolist(), strict=True):
                    if situation not in numbers:
                        numbers[situation] = len(numbers)
                        found.append(situation)
                    row.append(numbers[situation])
            if len(numbers) > most or depth > MOST_GAMES_DEEP:
                return None
            newest = found
        return _crowd_in(list(numbers)), np.array(leads_to)


def _crowd_in(situations: list[tuple[int, int]]) -> Crowd:
    balance, memory = np.array(situations, dtype=np.int64).T
    return Crowd(balance, np.zeros_like(balance), memory)
