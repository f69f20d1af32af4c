"""The spots of the casino table, with their chips and what the last throw did to them."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from webapp.analysis.table_odds import price
from webapp.engine.craps import POINTS
from webapp.engine.table.bet import Bet
from webapp.engine.table.layout import layout
from webapp.engine.table.settlement import Fate, Settlement
from webapp.engine.table.table import Table
from webapp.storage.records import TableThrow
from webapp.text import listed, signed
from webapp.views.shared.wording import gain, in_points, money

# Parts of the page that open on demand, so that a beginner is not swamped.
GROUPS = {
    "Buy and Lay": ("Buy", "Lay"),
    "Hardways, Big 6 and Big 8": ("Hard", "Big"),
    "One-throw bets": ("One throw",),
    "Hop bets": ("Hop, hard", "Hop, easy"),
}
COME_BETS = {"Come": "C", "Don't Come": "DC"}  # with the mark on their chips
EXAMPLE_POINT = 6  # for the odds spots, until there is a point


@dataclass(frozen=True)
class SpotMark:
    """What a throw did on a spot."""

    kind: str  # "won", "lost" or "plain"
    text: str


@dataclass(frozen=True)
class MovedComeBet:
    """A Come or Don't Come bet on a number: its chip, or what the last throw made of it."""

    name: str
    letters: str
    stake: int
    mark: SpotMark | None
    arrived_from: str | None  # the id of the spot that it left in the last throw


@dataclass(frozen=True)
class Spot:
    bet: Bet
    id: str
    stake: int
    closed: str | None
    is_off: bool
    edge: Fraction
    detail: str
    mark: SpotMark | None

    @property
    def payout(self) -> str:
        return listed([f"{each.numerator}:{each.denominator}" for each in self.bet.prizes], "or")


@dataclass(frozen=True)
class SpotGroup:
    title: str
    spots: list[Spot]
    stake: int
    mark: SpotMark | None


class TableBoard:
    """The table's spots as the page draws them. `thrown` is the throw on show, if there is one."""

    def __init__(self, table: Table, thrown: TableThrow | None) -> None:
        self.table = table
        self._lost_overall = bool(thrown and thrown.net < 0)
        self._settled_at: dict[str, list[Settlement]] = defaultdict(list)
        for each in thrown.settlements if thrown else ():
            self._settled_at[self._spot_id(each.bet)].append(each)

    def spot(self, name: str) -> Spot:
        table, bet = self.table, self.table.bet(name)
        standing = as_it_stands(table, name)
        stake = table.stake(standing)
        is_come_odds = self._is_come_bet(bet) and bet.backs
        spot_id = _id(name) if is_come_odds else self._spot_id(bet)
        return Spot(
            bet=bet,
            id=spot_id,
            stake=stake,
            closed="Riding on the point." if standing != name else table.why_closed(name),
            is_off=bool(stake and bet.off_on_come_out and not table.point),
            edge=price(name, table.rules).edge,
            detail=self._detail(bet),
            mark=self._mark(self._settled_at[spot_id]),
        )

    def numbers(self) -> list[Spot]:
        return [self.spot(f"Place {number}") for number in POINTS]

    def odds_behind(self, line: str) -> Spot:
        return self.spot(f"{line} odds on {self.table.point or EXAMPLE_POINT}")

    def come_odds(self) -> list[Spot]:
        bets = layout(self.table.rules).values()
        behind_come = [bet.name for bet in bets if bet.backs and self._is_come_bet(bet)]
        return [self.spot(name) for name in behind_come if not self.table.why_closed(name)]

    def groups(self) -> list[SpotGroup]:
        groups = []
        for title, kinds in GROUPS.items():
            spots = [
                self.spot(b.name) for b in layout(self.table.rules).values() if b.kind in kinds
            ]
            settled = [each for spot in spots for each in self._settled_at[spot.id]]
            groups.append(SpotGroup(title, spots, sum(s.stake for s in spots), self._mark(settled)))
        return groups

    def _line(self, bet: Bet) -> str | None:
        """The line bet that this one began as, or stands behind."""
        return self.table.bet(bet.backs).moved_from if bet.backs else bet.moved_from

    def _is_come_bet(self, bet: Bet) -> bool:
        return self._line(bet) in COME_BETS

    def _spot_id(self, bet: Bet) -> str:
        """Where on the felt this bet is settled."""
        if self._is_come_bet(bet):
            return _id(bet.backs or bet.name)
        return _id(f"{self._line(bet)} odds" if bet.backs else bet.moved_from or bet.name)

    def _detail(self, bet: Bet) -> str:
        if bet.backs and not self.table.why_closed(bet.name):
            return f"room for {money(self.table.odds_room(bet.name))}"
        if bet.commission:
            return f"fee {money(bet.fee(bet.multiple))} per {money(bet.multiple)}"
        if bet.name == "Field":
            winners = {sum(throw) for throw, prize in bet.pays.items() if prize > 0}
            return " · ".join(map(str, sorted(winners)))
        return ""

    def _mark(self, settlements: list[Settlement]) -> SpotMark | None:
        fates, net = {each.fate for each in settlements}, sum(each.net for each in settlements)
        if net:
            # A win within a throw that lost money overall is reported, but not celebrated.
            kind = "lost" if net < 0 else "plain" if self._lost_overall else "won"
            # A spot has no room for the word "points".
            return SpotMark(kind, signed(net, 0).replace(",", "") if in_points() else gain(net))
        if fates & {Fate.WON, Fate.LOST}:
            return SpotMark("plain", "even")
        return SpotMark("plain", "push") if Fate.PUSHED in fates else None

    def come_bets(self, number: int) -> list[MovedComeBet]:
        found = []
        for line, letters in COME_BETS.items():
            name = f"{line} on {number}"
            stake, mark = self.table.stake(name), self._mark(self._settled_at[_id(name)])
            is_new = any(each.stays_as == name for each in self._settled_at[_id(line)])
            if stake or mark:
                found.append(
                    MovedComeBet(name, letters, stake, mark, _id(line) if is_new else None)
                )
        return found


def as_it_stands(table: Table, name: str) -> str:
    """Name the bet that the chips on this spot now are. A line bet's stay there on a point."""
    bet = table.bet(name)
    on_point = bet.moves_to.get(table.point or 0, "") if bet.only_on_come_out else ""
    return on_point if table.stake(on_point) else name


def _id(name: str) -> str:
    return "spot-" + name.replace(" ", "-").replace("'", "")
