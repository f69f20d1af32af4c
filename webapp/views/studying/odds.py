"""The exact odds: a front page with the answers, and a page that explains each game."""

from dataclasses import asdict
from fractions import Fraction
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from webapp.analysis import craps_odds, ruin, table_odds
from webapp.analysis.coach import advice
from webapp.analysis.settings import LABELS, BadSetting
from webapp.analysis.strategy_grid import grid, in_sentences, verdicts
from webapp.engine.bankroll import STARTING_BALANCE
from webapp.engine.table.layout import TableRules
from webapp.engine.vingt_et_un import TARGET, HouseRules, VingtEtUn
from webapp.views.shared.forms import (
    HouseRulesFields,
    QueryForm,
    TableRulesFields,
    WholeNumberField,
)
from webapp.views.shared.site import my_settings
from webapp.views.shared.visibility import Feature, require_shown, visible
from webapp.views.studying import odds_figures
from webapp.views.studying.odds_figures import warm_up

__all__ = ["pages", "warm_up"]

pages = Blueprint("odds", __name__)


class RuinForm(QueryForm):
    bank = WholeNumberField(LABELS["bank"], default=STARTING_BALANCE)
    wager = WholeNumberField(LABELS["wager"], default=STARTING_BALANCE // 10)
    goal = WholeNumberField(LABELS["goal"], default=STARTING_BALANCE * 2)

    def sent_data(self) -> Any:
        """Return the address's settings, with the default for each that it leaves out."""
        fields = self.declared_fields()
        defaults = {name: str(field.kwargs["default"]) for name, field in fields.items()}
        return MultiDict(defaults | request.args.to_dict())

    def chance_of_goal(self) -> Fraction | None:
        if self.validate():
            try:
                return ruin.chance_of_goal(self.bank.data, self.wager.data, self.goal.data)
            except BadSetting as error:
                self.refuse_setting(error)
        return None


class HouseRulesForm(QueryForm, HouseRulesFields):
    pass


class TableRulesForm(QueryForm, TableRulesFields):
    pass


class PositionForm(QueryForm):
    you = WholeNumberField("You")
    house = WholeNumberField("House")

    def game(self, rules: HouseRules) -> VingtEtUn | None:
        if not self.is_acceptable():
            return None
        you, house = self.you.data, self.house.data
        if (you, house) in verdicts(rules):
            return VingtEtUn(rules, you, house)
        if not (0 <= you <= TARGET and 0 <= house <= TARGET):
            self.refuse("house" if 0 <= you <= TARGET else "you", f"Totals run from 0 to {TARGET}.")
        else:
            self.refuse("you", f"Under these rules, you never choose on {you} against {house}.")
        return None


def _house_rules() -> tuple[HouseRulesForm, HouseRules]:
    """The rules in the address, or else the visitor's own."""
    own = my_settings().house_rules
    form = HouseRulesForm(data=asdict(own))
    return form, form.house_rules if form.is_acceptable() else own


def _table_rules() -> tuple[TableRulesForm, TableRules]:
    own = my_settings().table_rules
    form = TableRulesForm(data=asdict(own))
    return form, form.table_rules if form.is_acceptable() else own


def _in_address(form: QueryForm) -> dict[str, str]:
    """The form's part of this address, for a link to pass on."""
    return {name: value for name, value in request.args.items() if name in form}


@pages.before_request
def check_shown() -> None:
    require_shown(Feature.ODDS)


@pages.get("/odds")
def page() -> ResponseReturnValue:
    """Show the headline figures. Shared addresses need it to take every setting and anchor."""
    ruin_form = RuinForm()
    chance_of_goal = ruin_form.chance_of_goal()
    rules_form, rules = _house_rules()
    table_form, table_rules = _table_rules()
    refusals = [*ruin_form.refusals, *rules_form.refusals, *table_form.refusals]
    page = render_template(
        "studying/odds/page.html",
        refusals=refusals,
        win=craps_odds.chances().win,
        edge=craps_odds.house_edge(),
        ruin_form=ruin_form,
        chance_of_goal=chance_of_goal,
        rules=rules,
        best=odds_figures.best_chances(rules),
        sample_prices=odds_figures.sample_prices(table_rules),
        ruin_settings=_in_address(ruin_form),
        rules_settings=_in_address(rules_form),
        table_settings=_in_address(table_form),
    )
    return page, 422 if refusals else 200


@pages.get("/odds/craps")
def craps() -> ResponseReturnValue:
    form = RuinForm()
    chance_of_goal = form.chance_of_goal()
    page = render_template(
        "studying/odds/craps.html",
        form=form,
        chance_of_goal=chance_of_goal,
        ruin_limit=ruin.MOST_BALANCES,
        craps=odds_figures.craps(),
    )
    return page, form.status


@pages.get("/odds/vingt-et-un")
def vingt_et_un() -> ResponseReturnValue:
    rules_form, rules = _house_rules()
    position_form = PositionForm()
    values: dict[str, object] = {"figures": odds_figures.vingt_et_un(rules)}
    if visible().coach:
        asked = position_form.game(rules)
        values |= {
            "sentences": in_sentences(rules),
            "grid": grid(rules),
            "asked": asked,
            "advice": asked and advice(asked),
            "waiting": odds_figures.waiting(),
        }
    page = render_template(
        "studying/odds/vingt_et_un.html",
        rules=rules,
        rules_form=rules_form,
        rules_settings=_in_address(rules_form),
        position_form=position_form,
        **values,
    )
    return page, max(rules_form.status, position_form.status)


@pages.get("/odds/table")
def table() -> ResponseReturnValue:
    form, rules = _table_rules()
    rows = odds_figures.price_list(rules)
    page = render_template(
        "studying/odds/table.html",
        form=form,
        rows=rows,
        line=table_odds.price("Pass", rules),
        against=table_odds.price("Don't Pass", rules),
        dearest=rows[-1][1],
    )
    return page, form.status
