"""`dicehall simulate`: the lab, without the site's limits."""

import csv
import json
import sys
from dataclasses import asdict
from typing import Any

import click

from webapp.analysis.lab import strategies
from webapp.analysis.lab.plan import Plan
from webapp.analysis.lab.rounding import outwards, share_text
from webapp.analysis.lab.simulate import Run
from webapp.analysis.lab.simulate import simulate as run_plan
from webapp.analysis.statistics import Estimate
from webapp.commands import options
from webapp.engine.game import Result
from webapp.engine.table.layout import TableRules
from webapp.engine.vingt_et_un import HouseRules

SYSTEMS = f"""\b
Systems for craps: {", ".join(each.name for each in strategies.STRATEGIES["craps"])}
For vingt-et-un: best, stay-at-N
For table: {", ".join(each.name for each in strategies.STRATEGIES["table"])}"""


@click.command(epilog=SYSTEMS)
@click.argument("game", type=click.Choice(list(strategies.STRATEGIES)))
@click.option("--system", "names", multiple=True, help="Repeat it to compare several.")
@options.whole_number("--wager", Plan.wager, "The base wager.")
@options.whole_number("--bank", Plan.bank, "Each player's bankroll.")
@options.whole_number("--goal", None, "A player stops at this balance.")
@options.whole_number("--limit", None, "The largest wager. For table, the largest base wager.")
@options.whole_number("--games", Plan.games, "For each player. At the table, throws.")
@options.whole_number("--players", Plan.players, "How many players.")
@options.whole_number("--percent", Plan.percent, "Of the balance, for the fraction system.")
@options.whole_number("--seed", Plan.seed, "The same seed gives the same dice.")
@options.stay_is_final
@options.both_bust
@options.odds_limit
@options.triple_twelve
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each system.")
@click.option("--csv", "as_csv", is_flag=True, help="Print one row of CSV for each system.")
def simulate(game: str, names: tuple[str, ...], as_json: bool, as_csv: bool, **chosen: Any) -> None:
    """Simulate thousands of players."""
    house_rules = HouseRules(chosen.pop("stay_is_final"), Result(chosen.pop("both_bust")))
    table_rules = TableRules(chosen.pop("odds_limit"), chosen.pop("triple_twelve"))
    plan = Plan(**chosen, house_rules=house_rules, table_rules=table_rules)
    systems = strategies.find(game, names) if names else strategies.STRATEGIES[game][:1]
    quiet = not sys.stderr.isatty()
    with click.progressbar(length=plan.games * len(systems), file=sys.stderr, hidden=quiet) as bar:
        runs = [run_plan(system, plan, bar.update) for system in systems]

    if as_json:
        click.echo("\n".join(json.dumps(run.summary()) for run in runs))
    elif as_csv:
        rows = [run.summary() for run in runs]
        csv.writer(sys.stdout, lineterminator="\n").writerows([rows[0], *map(dict.values, rows)])
    else:
        click.echo("\n\n".join([*(_describe(game, run) for run in runs), *_notes(game, runs)]))


def _describe(game: str, run: Run) -> str:
    exact = asdict(run.forecast) if run.forecast else {}
    rows = [("", "Simulated", "95% interval", "Long run" if game == "table" else "Exact")]
    if run.plan.goal:
        rows.append(_share_row("Reached the goal", run.goal_share, exact.get("reached_goal")))
    rows.append(_share_row("Went broke", run.broke_share, exact.get("went_broke")))
    mean = f"{run.mean_final_balance:.2f}"
    exact_mean = f"{exact['mean_final_balance']:.2f}" if exact else ""
    rows.append(("Mean final balance", mean, _interval(run.mean, ".2f", 2), exact_mean))
    edge, interval = "-", "nothing was wagered"
    if run.edge:
        edge, interval = f"{run.edge.value:.2%}", _interval(run.edge, ".2%", 4)
    rows.append(("Lost / wagered", edge, interval, f"{float(run.exact_edge):.2%}"))

    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [f"{run.strategy.title}: {_settings(game, run)}"]
    for label, *cells in rows:
        figures = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True))
        lines.append("   ".join([f"  {label:<{widths[0]}}", *figures]).rstrip())
    return "\n".join(lines)


def _settings(game: str, run: Run) -> str:
    plan = run.plan
    numbers = {
        "players": plan.players,
        "throws" if game == "table" else "games": plan.games,
        "bank": plan.bank,
        "wager": None if run.strategy.name in ("fraction", "bold") else plan.wager,
        "percent": plan.percent if run.strategy.name == "fraction" else None,
        "goal": plan.goal,
        "limit": plan.limit,
    }
    given = [f"{name} {number:,}" for name, number in numbers.items() if number]
    return ", ".join([*given, f"seed {plan.seed}"])


def _share_row(label: str, share: Estimate, exact: float | None) -> tuple[str, str, str, str]:
    beside = "" if exact is None else share_text(exact, 2)
    return label, share_text(share.value, 2), _interval(share, ".2%", 4), beside


def _interval(estimate: Estimate, style: str, places: int) -> str:
    low, high = outwards(estimate, places)
    return f"{low:{style}} to {high:{style}}"


def _notes(game: str, runs: list[Run]) -> list[str]:
    """What the last column assumes, or why it has gaps."""
    if game == "table":
        return [
            "The long-run figure is for a player who never stops and can always cover every bet.\n"
            "A short run, a goal or a small bankroll can change the mix of bets, and so the figure."
        ]
    if not all(run.forecast for run in runs):
        return ["An exact figure is left out where there are too many cases to follow."]
    return []
