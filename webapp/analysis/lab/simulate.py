"""Running a plan, and what came of it."""

import math
from collections.abc import Callable
from dataclasses import asdict, dataclass
from fractions import Fraction
from itertools import pairwise

import numpy as np

from webapp.analysis.lab.crowd import Crowd, Forecast, Numbers, seeded
from webapp.analysis.lab.plan import Plan
from webapp.analysis.lab.strategies import Strategy, craps_dealer
from webapp.analysis.statistics import Z_95, Estimate, share

PERCENTILES = (5, 25, 50, 75, 95)
ENOUGH_PLAYERS = 30  # for the spread among them to give an interval
SNAPSHOTS = 40  # of the percentiles, so that memory does not grow with the games


@dataclass(frozen=True)
class Run:
    strategy: Strategy
    plan: Plan
    final_balances: Numbers
    wagered: Numbers
    reached_goal: int
    went_broke: int
    fan: dict[int, list[int]]  # games played: the balances at PERCENTILES
    exact_edge: Fraction
    forecast: Forecast | None

    @property
    def goal_share(self) -> Estimate:
        return share(self.reached_goal, self.plan.players)

    @property
    def broke_share(self) -> Estimate:
        return share(self.went_broke, self.plan.players)

    @property
    def mean_final_balance(self) -> float:
        return float(self.final_balances.mean())

    @property
    def mean_margin(self) -> float | None:
        """Half the width of the mean's 95% interval."""
        if self.plan.players < ENOUGH_PLAYERS:
            return None
        return Z_95 * float(self.final_balances.std(ddof=1)) / math.sqrt(self.plan.players)

    @property
    def total_lost(self) -> int:
        return self.plan.bank * self.plan.players - _total(self.final_balances)

    @property
    def total_wagered(self) -> int:
        return _total(self.wagered)

    @property
    def edge(self) -> Estimate | None:
        """Total lost over total wagered. Players are independent, so they give its interval."""
        wagered = self.total_wagered
        if not wagered:
            return None
        edge = self.total_lost / wagered
        if self.plan.players < ENOUGH_PLAYERS:
            return Estimate(edge)
        surprises = (self.plan.bank - self.final_balances) - edge * self.wagered
        reach = Z_95 * math.sqrt(float(np.square(surprises).sum())) / wagered
        return Estimate(edge, edge - reach, edge + reach)

    def summary(self) -> dict[str, object]:
        """The figures as plain values, for JSON and CSV."""
        plan, goal, broke, edge = self.plan, self.goal_share, self.broke_share, self.edge
        forecast = asdict(self.forecast) if self.forecast else {}
        settings = ("bank", "wager", "goal", "limit", "games", "players", "seed")
        return {
            "system": self.strategy.name,
            **{setting: getattr(plan, setting) for setting in settings},
            "reached_goal": self.reached_goal,
            "reached_goal_low": goal.low,
            "reached_goal_high": goal.high,
            "reached_goal_calculated": forecast.get("reached_goal"),
            "went_broke": self.went_broke,
            "went_broke_low": broke.low,
            "went_broke_high": broke.high,
            "went_broke_calculated": forecast.get("went_broke"),
            "mean_final_balance": self.mean_final_balance,
            "mean_final_balance_calculated": forecast.get("mean_final_balance"),
            "total_lost": self.total_lost,
            "total_wagered": self.total_wagered,
            "edge": edge and edge.value,
            "edge_low": edge and edge.low,
            "edge_high": edge and edge.high,
            "edge_exact": str(self.exact_edge),
        }


def simulate(
    strategy: Strategy,
    plan: Plan,
    progress: Callable[[int], None] = lambda games: None,
    forecast: bool = True,
) -> Run:
    method, draw = strategy.method(plan), seeded(plan.seed)
    crowd = Crowd.of(plan.players, plan.bank)
    fan = {0: _percentiles(crowd)}
    marks = sorted({plan.games * snapshot // SNAPSHOTS for snapshot in range(SNAPSHOTS + 1)})
    for start, end in pairwise(marks):
        playing = np.flatnonzero(method.is_playing(crowd))
        if playing.size:
            part = crowd.pick(playing)
            method.play(part, end - start, draw)
            crowd.put(playing, part)
        if end == plan.games:
            method.finish(crowd, draw)
        fan[end] = _percentiles(crowd)
        progress(end - start)
    return Run(
        strategy,
        plan,
        final_balances=crowd.balance,
        wagered=crowd.wagered,
        reached_goal=int((crowd.balance >= plan.stop_at).sum()),
        went_broke=int(method.is_broke(crowd).sum()),
        fan=fan,
        exact_edge=method.edge,
        forecast=method.forecast() if forecast else None,
    )


def running_wins(games: int, seed: int) -> Numbers:
    """Play craps, and give the number of wins so far after each game."""
    return np.cumsum(craps_dealer().scores(games, seeded(seed)) > 0)


def _percentiles(crowd: Crowd) -> list[int]:
    in_order = np.sort(crowd.balance)
    return [int(in_order[len(in_order) * percent // 100]) for percent in PERCENTILES]


def _total(amounts: Numbers) -> int:
    """Add in two halves, since the total for millions of players can overflow 64 bits."""
    return (int((amounts >> 32).sum()) << 32) + int((amounts & 0xFFFFFFFF).sum())
