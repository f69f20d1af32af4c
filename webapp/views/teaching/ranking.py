"""The projector's ranking of Vingt-et-un decisions."""

from dataclasses import dataclass
from typing import Any

from webapp.text import number

MIN_DECISIONS = 20  # to be ranked


@dataclass(frozen=True)
class RankedSeat:
    place: int
    seat: Any
    score: str


@dataclass(frozen=True)
class DecisionRanking:
    places: list[RankedSeat]
    more_in_last_place: int  # who share it, and for whom there is no room


def rank(seats: list[Any], room: int) -> DecisionRanking:
    """Rank seats that are sorted best first. Those whose scores read the same share a place."""
    first_with: dict[str, int] = {}
    places = []
    for position, seat in enumerate(seats, start=1):
        score = number(100 * seat.cost_per_decision, 1)
        places.append(RankedSeat(first_with.setdefault(score, position), seat, score))
    left_out = sum(each.place <= room for each in places[room:])
    return DecisionRanking(places[:room], left_out)
