"""The lab, without the site's limits."""

import csv
import json
import sys
from typing import Any

import click

from webapp.analysis.lab import strategies
from webapp.analysis.lab.plan import Plan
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
@options.whole_number("--limit", None, "The table's largest wager.")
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
        click.echo(
            "\n\n".join(_describe(run, "throws" if game == "table" else "games") for run in runs)
        )


def _describe(run: Run, unit: str) -> str:
    def line(label: str, estimate: Estimate | None, exact: float | None) -> str:
        if estimate is None:
            return f"  {label:<20}nothing was wagered"
        interval = f"{estimate.low:.2%} to {estimate.high:.2%}" if estimate.high is not None else ""
        beside = "" if exact is None else f"{exact:.2%}"
        return f"  {label:<20}{estimate.value:>10.2%}{interval:>22}{beside:>10}"

    plan, exact = run.plan, run.forecast
    mean = f"{exact.mean_final_balance:.2f}" if exact else ""
    size = f"players {plan.players:,}, {unit} {plan.games:,}"
    size += f", bank {plan.bank:,}, wager {plan.wager:,}"
    margin = "" if run.mean_margin is None else f"+/- {run.mean_margin:.2f}"
    lines = [
        f"{run.strategy.title}: {size}, seed {plan.seed}",
        f"{'Simulated':>32}{'95% interval':>22}{'Exact':>10}",
        line("Reached the goal", run.goal_share, exact.reached_goal if exact else None)
        if plan.goal
        else "",
        line("Went broke", run.broke_share, exact.went_broke if exact else None),
        f"  {'Mean final balance':<20}{run.mean_final_balance:>10.2f}{margin:>22}{mean:>10}",
        line("Lost / wagered", run.edge, float(run.exact_edge)),
    ]
    return "\n".join(each.rstrip() for each in lines if each)
