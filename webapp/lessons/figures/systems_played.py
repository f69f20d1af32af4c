"""Telling from a student's wagers which betting system they really played."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from webapp.analysis.lab.trials import EVENING, SYSTEMS, next_wager
from webapp.play.tasks import SettledWager

_next_wager = lru_cache(maxsize=4096)(next_wager)  # a projector asks for a whole class's, often


def follows(system: str, wagers: Sequence[SettledWager]) -> bool:
    """Whether the system called for every one of these wagers, which come in no order.

    Each game calls for one wager. Whoever cannot cover it may put in all they have instead.

    >>> lost_10 = SettledWager(10, won=False, all_in=False)
    >>> follows("flat", [lost_10, lost_10]), follows("martingale", [lost_10, lost_10])
    (True, False)
    """
    called_for = Counter(_next_wager(system, each.amount, each.won) for each in wagers)
    called_for[EVENING.wager] += 1 + sum(each.all_in and not each.won for each in wagers)
    for wager in sorted(wagers, key=lambda each: each.all_in):
        fitting = [
            amount
            for amount, times in called_for.items()
            if times and (amount == wager.amount or (wager.all_in and amount > wager.amount))
        ]
        if not fitting:
            return False
        called_for[min(fitting)] -= 1
    return True


@lru_cache(maxsize=4096)
def system_played(chosen: str, wagers: tuple[SettledWager, ...]) -> str | None:
    """Return the chosen system if the wagers fit it, or else another that they fit, or None."""
    return next((system for system in (chosen, *SYSTEMS) if follows(system, wagers)), None)
