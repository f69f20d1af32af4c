"""Comparing four betting systems on one plan: the next wager for a student, or a simulation.

A trial has a fixed seed and keeps only its summary, so each process runs it at most once.
"""

import math
import threading
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from webapp.analysis import craps_odds
from webapp.analysis.lab import systems
from webapp.analysis.lab.crowd import Numbers
from webapp.analysis.lab.plan import Plan
from webapp.analysis.lab.simulate import simulate
from webapp.analysis.lab.strategies import find
from webapp.analysis.statistics import Estimate

# One short evening of play. It needs so many players because the edge is small beside the luck.
EVENING = Plan(wager=10, games=20, players=100_000)
LONGER = replace(EVENING, players=2_000)

_RUNGS_BY_HAND = 200
_RULES = {
    "flat": systems.flat,
    "martingale": systems.martingale,
    "paroli": systems.paroli,
    "dalembert": systems.dalembert,
}
SYSTEMS = {system.name: system for system in find("craps", list(_RULES))}

_trial_lock = threading.Lock()


def next_wager(system: str, last_wager: int, won: bool) -> int:
    """What the system says after a game. After a wager that it never makes, it starts afresh.

    >>> next_wager("martingale", 20, won=False), next_wager("martingale", 20, won=True)
    (40, 10)
    >>> next_wager("paroli", 20, won=True), next_wager("paroli", 40, won=True)
    (40, 10)
    """
    rule, balance = _by_hand(system), np.array([EVENING.bank])

    def wager_on(rung: Numbers) -> int:
        return int(np.max(rule.wanted(balance, rung)))

    # Each of these systems remembers only its rung on a ladder of wagers, so the wager tells it.
    rung = np.array([0])
    while wager_on(rung) < min(last_wager, rule.largest or 0):
        rung += 1
    if wager_on(rung) != last_wager:
        return EVENING.wager
    return wager_on(rule.remember(rung, np.array([1 if won else -1])))


@cache
def _by_hand(system: str) -> systems.System:
    return _RULES[system](replace(EVENING, games=_RUNGS_BY_HAND))


@dataclass(frozen=True)
class Trial:
    """The summary of one system's simulation."""

    plan: Plan
    gains: Mapping[int, int]  # how many players ended with each gain, or loss
    wagered: int  # by all of them
    edge: Estimate

    @property
    def ahead(self) -> int:
        return sum(players for gain, players in self.gains.items() if gain > 0)

    @property
    def broke(self) -> int:
        return self.gains.get(-self.plan.bank, 0)

    @property
    def won(self) -> int:
        """The total won by the players who are ahead."""
        return sum(gain * players for gain, players in self.gains.items() if gain > 0)

    @property
    def lost(self) -> int:
        """The total lost by the players who are behind."""
        return -sum(gain * players for gain, players in self.gains.items() if gain < 0)


def trial(system: str, games: int = EVENING.games) -> Trial:
    """Simulate a system for this many games, or return the cached result."""
    with _trial_lock:  # a whole class asks at once, and only the first should do the work
        return _trial(system, games)


@cache
def _trial(system: str, games: int) -> Trial:
    plan = EVENING if games == EVENING.games else replace(LONGER, games=games)
    run = simulate(SYSTEMS[system], plan, forecast=False)
    assert run.edge, "every player wagers at least once"
    gains = Counter((run.final_balances - plan.bank).tolist())
    return Trial(plan, gains, run.total_wagered, run.edge)


@cache
def chance_house_is_ahead(games: int) -> float:
    """After equal wagers: the chance that the players have won fewer than half of the games."""
    win = float(craps_odds.chances().win)

    def chance_of(wins: int) -> float:
        # The binomial formula, in logarithms, since its parts are too large for a float.
        ways = math.lgamma(games + 1) - math.lgamma(wins + 1) - math.lgamma(games - wins + 1)
        return math.exp(ways + wins * math.log(win) + (games - wins) * math.log(1 - win))

    return sum(map(chance_of, range((games + 1) // 2)))
