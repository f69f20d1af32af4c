"""Six-sided dice, and all the ways in which they can land."""

from itertools import product

FACES = (1, 2, 3, 4, 5, 6)

# The faces on top, such as (3, 4). A turn with no dice, (), is a stay.
Throw = tuple[int, ...]


def every_throw(dice: int) -> list[Throw]:
    """List the equally likely ways in which this many dice can land.

    >>> every_throw(1)
    [(1,), (2,), (3,), (4,), (5,), (6,)]
    >>> len(every_throw(2))
    36
    """
    return list(product(FACES, repeat=dice))


TOTALS = sorted({sum(throw) for throw in every_throw(2)})
