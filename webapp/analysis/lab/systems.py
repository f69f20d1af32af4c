"""Betting systems: how much to wager next."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count, islice

import numpy as np

from webapp.analysis.lab.crowd import Numbers
from webapp.analysis.lab.plan import Plan
from webapp.analysis.settings import BadSetting
from webapp.engine.bankroll import SMALLEST_WAGER

PAROLI_WINS = 3


@dataclass(frozen=True)
class System:
    # wanted(balance, memory), before the table limit and the player's means are applied
    wanted: Callable[[Numbers, Numbers], Numbers | int]
    # remember(memory, gain) gives the memory after a game
    remember: Callable[[Numbers, Numbers], Numbers] = lambda memory, gain: memory
    largest: int | None = None  # the most that it ever wants, if that is known


def flat(plan: Plan) -> System:
    return System(lambda balance, memory: plan.wager, largest=plan.wager)


def martingale(plan: Plan) -> System:
    return _ladder(plan, _doubling(), won=lambda rung: 0, lost=lambda rung: rung + 1)


def paroli(plan: Plan) -> System:
    rungs = np.array([plan.wager * times for times in islice(_doubling(), PAROLI_WINS)])
    return System(
        lambda balance, wins: rungs.take(wins),
        lambda wins, gain: (wins + 1) * ((gain > 0) & (wins < PAROLI_WINS - 1)),
        largest=int(rungs[-1]),
    )


def dalembert(plan: Plan) -> System:
    return _ladder(plan, count(1), won=lambda rung: rung - 1, lost=lambda rung: rung + 1)


def fibonacci(plan: Plan) -> System:
    return _ladder(plan, _fibonacci(), won=lambda rung: rung - 2, lost=lambda rung: rung + 1)


def fraction(plan: Plan) -> System:
    return System(lambda balance, memory: np.maximum(balance * plan.percent // 100, SMALLEST_WAGER))


def bold(plan: Plan) -> System:
    if plan.goal is None:
        raise BadSetting("goal", "Goal is missing, and bold play needs one to aim at.")
    return System(lambda balance, memory: plan.stop_at - balance)


def _doubling() -> Iterator[int]:
    return (2**rung for rung in count())


def _fibonacci() -> Iterator[int]:
    this, following = 1, 1
    while True:
        yield this
        this, following = following, this + following


def _ladder(
    plan: Plan, multiples: Iterable[int], won: Callable[[int], int], lost: Callable[[int], int]
) -> System:
    """Wagers on a ladder, whose top rung is the first to reach the table limit."""
    wagers = []
    for times in islice(multiples, plan.games):
        wagers.append(plan.wager * times)
        if wagers[-1] >= plan.largest_wager:
            break
    rungs = np.array(wagers)
    moves = np.clip([(lost(rung), won(rung)) for rung in range(len(rungs))], 0, len(rungs) - 1)
    return System(
        lambda balance, rung: rungs.take(rung),
        lambda rung, gain: moves.take(2 * rung + (gain > 0)),
        largest=wagers[-1],
    )
