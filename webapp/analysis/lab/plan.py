"""What to simulate."""

from dataclasses import dataclass

from webapp.analysis.settings import MOST_MONEY, BadSetting, check_goal, check_range
from webapp.engine.bankroll import STARTING_BALANCE
from webapp.engine.table.layout import TableRules
from webapp.engine.vingt_et_un import HouseRules

MOST_GAMES = 1_000_000
MOST_PLAYERS = 5_000_000
MOST_SEED = 10**15 - 1


@dataclass(frozen=True, kw_only=True)
class Plan:
    bank: int = STARTING_BALANCE
    wager: int = 100
    goal: int | None = None  # a player stops on reaching it
    limit: int | None = None  # the largest wager that the table takes
    games: int = 200  # at the casino table, throws
    players: int = 5_000
    seed: int = 1
    percent: int = 10  # of the balance, for the fixed-fraction system
    house_rules: HouseRules = HouseRules()
    table_rules: TableRules = TableRules()

    def __post_init__(self) -> None:
        check_range("bank", self.bank, 1, MOST_MONEY)
        check_range("wager", self.wager, 1, MOST_MONEY)
        check_range("games", self.games, 1, MOST_GAMES)
        check_range("players", self.players, 1, MOST_PLAYERS)
        check_range("seed", self.seed, 0, MOST_SEED)
        check_range("percent", self.percent, 1, 100)
        if self.goal is not None:
            check_goal(self.goal, self.bank)
        if self.limit is not None:
            check_range("limit", self.limit, 1, MOST_MONEY)
            if self.limit < self.wager:
                raise BadSetting("limit", f"Table limit is below the wager of {self.wager:,}.")

    @property
    def largest_wager(self) -> int:
        """The table limit, or else one that keeps every balance within a 64-bit integer."""
        return self.limit or MOST_MONEY

    @property
    def stop_at(self) -> int:
        return self.goal or 2**62
