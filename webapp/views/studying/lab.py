"""The simulation lab. A run is a GET with its seed in the address, so it can be shared."""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

import numpy as np
from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.analysis.best_play import SENSIBLE_STAYS
from webapp.analysis.lab import strategies
from webapp.analysis.lab.plan import MOST_SEED, Plan
from webapp.analysis.lab.simulate import PERCENTILES, Run, simulate
from webapp.analysis.settings import LABELS, BadSetting
from webapp.views.shared.charts import balance_counts, balance_label, histogram
from webapp.views.shared.downloads import csv_download
from webapp.views.shared.forms import (
    HouseRulesFields,
    ManyField,
    QueryForm,
    TableRulesFields,
    WholeNumberField,
)
from webapp.views.shared.site import my_settings, require_shown
from webapp.views.shared.svg import Chart, from_zero
from webapp.views.shared.wording import in_points
from webapp.views.studying import lab_limits
from webapp.views.studying.lab_questions import QUESTIONS

pages = Blueprint("lab", __name__)

FIRST_CHOICE: dict[str, dict[str, Any]] = {
    "craps": {"system": ["flat", "martingale", "bold"]},
    "vingt-et-un": {"system": ["best", "stay-at-17"], "wager": 25},
    "table": {"system": ["pass-odds", "iron-cross"], "wager": 10},
}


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

    def numbers(self) -> dict[str, Any]:
        return {name: self[name].data for name in LABELS if self[name].data is not None}


def _game() -> str:
    require_shown("lab")
    game = request.args.get("game", "craps")
    if game not in strategies.STRATEGIES:
        abort(404, f"Game must be one of: {', '.join(strategies.STRATEGIES)}.")
    return game


def _run(game: str, form: LabForm) -> list[Run]:
    chosen = strategies.find(game, form.system.data)
    plan = Plan(**form.numbers(), house_rules=form.house_rules, table_rules=form.table_rules)
    lab_limits.check_size(game, plan, len(chosen))
    with lab_limits.queue.turn():
        return [simulate(strategy, plan) for strategy in chosen]


@pages.get("/lab")
def page() -> ResponseReturnValue:
    game = _game()
    form = LabForm(data=asdict(my_settings()) | FIRST_CHOICE[game])
    runs, command = [], None
    if form.is_acceptable():
        try:
            runs = _run(game, form)
        except BadSetting as error:
            form.refuse_setting(error)
            command = _command(game, form) if isinstance(error, lab_limits.TooBig) else None
    stays = {f"stay-at-{total}" for total in SENSIBLE_STAYS} | set(form.system.data)
    offered = strategies.STRATEGIES[game]
    page = render_template(
        "studying/lab.html",
        game=game,
        games=list(FIRST_CHOICE),
        form=form,
        offered=[each for each in offered if each.name in stays or "stay-at" not in each.name],
        results=list(zip(runs, _fans(runs, game), _histograms(runs), strict=True)) if runs else [],
        asked={name: request.args.getlist(name) for name in ("game", *form.data)},
        next_seed=(runs[0].plan.seed + 1) % (MOST_SEED + 1) if runs else None,
        command=command,
        questions=QUESTIONS,
        question=dict(enumerate(QUESTIONS, start=1)).get(request.args.get("question", 0, type=int)),
        limits=lab_limits,
    )
    return page, form.status


@pages.get("/lab/<any(summary, players):part>.csv")
def download(part: str) -> ResponseReturnValue:
    game, form = _game(), LabForm()
    if not form.is_acceptable():
        abort(422, " ".join(form.refusals) or "Run the lab first, and then download its results.")
    try:
        runs = _run(game, form)
    except BadSetting as error:
        abort(422, str(error))
    name = f"lab {game} seed {form.seed.data} {part}"
    if part == "players":
        return csv_download(name, ["system", "player", "final_balance", "wagered"], _players(runs))
    summaries = [run.summary() for run in runs]
    return csv_download(name, list(summaries[0]), summaries)


def _players(runs: Iterable[Run]) -> Iterator[dict[str, object]]:
    for run in runs:
        for index, (balance, wagered) in enumerate(
            zip(run.final_balances, run.wagered, strict=True)
        ):
            who = {"system": run.strategy.name, "player": index + 1}
            yield who | {"final_balance": int(balance), "wagered": int(wagered)}


def _command(game: str, form: LabForm) -> str:
    words = [f"--system {each.name}" for each in strategies.find(game, form.system.data)]
    words += [f"--{name} {value}" for name, value in form.numbers().items()]
    if game == "vingt-et-un":
        words.append(f"--both-bust {form.both_bust.data}")
        if form.stay_is_final.data:
            words.append("--stay-is-final")
    if game == "table":
        words.append(f"--odds-limit {form.odds_limit.data}")
        if form.triple_twelve.data:
            words.append("--triple-twelve")
    return f"dicehall simulate {game} {' '.join(words)}"


def _fans(runs: list[Run], game: str) -> Iterator[Chart]:
    """All on the same axes, so that they can be compared by eye."""
    highest = max(balances[-1] for run in runs for balances in run.fan.values())
    x = from_zero("Throws" if game == "table" else "Games", runs[0].plan.games, fit=True)
    y = from_zero(balance_label(in_points()), highest)
    headers = [x.label, *(f"{percent}th percentile" for percent in PERCENTILES)]
    for run in runs:
        rows = [(games, *balances) for games, balances in run.fan.items()]
        lowest, low, median, high, top = ([(row[0], row[at]) for row in rows] for at in range(1, 6))
        chart = Chart("Bankrolls along the way", x, y, headers, rows)
        chart.band(lowest, top, "outer", "Middle 90%")
        chart.band(low, high, "inner", "Middle 50%")
        chart.line(median, label="Median")
        yield chart


def _histograms(runs: list[Run]) -> list[Chart]:
    highest = max(runs[0].plan.bank, *(int(np.percentile(run.final_balances, 99)) for run in runs))
    every = [balance_counts(run.final_balances, highest) for run in runs]
    tallest = max(max(counts.values()) for counts in every)
    return [histogram("Final balances", counts, in_points(), tallest) for counts in every]
