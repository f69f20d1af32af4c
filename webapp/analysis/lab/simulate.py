"""Running a plan, and what came of it."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

import numpy as np

from webapp.analysis.lab.crowd import Crowd, Forecast, Method, Numbers, Reals, seeded
from webapp.analysis.lab.margins import margin_of_mean, margin_of_total
from webapp.analysis.lab.plan import Plan
from webapp.analysis.lab.strategies import Strategy, craps_dealer
from webapp.analysis.statistics import Estimate, share

PERCENTILES = (5, 25, 50, 75, 95)
ENOUGH_PLAYERS = 30  # with fewer, a run says more about luck than about its system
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
    variances: Reals | None = None  # of each player's winnings
    most_drift: float = 0  # the furthest that the edge can move one player's balance

    @property
    def goal_share(self) -> Estimate:
        return share(self.reached_goal, self.plan.players)

    @property
    def broke_share(self) -> Estimate:
        return share(self.went_broke, self.plan.players)

    @property
    def mean_final_balance(self) -> float:
        return float(self.final_balances.mean())

    @cached_property
    def mean_margin(self) -> float:
        """Half the width of the mean's 95% interval."""
        return margin_of_mean(self._variances, self.final_balances.astype(float), self.most_drift)

    @property
    def mean(self) -> Estimate:
        """The mean final balance, with an interval that stops at 0 as a balance does."""
        mean, margin = self.mean_final_balance, self.mean_margin
        return Estimate(mean, max(0, mean - margin), mean + margin)

    @property
    def _variances(self) -> Reals:
        return np.zeros(self.plan.players) if self.variances is None else self.variances

    @property
    def total_lost(self) -> int:
        return self.plan.bank * self.plan.players - _total(self.final_balances)

    @property
    def total_wagered(self) -> int:
        return _total(self.wagered)

    @cached_property
    def edge(self) -> Estimate | None:
        """Total lost over total wagered, if anything was."""
        wagered = self.total_wagered
        if not wagered:
            return None
        edge = self.total_lost / wagered
        residuals = (self.plan.bank - self.final_balances) - edge * self.wagered.astype(float)
        margin = margin_of_total(self._variances, residuals) / wagered
        # No game's true edge is beyond ±100%, though a few lucky throws at the table can be.
        return Estimate(edge, min(edge, max(-1, edge - margin)), min(1, edge + margin))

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
            "mean_final_balance_low": self.mean.low,
            "mean_final_balance_high": self.mean.high,
            "percent": plan.percent,
            "stay_is_final": plan.house_rules.stay_is_final,
            "both_bust": str(plan.house_rules.both_bust),
            "odds_limit": plan.table_rules.odds_limit,
            "triple_twelve": plan.table_rules.triple_twelve,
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
        variances=crowd.variance,
        most_drift=_most_drift(method, plan),
    )


def _most_drift(method: Method, plan: Plan) -> float:
    """The edge on the largest stake in every game, or as much of that as a balance has room for."""
    # A method from outside this package need not know its largest stake.
    stake: int = getattr(method, "largest_stake", plan.largest_wager)
    drift = abs(float(method.edge)) * stake * plan.games
    if plan.goal:
        return min(drift, plan.goal)
    return min(drift, plan.bank) if method.edge > 0 else drift


def running_wins(games: int, seed: int) -> Numbers:
    """Play craps, and give the number of wins so far after each game."""
    return np.cumsum(craps_dealer().scores(games, seeded(seed)) > 0)


def _percentiles(crowd: Crowd) -> list[int]:
    in_order = np.sort(crowd.balance)
    return [int(in_order[len(in_order) * percent // 100]) for percent in PERCENTILES]


def _total(amounts: Numbers) -> int:
    """Add in two halves, since the total for millions of players can overflow 64 bits."""
    return (int((amounts >> 32).sum()) << 32) + int((amounts & 0xFFFFFFFF).sum())
