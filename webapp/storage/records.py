"""Games as they are stored: how each began and the dice since. The engine replays the rest."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from webapp.engine.craps import Craps
from webapp.engine.dice import Throw
from webapp.engine.game import Result, replay
from webapp.engine.table.layout import TableRules
from webapp.engine.table.settlement import Settlement
from webapp.engine.table.table import Stakes, Table
from webapp.engine.vingt_et_un import HouseRules, VingtEtUn

Json = dict[str, Any]


@dataclass(frozen=True)
class CrapsRecord:
    number: int  # among all the games that this seat has begun
    wager: int
    turns: tuple[Throw, ...] = ()
    balance_after: int | None = None

    @cached_property
    def positions(self) -> list[Craps]:
        return replay(Craps(), self.turns)

    @property
    def game(self) -> Craps:
        return self.positions[-1]

    def to_json(self) -> Json:
        return {
            "number": self.number,
            "wager": self.wager,
            "turns": list(map(list, self.turns)),
            "balance_after": self.balance_after,
        }

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(
            data["number"], data["wager"], tuple(map(tuple, data["turns"])), data["balance_after"]
        )


@dataclass(frozen=True)
class VingtEtUnRecord:
    number: int
    rules: HouseRules
    turns: tuple[Throw, ...] = ()
    coached: tuple[int, ...] = ()  # the turns, counted from 0, on which the coach had been seen

    @cached_property
    def positions(self) -> list[VingtEtUn]:
        return replay(VingtEtUn(self.rules), self.turns)

    @property
    def game(self) -> VingtEtUn:
        return self.positions[-1]

    def to_json(self) -> Json:
        return {
            "number": self.number,
            "stay_is_final": self.rules.stay_is_final,
            "both_bust": self.rules.both_bust,
            "turns": list(map(list, self.turns)),
            "coached": list(self.coached),
        }

    @classmethod
    def from_json(cls, data: Json) -> Self:
        rules = HouseRules(data["stay_is_final"], Result(data["both_bust"]))
        return cls(data["number"], rules, tuple(map(tuple, data["turns"])), tuple(data["coached"]))


@dataclass(frozen=True)
class TableThrow:
    """A throw at the casino table, with the chips that were down for it."""

    before: Table
    throw: Throw

    @cached_property
    def settlements(self) -> list[Settlement]:
        return self.before.settlements(self.throw)

    @property
    def net(self) -> int:
        return sum(each.net for each in self.settlements)

    def to_json(self) -> Json:
        return {"before": table_to_json(self.before), "throw": list(self.throw)}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(table_from_json(data["before"]), tuple(data["throw"]))


def table_to_json(table: Table) -> Json:
    return {
        "odds_limit": table.rules.odds_limit,
        "triple_twelve": table.rules.triple_twelve,
        "point": table.point,
        "stakes": dict(table.stakes),
    }


def table_from_json(data: Json) -> Table:
    stakes: Stakes = tuple(sorted(data["stakes"].items()))
    return Table(TableRules(data["odds_limit"], data["triple_twelve"]), data["point"], stakes)
