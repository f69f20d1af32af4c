"""How a class's entries did, on the shared deals and by exact value."""

import hmac
import threading
import time
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

from webapp.analysis.contest import grid, scoring
from webapp.analysis.contest.entry import ContestEntry
from webapp.analysis.contest.scoring import DEALS, Tally
from webapp.engine.vingt_et_un import HouseRules
from webapp.lessons.results import ClassResults, same_for_everyone
from webapp.lessons.steps import Ask
from webapp.play.seating import MAX_SEATS
from webapp.storage import keys

Score = TypeVar("Score", int, Fraction)
Thing = TypeVar("Thing")

REMEMBERED_ENTRIES = 2 * MAX_SEATS  # both entries of the largest class
VALUED_TOGETHER = 100  # more would save little time, and take more memory

# Every phone asks for a new slide at once. One works it out, and the others find it done.
_scoring_lock = threading.Lock()


@dataclass(frozen=True)
class ScoreRanking(Generic[Score]):
    scores: Mapping[int, Score]  # by seat id

    @cached_property
    def best_first(self) -> list[int]:
        return sorted(self.scores, key=self.scores.__getitem__, reverse=True)

    @cached_property
    def rounded(self) -> dict[int, float]:
        """The scores as floats, for plots and averages, where fractions are too slow."""
        return {seat: float(score) for seat, score in self.scores.items()}

    @cached_property
    def _ascending(self) -> list[Score]:
        return [self.scores[seat] for seat in reversed(self.best_first)]

    @cached_property
    def leaders(self) -> list[int]:
        return [seat for seat in self.best_first if self.scores[seat] == self._ascending[-1]]

    def top(self, count: int) -> list[tuple[int, Score]]:
        return [(seat, self.scores[seat]) for seat in self.best_first[:count]]

    def place(self, seat: int) -> int:
        """Return a seat's place, from 1. Equal scores share one.

        >>> [ScoreRanking({1: 5, 2: 9, 3: 9}).place(seat) for seat in (1, 2, 3)]
        [3, 1, 1]
        """
        return 1 + len(self.scores) - bisect_right(self._ascending, self.scores[seat])


@dataclass(frozen=True, eq=False)
class Standings:
    """How some entries rank. Each part is worked out when a slide first needs it."""

    entries: Mapping[int, ContestEntry]  # by seat id
    seed: bytes
    _worked: dict[object, dict[int, Any]] = field(default_factory=dict)

    def _once(self, name: object, work_out: Callable[[], Iterable[Thing]]) -> dict[int, Thing]:
        """Return what `work_out` gives for each entry in turn, and keep it under this name."""
        with _scoring_lock:
            if name not in self._worked:
                self._worked[name] = dict(
                    zip(self.entries, _yielding_to_other_threads(work_out()), strict=True)
                )
            return self._worked[name]

    def _for_each(self, work_out: Callable[[ContestEntry], Thing]) -> dict[int, Thing]:
        return self._once(work_out, lambda: map(work_out, self.entries.values()))

    def _expected_scores(self) -> Iterator[Fraction]:
        """Yield each entry's exact value, on the scale of the deals."""
        entries = list(self.entries.values())
        for at in range(0, len(entries), VALUED_TOGETHER):
            yield from (
                DEALS * each for each in scoring.exact_values(entries[at : at + VALUED_TOGETHER])
            )

    def _play(self, entry: ContestEntry) -> Tally:
        return _tally(entry, self.seed)

    @property
    def tallies(self) -> dict[int, Tally]:
        return self._for_each(self._play)

    @cached_property
    def on_the_deals(self) -> ScoreRanking[int]:
        return ScoreRanking({seat: tally.score for seat, tally in self.tallies.items()})

    @cached_property
    def by_value(self) -> ScoreRanking[Fraction]:
        return ScoreRanking(self._once("value", self._expected_scores))

    @cached_property
    def most_skilled_leader(self) -> int:
        """The seat with the best strategy, among those with the top score on the deals."""
        return max(self.on_the_deals.leaders, key=self.by_value.scores.__getitem__)

    @cached_property
    def mistakes(self) -> dict[int, list[grid.Square]]:
        return self._for_each(grid.mistakes)

    @cached_property
    def wrong_on(self) -> Counter[grid.Square]:
        return Counter(square for squares in self.mistakes.values() for square in squares)

    @cached_property
    def habits(self) -> Counter[str]:
        """How many entries make each kind of mistake."""
        return Counter(
            habit for habits in self._for_each(_habits).values() for habit in sorted(habits)
        )


def _yielding_to_other_threads(items: Iterable[Thing]) -> Iterator[Thing]:
    """Pass the items on, letting any move that is waiting go first each time."""
    for item in items:
        time.sleep(0)
        yield item


@lru_cache(maxsize=REMEMBERED_ENTRIES)
def _tally(entry: ContestEntry, seed: bytes) -> Tally:
    return scoring.play(entry, scoring.deals(seed))


def _habits(entry: ContestEntry) -> set[str]:
    kinds = grid.kinds_of_mistake(entry.rules)
    return {kinds[square] for square in grid.mistakes(entry)}


@same_for_everyone
def standings(results: ClassResults, step: Ask) -> Standings:
    """Rank the entries to one question, under the house rules that the class has now."""
    answers, seed = tuple(results.answers(step).items()), _seed(results, step)
    with _scoring_lock:
        return _standings(answers, results.classroom.settings.house_rules, seed)


def _seed(results: ClassResults, step: Ask) -> bytes:
    """Return the seed of a question's deals, which nobody can foresee without the site's secret."""
    secret = keys.stored_key(results.database, keys.SECRET_KEY)
    contest = f"deals {results.classroom.code} {results.run} {step.key}"
    return hmac.digest(secret.encode(), contest.encode(), "sha256")


@lru_cache(maxsize=8)
def _standings(answers: tuple[tuple[int, str], ...], rules: HouseRules, seed: bytes) -> Standings:
    return Standings({seat: _entry(code, rules) for seat, code in answers}, seed)


@lru_cache(maxsize=REMEMBERED_ENTRIES)
def _entry(code: str, rules: HouseRules) -> ContestEntry:
    return replace(ContestEntry.from_code(code), rules=rules)
