"""The exact odds, explained."""

import threading
from collections import defaultdict
from dataclasses import asdict
from fractions import Fraction
from typing import Any

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from webapp.analysis import best_play, craps_odds, ruin, table_odds
from webapp.analysis.chance import Chances
from webapp.analysis.settings import LABELS, BadSetting
from webapp.analysis.statistics import TOTAL_CHANCES, games_to_tell_from_even
from webapp.engine.bankroll import STARTING_BALANCE
from webapp.engine.dice import Throw, every_throw
from webapp.engine.game import Result
from webapp.engine.vingt_et_un import (
    BOTH_BUST_CHOICES,
    HouseRules,
    VingtEtUn,
    is_bust,
)
from webapp.views.shared.charts import chances_chart
from webapp.views.shared.forms import (
    HouseRulesFields,
    QueryForm,
    TableRulesFields,
    WholeNumberField,
)
from webapp.views.shared.site import my_settings, require_shown
from webapp.views.shared.wording import adding_up

pages = Blueprint("odds", __name__)

LONGEST_GAME_SHOWN = 10
# When a class opens this page together, one request solves the game and the rest reuse it.
_solving = threading.Lock()


class RuinForm(QueryForm):
    bank = WholeNumberField(LABELS["bank"], default=STARTING_BALANCE)
    wager = WholeNumberField(LABELS["wager"], default=STARTING_BALANCE // 10)
    goal = WholeNumberField(LABELS["goal"], default=STARTING_BALANCE * 2)


class HouseRulesForm(QueryForm, HouseRulesFields):
    pass


class TableRulesForm(QueryForm, TableRulesFields):
    pass


@pages.app_template_filter()
def shares(chances: Chances) -> dict[Result, Fraction]:
    """Win, tie and loss, rounded to tenths of a percent that add up to 100."""
    return dict(zip(Result, adding_up([chances.win, chances.tie, chances.loss], 3), strict=True))


@pages.get("/odds")
def page() -> ResponseReturnValue:
    require_shown("odds")
    settings = my_settings()
    ruin_form = RuinForm()
    rules_form = HouseRulesForm(data=asdict(settings.house_rules))
    table_form = TableRulesForm(data=asdict(settings.table_rules))
    rules = rules_form.house_rules if rules_form.is_acceptable() else settings.house_rules
    table_rules = table_form.table_rules if table_form.is_acceptable() else settings.table_rules
    with _solving:
        vingt_et_un = _vingt_et_un(rules)
    chance_of_goal = _chance_of_goal(ruin_form)
    page = render_template(
        "studying/odds/page.html",
        craps=_craps(),
        ruin_form=ruin_form,
        chance_of_goal=chance_of_goal,
        ruin_limit=ruin.MOST_BALANCES,
        rules_form=rules_form,
        vingt=vingt_et_un,
        table_form=table_form,
        prices=table_odds.grouped_ranking(table_rules),
    )
    return page, max(form.status for form in (ruin_form, rules_form, table_form))


def _chance_of_goal(form: RuinForm) -> Fraction | None:
    if form.sent is None or form.validate():
        try:
            return ruin.chance_of_goal(form.bank.data, form.wager.data, form.goal.data)
        except BadSetting as error:
            form.refuse_setting(error)
    return None


def _craps() -> dict[str, Any]:
    throws: dict[int, list[Throw]] = defaultdict(list)
    for throw in every_throw(2):
        throws[sum(throw)].append(throw)
    exactly = craps_odds.game_lengths(LONGEST_GAME_SHOWN)
    lengths: dict[object, Fraction] = dict(enumerate(exactly, start=1))
    lengths[f"{LONGEST_GAME_SHOWN + 1}+"] = Fraction(1 - sum(exactly))
    return {
        "odds": craps_odds,
        "throws": throws,
        "total_chances": TOTAL_CHANCES,
        "lengths": chances_chart("How long a game lasts", "Throws", lengths),
        "games_to_see_edge": games_to_tell_from_even(float(craps_odds.chances().win)),
    }


def _vingt_et_un(rules: HouseRules) -> dict[str, Any]:
    finishes: dict[object, Fraction] = defaultdict(Fraction)
    for total, chance in best_play.house_finishes().items():
        finishes["Bust" if is_bust(total) else total] += chance
    grid: dict[int, dict[int, str]] = defaultdict(dict)
    for game in best_play.decisions(rules):
        grid[game.player][game.house] = best_play.verdict(game)
    every_rules = [HouseRules(final, bust) for final in (False, True) for bust in BOTH_BUST_CHOICES]
    return {
        "rules": rules,
        "best": {each: best_play.chances(VingtEtUn(each)) for each in every_rules},
        "staying": {
            total: best_play.chances_staying_at(total, rules) for total in best_play.SENSIBLE_STAYS
        },
        "finishes": chances_chart("Where the house ends up", "House's total", finishes),
        "house_busts": finishes["Bust"],
        "grid": grid,
        "letters": best_play.LETTERS,
        "houses": sorted({house for row in grid.values() for house in row}),
        "waiting": VingtEtUn(player=12, house=8),
        "worth": best_play.worth,
    }
