"""The checker's own random numbers. `random` is patched, and may change between Pythons."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class SeededRandom:
    """A linear congruential generator, with Knuth's constants."""

    def __init__(self, seed: int) -> None:
        self.state = seed
        self.fraction()

    def fraction(self) -> float:
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) % 2**64
        return (self.state >> 11) / 2**53

    def choice(self, options: Sequence[T]) -> T:
        return options[int(self.fraction() * len(options))]
