"""Running totals, for a seat or a whole class. Their names are part of the stored format."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from webapp.engine.dice import TOTALS, Throw
from webapp.engine.game import Result
from webapp.engine.vingt_et_un import HouseRules, VingtEtUn

CRAPS = "craps"
VINGT_ET_UN = "vingt-et-un"
TABLE = "table"
GAME_TITLES = {CRAPS: "Craps", VINGT_ET_UN: "Vingt-et-un", TABLE: "Casino table"}

CRAPS_WAGERED = "craps.wagered"
CRAPS_GAINED = "craps.gained"
TABLE_THROWS = "table.throws"
TABLE_GAINED = "table.gained"
DECISIONS = "decisions"  # in Vingt-et-un, made without the coach
MISTAKES = "mistakes"  # among those


def result_name(game: str, result: str) -> str:
    return f"{game}.{result}"


@dataclass(frozen=True)
class Stumble:
    """A position, and how often a class has gone wrong in it."""

    game: VingtEtUn
    wrong: int
    met: int


class Totals(dict[str, int]):
    """Whole numbers by name. A name that is missing counts as 0."""

    def __missing__(self, name: str) -> int:
        return 0

    def plus(self, other: "Totals") -> "Totals":
        return Totals(self, **{name: self[name] + more for name, more in other.items()})

    def count_result(self, game: str, result: Result) -> None:
        self[result_name(game, result)] += 1

    def results(self, game: str, result: str) -> int:
        return self[result_name(game, result)]

    def games(self, game: str) -> int:
        return sum(self.results(game, result) for result in Result)

    def count_dice(self, throws: Iterable[Throw]) -> None:
        for throw in throws:
            if len(throw) == 2:
                self[f"dice.{sum(throw)}"] += 1

    @property
    def dice(self) -> dict[int, int]:
        return {total: self[f"dice.{total}"] for total in TOTALS}

    def count_position(self, game: VingtEtUn, wrong: bool) -> None:
        rules = game.rules
        position = f"{int(rules.stay_is_final)}.{rules.both_bust}.{game.player}.{game.house}"
        self[f"met.{position}"] += 1
        if wrong:
            self[f"wrong.{position}"] += 1

    def stumbles(self) -> Iterator[Stumble]:
        for name, wrong in self.items():
            kind, _, position = name.partition(".")
            if kind == "wrong":
                final, both_bust, player, house = position.split(".")
                game = VingtEtUn(
                    HouseRules(final == "1", Result(both_bust)), int(player), int(house)
                )
                yield Stumble(game, wrong, self[f"met.{position}"])
