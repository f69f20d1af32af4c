"""The lab's settings, read from the address."""

import secrets
from dataclasses import asdict
from typing import Any

from werkzeug.datastructures import MultiDict

from webapp.analysis.best_play import SENSIBLE_STAYS
from webapp.analysis.lab import strategies
from webapp.analysis.lab.plan import Plan
from webapp.analysis.settings import LABELS
from webapp.views.shared.forms import (
    HouseRulesFields,
    ManyField,
    QueryForm,
    TableRulesFields,
    WholeNumberField,
)
from webapp.views.shared.site import my_settings
from webapp.views.studying.lab.experiment import Experiment

FIRST_CHOICE: dict[str, dict[str, Any]] = {
    "craps": {"system": ["flat", "martingale", "bold"]},
    "vingt-et-un": {"system": ["best", "stay-at-17"], "wager": 25},
    "table": {"system": ["pass-odds", "iron-cross"], "wager": 10},
}
FOLDED_FIELDS = {"limit", "percent", "seed", "both_bust", "odds_limit"}  # that can be refused


class LabForm(QueryForm, HouseRulesFields, TableRulesFields):
    system = ManyField("Systems to compare")
    bank = WholeNumberField(LABELS["bank"], default=Plan.bank)
    wager = WholeNumberField(LABELS["wager"], default=Plan.wager)
    goal = WholeNumberField(LABELS["goal"], optional=True, default=2 * Plan.bank)
    limit = WholeNumberField(LABELS["limit"], optional=True)
    games = WholeNumberField(LABELS["games"], default=Plan.games)
    players = WholeNumberField(LABELS["players"], default=Plan.players)
    percent = WholeNumberField(LABELS["percent"], optional=True, default=Plan.percent)
    seed = WholeNumberField(LABELS["seed"], default=lambda: secrets.randbelow(9_000) + 1_000)

    def __init__(self, game: str) -> None:
        self.game = game
        super().__init__(data=asdict(my_settings()) | FIRST_CHOICE[game])

    def sent_data(self) -> Any:
        """Fill in what the address leaves out, in the same way whoever opens it."""
        asked = super().sent_data()
        if asked is None:
            return None
        sent = MultiDict(asked)
        defaults = {
            "bank": Plan.bank,
            "wager": FIRST_CHOICE[self.game].get("wager", Plan.wager),
            "games": Plan.games,
            "players": Plan.players,
            "seed": Plan.seed,
            "both_bust": Plan.house_rules.both_bust,
            "odds_limit": Plan.table_rules.odds_limit,
        }
        # A form with no box ticked sends no system either, but that is a slip to point out.
        if "from_form" not in sent:
            defaults["system"] = strategies.STRATEGIES[self.game][0].name
        for name, value in defaults.items():
            sent.setdefault(name, str(value))
        return sent

    def experiment(self) -> Experiment:
        chosen = strategies.find(self.game, self.system.data or [])
        numbers = {name: self[name].data for name in LABELS if self[name].data is not None}
        plan = Plan(**numbers, house_rules=self.house_rules, table_rules=self.table_rules)
        # So that "D'Alembert" in a typed address ticks its box.
        self.system.data = [each.name for each in chosen]
        return Experiment(self.game, chosen, plan)

    @property
    def offered(self) -> list[strategies.Strategy]:
        stays = {f"stay-at-{total}" for total in SENSIBLE_STAYS} | set(self.system.data or ())
        known = strategies.STRATEGIES[self.game]
        return [each for each in known if each.name in stays or "stay-at" not in each.name]

    @property
    def has_folded_refusal(self) -> bool:
        return any(self[name].errors for name in FOLDED_FIELDS)
