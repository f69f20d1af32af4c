"""The slide of the few positions in Vingt-et-un that cost a class's strategies most."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from webapp.analysis.contest import grid
from webapp.analysis.contest.scoring import DEALS, exact_values
from webapp.engine.game import Action
from webapp.engine.vingt_et_un import HOUSE_STAYS_FROM, HouseRules
from webapp.lessons.figures.shapes import Figure, Slide
from webapp.lessons.figures.standings import standings
from webapp.lessons.figures.strategy import NO_ENTRIES, NOT_ENTERED
from webapp.lessons.results import ClassResults, same_for_everyone
from webapp.lessons.steps import Ask
from webapp.text import number, plural

SHOWN = 3


class Position(NamedTuple):
    you: str
    house: str
    best: Action
    reason: str
    ours: str  # how many entries get it wrong, and what that costs
    is_mine: bool


@dataclass(frozen=True)
class Positions(Figure):
    macro = "positions"

    positions: tuple[Position, ...]


@cache
def costs(rules: HouseRules) -> dict[grid.Square, float]:
    """Return what the worse move on each square takes from best play's expected score."""
    best = grid.best_entry(rules)
    rolling = set(grid.rolling_squares(best))
    squares = [square for square, move in grid.best_moves(rules).items() if move]
    top, *values = exact_values([best, *(grid.painted(rolling ^ {it}, rules) for it in squares)])
    return {it: float(DEALS * (top - value)) for it, value in zip(squares, values, strict=True)}


def _reason(square: grid.Square, best: Action, rules: HouseRules) -> str:
    you, house = square.you.low, square.house.low
    if house >= HOUSE_STAYS_FROM and you < house:
        return "The house has stopped. A stay loses for certain."
    if house >= HOUSE_STAYS_FROM and you > house:
        return "The house has stopped. A stay wins for certain."
    if house >= HOUSE_STAYS_FROM:
        if best == Action.ROLL:
            return "A stay only ties. A roll wins more often than it busts."
        return "A stay ties. A roll busts more often than it wins."
    if best == Action.ROLL:
        return "A roll gains more than it risks."
    if rules.stay_is_final:
        return "A roll risks more than it gains."
    return "The house must still roll. Wait, and see where it stops."


@same_for_everyone
def _costliest(results: ClassResults, step: Ask) -> list[grid.Square]:
    wrong_on, cost = (
        standings(results, step).wrong_on,
        costs(results.classroom.settings.house_rules),
    )
    return sorted(wrong_on, key=lambda it: (-wrong_on[it] * cost[it], -wrong_on[it], it.name))[
        :SHOWN
    ]


def costliest(results: ClassResults, step: Ask) -> Slide:
    contest, rules = standings(results, step), results.classroom.settings.house_rules
    if not contest.entries:
        return NO_ENTRIES
    own = contest.mistakes.get(results.me or 0)
    mine = NOT_ENTERED if own is None else _my_mistakes(own, rules)
    if not (squares := _costliest(results, step)):
        return Slide("Every entry is already best play.", mine=mine)
    positions = []
    for square in squares:
        best = grid.best_moves(rules)[square] or Action.STAY
        ours = (
            f"{contest.wrong_on[square]:,} of {len(contest.entries):,} got it wrong. "
            f"Cost: {number(costs(rules)[square], 1)}"
        )
        reason, is_mine = _reason(square, best, rules), square in (own or ())
        positions.append(Position(str(square.you), str(square.house), best, reason, ours, is_mine))
    return Slide(
        "These positions cost us most." if squares[1:] else "One position cost us.",
        Positions(tuple(positions)),
        [f"A cost is what that one mistake takes from best play's score in {DEALS} games."],
        mine,
    )


def _my_mistakes(squares: list[grid.Square], rules: HouseRules) -> str:
    if not squares:
        return "Yours is best play."
    worst = max(squares, key=costs(rules).__getitem__)
    return (
        f"Yours differs from best play on {plural(len(squares), 'square')}. The costliest is "
        f"{worst.you} against {worst.house}, where you should {grid.best_moves(rules)[worst]}."
    )
