"""A question that deals each student one point of craps, and asks the chance of winning by it."""

import re
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from random import Random

from webapp import typed
from webapp.analysis import craps_odds
from webapp.lessons import numbers
from webapp.lessons.questions import Question, Sent

BRANCHES = {branch.game.point: branch for branch in craps_odds.tree() if branch.game.point}
POINTS = sorted(BRANCHES)
PIECES = {point: branch.chance * branch.then_win for point, branch in BRANCHES.items()}
CLOSE_ENOUGH = Fraction(6, 10_000)  # so that 4.4% and 0.063 stand for 2/45 and 25/396
MAX_FACTORS = 2

_TIMES = re.compile("[x*\N{MULTIPLICATION SIGN}]|times", re.IGNORECASE)
_STORED = re.compile(r"point (\d+): (.*)", re.DOTALL)


def point_for(seat_number: int) -> int:
    """Deal the points round the class, so that neighbours on its list have different ones."""
    return POINTS[(seat_number - 1) % len(POINTS)]


def _parts(text: str) -> tuple[int, str]:
    parts = _STORED.fullmatch(text)
    return (int(parts[1]), parts[2]) if parts else (0, "")


def piece_in(answer: str) -> tuple[int, Fraction]:
    """Return an answer's point and its chance. One that is close enough counts as exact.

    >>> piece_in("point 5: 11/250"), piece_in("point 5: 2/5")
    ((5, Fraction(2, 45)), (5, Fraction(2, 5)))
    """
    point, chance = _parts(answer)
    is_right = abs(Fraction(chance) - PIECES[point]) <= CLOSE_ENOUGH
    return point, PIECES[point] if is_right else Fraction(chance)


def _chance(text: str) -> Fraction:
    text = text.strip(" ()")
    if "%" in text:
        return numbers.read_percentage(text) / 100
    return numbers.read_number(text, 0, 1)


@dataclass(frozen=True, kw_only=True)
class PieceQuestion(Question):
    """Its answer is as "point 5: 2/45". It is never marked, since the points differ."""

    widget = "point_piece"

    def text_of(self, sent: Sent) -> str:
        return f"point {point_for(sent.seat_number)}: {sent.field('answer')}"

    def box(self, text: str) -> str:
        return _parts(text)[1]

    def read(self, text: str) -> str:
        point, working = _parts(text)
        factors = _TIMES.split(working.rpartition("=")[2])
        if len(factors) > MAX_FACTORS:
            raise typed.Unreadable("Type one chance, or two with an x between them.")
        chance = Fraction(prod(map(_chance, factors))).limit_denominator(10**6)
        return f"point {point}: {chance}"

    def columns(self, answer: str) -> dict[str, object]:
        point, chance = _parts(answer)
        return {"point": point, "chance": round(float(Fraction(chance)), 4)}

    def rehearsed(self, sent: Sent, random: Random) -> str:
        point = point_for(sent.seat_number)
        first, then = BRANCHES[point].chance, BRANCHES[point].then_win
        working = random.choices([f"{first} x {then}", f"{first} x {first}", then], [6, 1, 1])[0]
        return f"point {point}: {working}"
