"""Replacing `random`, `secrets` and numpy's generators, so that the checker chooses each draw."""

import operator
import random
import sys
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import prod
from types import SimpleNamespace
from typing import Any

# Given the options and their weights, return one. Given no options, return a fraction.
Pick = Callable[[Sequence[Any], Sequence[float] | None], Any]


class RemainingOptions(tuple[Any, ...]):
    """The options that `sample` has left after its first pick."""


class FakeRandom:
    """Replaces `random.Random`. It asks `pick` for each value, and raises the same errors."""

    def __init__(self, pick: Pick) -> None:
        self.pick = pick

    def random(self) -> Any:
        return self.pick((), None)

    def uniform(self, a: float, b: float) -> Any:
        return self.random() * (b - a) + a

    def randint(self, a: int, b: int) -> Any:
        return self.randrange(a, b + 1)

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> Any:
        options = range(start) if stop is None else range(start, stop, step)
        if not options:
            raise ValueError("empty range for randrange()")
        return self.pick(options[: sys.maxsize], None)

    def _randbelow(self, n: int) -> Any:  # what `secrets` calls
        return self.randrange(n)

    def choice(self, seq: Sequence[Any]) -> Any:
        if not len(seq):
            raise IndexError("Cannot choose from an empty sequence")
        return self.pick(indexable(seq), None)

    def choices(
        self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list[Any]:
        if cum_weights is not None:
            weights = [high - low for low, high in pairwise([0, *cum_weights])]
        weights = None if weights is None else list(weights)
        return [self.pick(indexable(population), weights) for _ in range(k)]

    def sample(self, population: Any, k: int) -> list[Any]:
        left, taken = list(population), list[Any]()
        if k > len(left):
            raise ValueError("Sample larger than population or is negative")
        for _ in range(k):
            taken.append(self.pick(RemainingOptions(left) if taken else tuple(left), None))
            left.remove(taken[-1] if taken[-1] in left else left[0])
        return taken

    def shuffle(self, x: list[Any]) -> None:
        """Rotate the list to a chosen item.

        One draw then gives each place each item equally often.
        """
        if x:
            first = self.choice(x)
            cut = x.index(first) if first in x else 0
            x[:] = [first, *x[cut + 1 :], *x[:cut]]

    def patch_random(self) -> None:
        """Patch these methods into the `random` module and its classes."""
        for name in vars(FakeRandom).keys() & vars(random.Random).keys() | {"random"}:
            if not name.startswith("__"):
                method = getattr(self, name)
                for owner in (random, random.Random, random.SystemRandom):
                    setattr(owner, name, method)

    def patch_numpy(self, numpy: Any) -> None:
        """Patch the usual functions of `numpy.random`."""

        def many(one: Callable[[], Any], size: Any) -> Any:
            if size is None:
                return one()
            shape = tuple(size) if isinstance(size, tuple | list) else (operator.index(size),)
            values = [one() for _ in range(prod(shape))]
            # An array of plain numbers would forget which die was which.
            kind = None if all(type(each) in (int, float) for each in values) else object
            return numpy.array(values, dtype=kind).reshape(shape)

        def integers(
            low: int, high: Any = None, size: Any = None, dtype: Any = int, endpoint: bool = False
        ) -> Any:
            low, high = (0, low) if high is None else (low, high)
            return many(lambda: self.randrange(low, high + endpoint), size)

        def choice(a: Any, size: Any = None, replace: bool = True, p: Any = None) -> Any:
            options = range(a) if isinstance(a, int) else numpy.asarray(a).tolist()
            if size is not None and not replace:
                return numpy.array(self.sample(options, size))
            return many(lambda: self.choices(options, p)[0], size)

        ours = {
            "randint": integers,
            "integers": integers,
            "choice": choice,
            "random": lambda size=None: many(self.random, size),
            "rand": lambda *shape: many(self.random, shape or None),
            "uniform": lambda low=0, high=1, size=None: many(lambda: self.uniform(low, high), size),
        }
        numpy.random.seed(0)
        vars(numpy.random).update(ours, default_rng=lambda seed=None: SimpleNamespace(**ours))


def indexable(options: Sequence[Any]) -> Sequence[Any]:
    return options if isinstance(options, range) else [options[i] for i in range(len(options))]
