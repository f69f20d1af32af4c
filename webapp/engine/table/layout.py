"""Every bet on the table, with what it pays."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement

from webapp.engine.craps import CRAPS, DICE, POINTS, SEVEN, Craps
from webapp.engine.dice import FACES, TOTALS, every_throw
from webapp.engine.game import Result
from webapp.engine.table.bet import LOSES, PUSHES, Bet, Payouts

THROWS = every_throw(DICE)
EVEN_MONEY = Fraction(1)
BARRED = 12  # Don't bets push on it and do not win, which is where the house gets its edge
COMMISSION = Fraction(5, 100)

PLACE_PAYS = {
    4: Fraction(9, 5),
    5: Fraction(7, 5),
    6: Fraction(7, 6),
    8: Fraction(7, 6),
    9: Fraction(7, 5),
    10: Fraction(9, 5),
}
HARDWAY_PAYS = {4: 7, 6: 9, 8: 9, 10: 7}
FIELD_PAYS = {2: 2, 3: 1, 4: 1, 9: 1, 10: 1, 11: 1, 12: 2}
HOP_PAYS = {"hard": 30, "easy": 15}
ONE_THROW_PAYS = {
    "Any Seven": {7: 4},
    "Any Craps": dict.fromkeys(CRAPS, 7),
    "Two": {2: 30},
    "Three": {3: 15},
    "Eleven": {11: 15},
    "Twelve": {12: 30},
}
SPLIT_BETS = {
    "Horn": ("Two", "Three", "Eleven", "Twelve"),
    "World": ("Two", "Three", "Eleven", "Twelve", "Any Seven"),
    "C and E": ("Any Craps", "Eleven"),
}
# For each point, how many times the flat bet may be taken as odds, or won by laying them.
ODDS_LIMITS = {
    "1x": dict.fromkeys(POINTS, 1),
    "2x": dict.fromkeys(POINTS, 2),
    "3-4-5x": {4: 3, 5: 4, 6: 5, 8: 5, 9: 4, 10: 3},
    "10x": dict.fromkeys(POINTS, 10),
}


@dataclass(frozen=True)
class TableRules:
    odds_limit: str = "3-4-5x"
    triple_twelve: bool = False  # in the Field

    def __post_init__(self) -> None:
        if self.odds_limit not in ODDS_LIMITS:
            raise ValueError(f"odds_limit must be one of {', '.join(ODDS_LIMITS)}.")


@cache
def layout(rules: TableRules = TableRules()) -> Mapping[str, Bet]:
    """
    >>> layout()["Place 6"].multiple
    6
    """
    bets = [
        *_line_bets("Pass", come=False, dont=False),
        *_line_bets("Don't Pass", come=False, dont=True),
        *_line_bets("Come", come=True, dont=False),
        *_line_bets("Don't Come", come=True, dont=True),
        *_number_bets(),
        *_one_throw_bets(rules),
    ]
    return {bet.name: bet for bet in bets}


def true_odds(number: int) -> Fraction:
    """The fair payout for throwing this number before a 7.

    >>> true_odds(5)
    Fraction(3, 2)
    """
    totals = [sum(throw) for throw in THROWS]
    return Fraction(totals.count(SEVEN), totals.count(number))


def _by_total(gains: Mapping[int, Fraction | int]) -> Payouts:
    return {throw: Fraction(gains[sum(throw)]) for throw in THROWS if sum(throw) in gains}


def _race(winner: int, loser: int, prize: Fraction) -> Payouts:
    """A bet that one total comes before another."""
    return _by_total({winner: prize, loser: LOSES})


def _one_throw(prizes: Mapping[int, int]) -> Payouts:
    """A bet that loses on every total but the ones listed."""
    return _by_total({total: prizes.get(total, LOSES) for total in TOTALS})


def _on_game(game: Craps, dont: bool, prize: Fraction = EVEN_MONEY) -> Payouts:
    """A bet on the classic game from this position, or against it."""
    wanted = Result.LOSS if dont else Result.WIN
    gains = {}
    for total in TOTALS:
        if outcome := game.after_total(total).outcome:
            gains[total] = prize if outcome.result == wanted else LOSES
    if dont and BARRED in gains:
        gains[BARRED] = PUSHES
    return _by_total(gains)


def _line_bets(name: str, come: bool, dont: bool) -> Iterator[Bet]:
    """A line bet, what it becomes on each point, and the odds behind it there."""
    on_point = {point: f"{name} on {point}" for point in POINTS}
    yield Bet(
        name,
        name,
        _on_game(Craps(), dont),
        moves_to=on_point,
        only_on_come_out=not come,
        only_with_point=come,
    )
    for point, flat in on_point.items():
        game = Craps(point)
        yield Bet(flat, name, _on_game(game, dont), point, moved_from=name, locked=not dont)
        fair_prize = 1 / true_odds(point) if dont else true_odds(point)
        yield Bet(
            f"{name} odds on {point}",
            "Odds laid" if dont else "Odds taken",
            _on_game(game, dont, fair_prize),
            point,
            backs=flat,
            off_on_come_out=not dont,
        )


def _number_bets() -> Iterator[Bet]:
    for number, prize in PLACE_PAYS.items():
        pays = _race(number, SEVEN, prize)
        yield Bet(f"Place {number}", "Place", pays, number, off_on_come_out=True, stays_up=True)
    for number in POINTS:
        pays = _race(number, SEVEN, true_odds(number))
        yield Bet(f"Buy {number}", "Buy", pays, number, COMMISSION, off_on_come_out=True)
    for number in POINTS:
        prize = 1 / true_odds(number)
        yield Bet(f"Lay {number}", "Lay", _race(SEVEN, number, prize), number, COMMISSION * prize)
    for number, hard_prize in HARDWAY_PAYS.items():
        double = (number // 2, number // 2)
        pays = {**_by_total({number: LOSES, SEVEN: LOSES}), double: Fraction(hard_prize)}
        yield Bet(f"Hard {number}", "Hard", pays, number)
    for number in (6, 8):
        yield Bet(f"Big {number}", "Big", _race(number, SEVEN, EVEN_MONEY), number)


def _one_throw_bets(rules: TableRules) -> Iterator[Bet]:
    field = {**FIELD_PAYS, 12: 3} if rules.triple_twelve else FIELD_PAYS
    yield Bet("Field", "Field", _one_throw(field))

    simple = {name: _one_throw(prizes) for name, prizes in ONE_THROW_PAYS.items()}
    for name, pays in simple.items():
        yield Bet(name, "One throw", pays)
    for name, parts in SPLIT_BETS.items():
        gains = {throw: sum(simple[part][throw] for part in parts) for throw in THROWS}
        pays = {throw: Fraction(gain, len(parts)) for throw, gain in gains.items()}
        yield Bet(name, "One throw", pays, parts=len(parts))

    for low, high in combinations_with_replacement(FACES, DICE):
        way = "hard" if low == high else "easy"
        prize = Fraction(HOP_PAYS[way])
        pays = {throw: prize if sorted(throw) == [low, high] else LOSES for throw in THROWS}
        yield Bet(f"Hop {low}-{high}", f"Hop, {way}", pays)
