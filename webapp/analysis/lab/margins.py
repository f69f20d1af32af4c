"""The 95% margins of a run's edge and mean.

The textbook margin comes from the spread among the players. That fails for a system such as the
martingale, whose ruin is so rare that a run may have none: every player then wins a little, and the
spread looks tiny. The risk still shows in the wagers, because some of them were huge. So each
player carries the variance of all the wagers that they made, however those turned out.
"""

import math

import numpy as np

from webapp.analysis.lab.crowd import Reals
from webapp.analysis.statistics import Z_95

# The "rule of three": a fate that none of n players met can still have a chance of up to 3/n.
UNSEEN_PLAYERS = 3


def margin_of_total(variances: Reals, residuals: Reals) -> float:
    """The 95% margin of a sum over players, given how far each is from the run's own average."""
    from_wagers = float(variances.sum())
    from_spread = float(np.square(residuals).sum())
    # The bell curve needs many small parts. Widen it as far as one player outweighs the others.
    largest_part = float(variances.max()) / from_wagers if from_wagers else 1 / len(residuals)
    return (Z_95 + largest_part) * math.sqrt(max(from_wagers, from_spread))


def margin_of_mean(variances: Reals, balances: Reals, most_drift: float) -> float:
    """The 95% margin of the mean balance.

    A rare player plays on long after the others have stopped, and so pays far more of the edge.
    The run may have no such player, so leave room for a few, who each move by `most_drift`.
    """
    players = len(balances)
    luck = margin_of_total(variances, balances - balances.mean()) / players
    return luck + most_drift * min(1, UNSEEN_PLAYERS / players)
