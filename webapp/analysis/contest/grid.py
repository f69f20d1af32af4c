"""The grid on which an entry is painted: ten bands of your total by ten of the house's.

It has the same bands both ways and under all house rules, so its shape gives nothing away. They
are fine enough for best play under each set of rules, which a test checks.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property

from webapp.analysis.contest.entry import BITS, ContestEntry
from webapp.analysis.strategy_grid import Span, verdicts
from webapp.engine.game import Action
from webapp.engine.vingt_et_un import HOUSE_STAYS_FROM, ONE_DIE_FROM, TARGET, HouseRules

BANDS = (
    Span(0, TARGET // 2),
    Span(TARGET // 2 + 1, ONE_DIE_FROM - 1),
    *(Span(total, total) for total in range(ONE_DIE_FROM, TARGET + 1)),
)


@dataclass(frozen=True, eq=False)  # there is one of each, in SQUARES
class Square:
    you: Span
    house: Span

    @property
    def name(self) -> str:
        return f"{self.you.low}-{self.house.low}"

    @cached_property
    def bits(self) -> int:
        return sum(bit for at, bit in BITS.items() if at[0] in self.you and at[1] in self.house)


ROWS = {you: [Square(you, house) for house in BANDS] for you in BANDS}
SQUARES = [square for row in ROWS.values() for square in row]


def painted(rolling: Collection[Square], rules: HouseRules) -> ContestEntry:
    """The entry that rolls on these squares, and stays on the rest."""
    return ContestEntry(rules, sum(square.bits for square in set(rolling)))


def rolling_squares(entry: ContestEntry) -> list[Square]:
    """Return the squares on which the entry mostly rolls. A pasted code may do both in one."""
    return [
        each
        for each in SQUARES
        if 2 * (entry.rolls & each.bits).bit_count() > each.bits.bit_count()
    ]


def fits_the_grid(entry: ContestEntry) -> bool:
    return painted(rolling_squares(entry), entry.rules) == entry


@cache
def best_moves(rules: HouseRules) -> dict[Square, Action | None]:
    """The better move on each square, or None where it makes no difference."""
    best: dict[Square, Action | None] = dict.fromkeys(SQUARES)
    for position, verdict in verdicts(rules).items():
        if verdict != "either":
            best[next(each for each in SQUARES if each.bits & BITS[position])] = Action(verdict)
    return best


@cache
def best_entry(rules: HouseRules) -> ContestEntry:
    return painted([each for each, move in best_moves(rules).items() if move == Action.ROLL], rules)


@cache
def _bits_that_matter(rules: HouseRules) -> dict[Square, int]:
    mattering = sum(BITS[at] for at, verdict in verdicts(rules).items() if verdict != "either")
    return {square: square.bits & mattering for square in SQUARES}


def mistakes(entry: ContestEntry) -> list[Square]:
    """The squares in which the entry makes a move that is worse than the other."""
    differences = entry.rolls ^ best_entry(entry.rules).rolls
    return [each for each, bits in _bits_that_matter(entry.rules).items() if differences & bits]


@cache
def kinds_of_mistake(rules: HouseRules) -> dict[Square, str]:
    """A name for the worse move on each square that has one."""
    return {
        square: f"{'Staying' if best == Action.ROLL else 'Rolling'} {_situation(square)}"
        for square, best in best_moves(rules).items()
        if best
    }


def _situation(square: Square) -> str:
    you, house = square.you.low, square.house.low
    if house < HOUSE_STAYS_FROM:
        return "before the house has stopped"
    standing = "behind" if you < house else "level with" if you == house else "ahead of"
    return f"when {standing} a house that has stopped"
