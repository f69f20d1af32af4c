"""A cache whose entries expire."""

import time
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Generic, TypeVar

Result = TypeVar("Result")

MAX_ENTRIES = 256


class ExpiringCache(Generic[Result]):
    """A function that reuses each of its results for at most `seconds`."""

    def __init__(self, function: Callable[..., Result], seconds: float) -> None:
        self.seconds = seconds
        self._cached = lru_cache(MAX_ENTRIES)(function)
        self._emptied_at = time.monotonic()

    def __call__(self, *arguments: Hashable) -> Result:
        now = time.monotonic()
        if now - self._emptied_at >= self.seconds:
            self._cached.cache_clear()
            self._emptied_at = now
        return self._cached(*arguments)


def cached_for(seconds: float) -> Callable[[Callable[..., Result]], ExpiringCache[Result]]:
    return lambda function: ExpiringCache(function, seconds)
