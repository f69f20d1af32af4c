"""An experiment: the game, systems and plan of a run, from which its links and command are made."""

from dataclasses import dataclass, replace
from typing import Any

from webapp.analysis.lab.plan import MOST_SEED, Plan
from webapp.analysis.lab.simulate import Run, simulate
from webapp.analysis.lab.strategies import Strategy


@dataclass(frozen=True)
class Experiment:
    game: str
    strategies: list[Strategy]
    plan: Plan

    def run(self, forecast: bool = True) -> list[Run]:
        return [simulate(strategy, self.plan, forecast=forecast) for strategy in self.strategies]

    def with_new_dice(self) -> "Experiment":
        return replace(self, plan=replace(self.plan, seed=(self.plan.seed + 1) % (MOST_SEED + 1)))

    @property
    def settings(self) -> dict[str, object]:
        """The settings that matter in this game, by their names in the form."""
        plan = self.plan
        numbers = ("bank", "wager", "goal", "limit", "games", "players", "seed")
        of_game = {
            "craps": {"percent": plan.percent},
            "vingt-et-un": vars(plan.house_rules),
            "table": vars(plan.table_rules),
        }
        return {name: getattr(plan, name) for name in numbers} | of_game[self.game]

    @property
    def query(self) -> dict[str, Any]:
        """The settings as arguments for url_for. Even one that is off is spelled out."""
        written = {name: _in_address(value) for name, value in self.settings.items()}
        return {"game": self.game, "system": [each.name for each in self.strategies], **written}

    @property
    def command(self) -> str:
        words = [f"--system {each.name}" for each in self.strategies]
        for name, value in self.settings.items():
            flag = "--" + name.replace("_", "-")
            if value is True:
                words.append(flag)
            elif value is not None and value is not False:
                words.append(f"{flag} {value}")
        return f"dicehall simulate {self.game} {' '.join(words)}"


def _in_address(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)
