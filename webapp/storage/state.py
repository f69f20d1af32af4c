"""All that a seat remembers between moves. It stays small however long someone plays."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Self

from webapp.engine.table.table import Stakes, Table
from webapp.storage.records import (
    CrapsRecord,
    Json,
    TableThrow,
    VingtEtUnRecord,
    table_from_json,
    table_to_json,
)
from webapp.storage.totals import DECISIONS, MISTAKES, Totals


@dataclass(frozen=True)
class State:
    balance: int = 0  # includes what is at stake, so it changes only when a bet is settled
    starting_balance: int = 0
    games_begun: int = 0
    totals: Totals = field(default_factory=Totals)
    voided: int | None = None  # the stakes that a new round voided, until the player's next move

    craps: CrapsRecord | None = None

    vingt_et_un: VingtEtUnRecord | None = None
    coach: bool = False
    peeked: bool = False  # the coach was switched off after showing the present position
    expected_score: Fraction = Fraction(0)  # the starting values of the finished games
    cost_of_mistakes: Fraction = Fraction(0)  # in the finished games
    uncoached_cost: Fraction = Fraction(0)

    table: Table = field(default_factory=Table)
    last_throw: TableThrow | None = None
    last_bets: Stakes = ()

    # The fields above are format 1's. Every later game keeps its part here: see `parts.py`.
    parts: Mapping[str, Json] = field(default_factory=dict)

    @property
    def open_wager(self) -> int:
        return self.craps.wager if self.craps and not self.craps.game.outcome else 0

    @property
    def at_stake(self) -> int:
        in_parts = sum(int(part["at_stake"]) for part in self.parts.values())
        return self.open_wager + self.table.at_stake + in_parts

    @property
    def free(self) -> int:
        return self.balance - self.at_stake

    @property
    def in_vingt_et_un(self) -> bool:
        return bool(self.vingt_et_un and not self.vingt_et_un.game.over)

    @property
    def cost_per_decision(self) -> float:
        return float(self.uncoached_cost) / max(self.totals[DECISIONS], 1)

    @property
    def best_move_share(self) -> float:
        return 1 - self.totals[MISTAKES] / max(self.totals[DECISIONS], 1)

    def to_json(self) -> Json:
        return {
            "balance": self.balance,
            "starting_balance": self.starting_balance,
            "games_begun": self.games_begun,
            "totals": self.totals,
            "voided": self.voided,
            "craps": self.craps and self.craps.to_json(),
            "vingt_et_un": self.vingt_et_un and self.vingt_et_un.to_json(),
            "coach": self.coach,
            "peeked": self.peeked,
            "expected_score": self.expected_score.as_integer_ratio(),
            "cost_of_mistakes": self.cost_of_mistakes.as_integer_ratio(),
            "uncoached_cost": self.uncoached_cost.as_integer_ratio(),
            "table": table_to_json(self.table),
            "last_throw": self.last_throw and self.last_throw.to_json(),
            "last_bets": self.last_bets,
            "parts": self.parts,
        }

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(
            balance=data["balance"],
            starting_balance=data["starting_balance"],
            games_begun=data["games_begun"],
            totals=Totals(data["totals"]),
            voided=data["voided"],
            craps=data["craps"] and CrapsRecord.from_json(data["craps"]),
            vingt_et_un=data["vingt_et_un"] and VingtEtUnRecord.from_json(data["vingt_et_un"]),
            coach=data["coach"],
            peeked=data["peeked"],
            expected_score=Fraction(*data["expected_score"]),
            cost_of_mistakes=Fraction(*data["cost_of_mistakes"]),
            uncoached_cost=Fraction(*data["uncoached_cost"]),
            table=table_from_json(data["table"]),
            last_throw=data["last_throw"] and TableThrow.from_json(data["last_throw"]),
            last_bets=tuple(map(tuple, data["last_bets"])),
            parts=data.get("parts", {}),
        )
