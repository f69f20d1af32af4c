"""Best play at a glance: a small grid, and a few sentences. Both are read off the solver."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from webapp.analysis import best_play
from webapp.analysis.chance import next_positions
from webapp.engine.game import Action
from webapp.engine.vingt_et_un import (
    BOTH_BUST_CHOICES,
    HOUSE_STAYS_FROM,
    HouseRules,
    VingtEtUn,
)
from webapp.text import listed

Position = tuple[int, int]  # the player's total, then the house's

EVERY_RULES = [HouseRules(final, bust) for final in (False, True) for bust in BOTH_BUST_CHOICES]
TYPICAL_COPYING = 0.75  # how often a typical player does what the house would do


@cache
def verdicts(rules: HouseRules) -> dict[Position, str]:
    """The best move, or "either", in every position that can arise."""
    games = best_play.decisions(rules)
    return {(game.player, game.house): best_play.verdict(game) for game in games}


@cache
def how_often_met() -> dict[Position, float]:
    """The chance that a typical player meets each position in a game, under the usual rules.

    It only decides which examples and questions are worth showing, so it need not be exact.
    """
    met: dict[Position, float] = defaultdict(float, {(0, 0): 1})
    like_the_house = best_play.stay_at(HOUSE_STAYS_FROM)
    # Totals only rise, so by this order every way into a position is counted before its turn.
    for game in best_play.decisions(HouseRules()):
        for action in Action:
            chosen = TYPICAL_COPYING if action == like_the_house(game) else 1 - TYPICAL_COPYING
            for later, chance in _next_choices(game.after_action(action)).items():
                met[later] += met[game.player, game.house] * chosen * chance
    return dict(met)


@cache
def _next_choices(game: VingtEtUn) -> dict[Position, float]:
    if game.over:
        return {}
    if game.player_has_choice:
        return {(game.player, game.house): 1}
    if game.actions:
        return _next_choices(game.after_action(game.actions[0]))
    found: dict[Position, float] = defaultdict(float)
    for landed, chance in next_positions(game).items():
        for position, onward in _next_choices(landed).items():
            found[position] += float(chance) * onward
    return found


@dataclass(frozen=True)
class Span:
    """Neighbouring totals that share a row or a column."""

    low: int
    high: int

    def __contains__(self, total: int) -> bool:
        return self.low <= total <= self.high

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


@dataclass(frozen=True)
class Cell:
    you: Span
    house: Span
    verdict: str
    positions: frozenset[Position]
    example: Position  # the one that is met most often


@dataclass(frozen=True)
class Grid:
    columns: list[Span]  # the house's totals
    rows: dict[Span, list[Cell]]  # by the player's

    @property
    def cells(self) -> list[Cell]:
        return [cell for row in self.rows.values() for cell in row]


@cache
def grid(rules: HouseRules) -> Grid:
    best = verdicts(rules)
    rows = _merged(best)
    columns = _merged(
        {(house, _span_of(you, rows).low): verdict for (you, house), verdict in best.items()}
    )

    def cell(you: Span, house: Span) -> Cell:
        positions = [each for each in best if each[0] in you and each[1] in house]
        example = max(positions, key=how_often_met().__getitem__)
        return Cell(you, house, best[example], frozenset(positions), example)

    return Grid(columns, {you: [cell(you, house) for house in columns] for you in rows})


def _span_of(total: int, spans: list[Span]) -> Span:
    return next(span for span in spans if total in span)


def _merged(table: Mapping[tuple[int, int], str]) -> list[Span]:
    """Join neighbouring rows that agree wherever both have an entry."""
    spans: list[Span] = []
    joined: dict[int, str] = {}
    for total in sorted({row for row, _ in table}):
        entries = {column: verdict for (row, column), verdict in table.items() if row == total}
        if spans and all(joined.get(at, verdict) == verdict for at, verdict in entries.items()):
            spans[-1], joined = Span(spans[-1].low, total), joined | entries
        else:
            spans, joined = [*spans, Span(total, total)], entries
    return spans


@cache
def in_sentences(rules: HouseRules) -> list[str]:
    """Describe best play in three short paragraphs.

    >>> in_sentences(HouseRules())[0]
    'While the house is below 17, stay and watch. On 0 to 9, 14 or 15, a roll is just as good.'
    """
    best = verdicts(rules)
    rolling = {at: verdict for at, verdict in best.items() if at[1] < HOUSE_STAYS_FROM}
    stopped = {at: verdict for at, verdict in best.items() if at not in rolling}
    (behind,) = {verdict for (you, house), verdict in stopped.items() if you < house}
    (ahead,) = {verdict for (you, house), verdict in stopped.items() if you > house}
    level = _totals_by_verdict({at: each for at, each in stopped.items() if at[0] == at[1]})
    return [
        _while_the_house_rolls(rolling),
        f"Once the house has {HOUSE_STAYS_FROM} or more, "
        f"{behind} if you are behind and {ahead} if you are ahead.",
        _when_level(level),
    ]


def _while_the_house_rolls(best: Mapping[Position, str]) -> str:
    totals = _totals_by_verdict(best)
    opening = f"While the house is below {HOUSE_STAYS_FROM},"
    if not totals["roll"]:
        return (
            f"{opening} stay and watch. On {_as_ranges(totals['either'])}, a roll is just as good."
        )
    depends = totals["roll"] & totals["stay"]
    sentences = [
        f"{opening} roll on {_as_ranges(totals['roll'] - depends)} "
        f"and stay on {_as_ranges(totals['stay'] - depends)}."
    ]
    for total in sorted(depends):
        houses = [house for (you, house), each in best.items() if (you, each) == (total, "roll")]
        sentences.append(f"On {total}, roll only if the house has {_as_ranges(houses)}.")
    return " ".join(sentences)


def _when_level(totals: Mapping[str, set[int]]) -> str:
    return (
        f"If you are level with it then, roll on {_as_ranges(totals['roll'])} "
        f"and stay on {_as_ranges(totals['stay'])}. On {_as_ranges(totals['either'])}, do either."
    )


def _totals_by_verdict(best: Mapping[Position, str]) -> dict[str, set[int]]:
    totals = defaultdict(set)
    for (you, _), verdict in best.items():
        totals[verdict].add(you)
    return totals


def _as_ranges(totals: Collection[int]) -> str:
    """Write totals as "0 to 9, 14 or 15". One that cannot arise, such as 1, breaks no run."""
    possible = sorted({you for you, _ in how_often_met()})
    parts: list[str] = []
    for is_listed, neighbours in groupby(possible, key=lambda total: total in totals):
        run = list(neighbours)
        if is_listed:
            parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run)
    return listed(parts, "or")
