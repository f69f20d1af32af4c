"""Rounding shares and intervals for display, without overstating them."""

import math

from webapp.analysis.statistics import Estimate


def share_text(share: float, places: int) -> str:
    """A percentage that is 0% only for none, and 100% only for all.

    >>> [share_text(share, 1) for share in (0, 0.0001, 0.5, 0.9999, 1)]
    ['0.0%', '<0.1%', '50.0%', '>99.9%', '100.0%']
    """
    step = 10 ** -(places + 2)
    if 0 < share < step:
        return f"<{step:.{places}%}"
    # A calculated chance of 1 can be out in its last few bits.
    if 1 - step < share < 1 - 1e-12:
        return f">{1 - step:.{places}%}"
    return f"{share:.{places}%}"


def ends(estimate: Estimate) -> tuple[float, float]:
    """The ends of its interval. In the lab, every estimate has one."""
    assert estimate.low is not None and estimate.high is not None
    return estimate.low, estimate.high


def outwards(estimate: Estimate, places: int) -> tuple[float, float]:
    """Round an interval's ends apart, so that it still holds all that it held.

    >>> outwards(Estimate(0.129, 0.126, 0.131), 2)
    (0.12, 0.14)
    """
    (low, high), scale = ends(estimate), 10**places
    return math.floor(low * scale) / scale, math.ceil(high * scale) / scale
