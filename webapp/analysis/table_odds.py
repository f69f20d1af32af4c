"""What each bet at the casino table costs on average."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from webapp.engine.table.bet import Bet
from webapp.engine.table.layout import THROWS, TableRules, layout
from webapp.engine.table.settlement import settle
from webapp.engine.table.table import Table


@dataclass(frozen=True)
class Price:
    bet: Bet
    edge: Fraction  # the average loss for each dollar handed over, commission included
    mean_throws: Fraction  # until it is settled

    @property
    def edge_per_throw(self) -> Fraction:
        return self.edge / self.mean_throws


@cache
def price(name: str, rules: TableRules = TableRules()) -> Price:
    """For a working bet that is left until it is settled.

    >>> price("Place 6").edge
    Fraction(1, 66)
    """
    bet = layout(rules)[name]
    lost, later_throws, events = Fraction(0), Fraction(0), 0
    for throw in THROWS:
        settlement = settle(bet, bet.multiple, throw, come_out=False)
        if settlement.settled:
            lost -= Fraction(settlement.net, bet.cost(bet.multiple))
        elif settlement.stays_as and settlement.stays_as != name:
            moved = price(settlement.stays_as, rules)
            lost += moved.edge
            later_throws += moved.mean_throws
        else:
            continue  # a throw that changes nothing only makes the wait longer
        events += 1
    return Price(bet, lost / events, (len(THROWS) + later_throws) / events)


def ranking(rules: TableRules = TableRules()) -> list[Price]:
    """Every bet that a player can place, cheapest first."""
    prices = [price(name, rules) for name, bet in layout(rules).items() if not bet.moved_from]
    return sorted(prices, key=lambda each: each.edge)


def grouped_ranking(rules: TableRules = TableRules()) -> list[tuple[str, Price]]:
    """The ranking, with bets of one kind and one price sharing a line."""
    groups: dict[tuple[str, Fraction, Fraction], list[Price]] = {}
    for each in ranking(rules):
        groups.setdefault((each.bet.kind, each.edge, each.mean_throws), []).append(each)
    return [(_label([each.bet for each in group]), group[0]) for group in groups.values()]


def _label(bets: list[Bet]) -> str:
    kind = bets[0].kind
    if numbers := sorted({bet.number for bet in bets if bet.number}):
        return f"{kind} {'/'.join(map(str, numbers))}"
    return kind if kind.startswith("Hop") else ", ".join(bet.name for bet in bets)


def expected_cost(table: Table) -> Fraction:
    """The average loss on the chips now down, if each bet is left until it is settled."""
    prices = ((price(name, table.rules), stake) for name, stake in table.stakes)
    return sum((each.edge * each.bet.cost(stake) for each, stake in prices), Fraction(0))


def next_throw(table: Table) -> dict[int, tuple[int, int]]:
    """The least and most that each total would gain. Only hardways and hops make them differ."""
    gains: dict[int, list[int]] = {}
    for throw in THROWS:
        gains.setdefault(sum(throw), []).append(sum(each.net for each in table.settlements(throw)))
    return {total: (min(nets), max(nets)) for total, nets in gains.items()}
