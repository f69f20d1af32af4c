"""What a student's own strategy is worth, and its code for the contest."""

import json
from pathlib import Path

import click

from webapp.analysis import best_play
from webapp.analysis.chance import Chances
from webapp.analysis.contest.costs import Cost, chances_of, costs_of
from webapp.commands import options
from webapp.engine.game import Result
from webapp.engine.vingt_et_un import HOUSE_STAYS_FROM, HouseRules, VingtEtUn
from webapp.grading import running
from webapp.grading.files import BadInput
from webapp.grading.printable import one_line
from webapp.grading.strategy import entry_from, how_to_enter
from webapp.text import plural

LISTED = 5  # of the costliest positions
NO_SANDBOX = f"{running.NO_SANDBOX}\n\n\b\n{running.in_a_container('/in/strategy.py')}"


@click.command(epilog=NO_SANDBOX)
@click.argument("file", type=Path)
@options.stay_is_final
@options.both_bust
@options.as_json
def strategy(file: Path, stay_is_final: bool, both_bust: str, as_json: bool) -> None:
    """Value a student's Vingt-et-un strategy.

    FILE defines strategy(you, house), which returns "roll" or "stay". This prints its exact
    value, the positions where it loses most, and a code to paste into the strategy lesson.
    """
    rules = HouseRules(stay_is_final, Result(both_bust))
    try:
        entry = entry_from(file, rules)
    except BadInput as error:
        raise click.ClickException(one_line(str(error))) from error

    yours, costs = chances_of(entry), costs_of(entry)
    best = best_play.chances(VingtEtUn(rules))
    like_the_house = best_play.chances_staying_at(HOUSE_STAYS_FROM, rules)
    if as_json:
        figures = {
            "value": yours.value,
            **{"win": yours.win, "tie": yours.tie, "loss": yours.loss},
            "best_value": best.value,
            "house_value": like_the_house.value,
            "costliest": [each._asdict() for each in costs],
            "code": entry.code,
        }
        click.echo(json.dumps(figures, indent=2, default=str))
        return

    _print_chances({"Your strategy": yours, "Best play": best, "The house's way": like_the_house})
    _print_costs(costs)
    click.echo(f"\n{how_to_enter(entry)}", nl=False)


def _print_chances(rows: dict[str, Chances]) -> None:
    click.echo(f"{'':<16}{'Win':>9}{'Tie':>9}{'Loss':>9}{'Value':>11}")
    for label, each in rows.items():
        shares = "".join(f"{float(share):>9.3%}" for share in (each.win, each.tie, each.loss))
        click.echo(f"{label:<16}{shares}{float(each.value):>+11.6f}")
    click.echo(f"Value is wins minus losses. The house's way is to stay from {HOUSE_STAYS_FROM}.")


def _print_costs(costs: list[Cost]) -> None:
    if not costs:
        click.echo("\nNo strategy does better than yours.")
        return
    click.echo(f"\nYours loses value in {plural(len(costs), 'position')}. The costliest:")
    click.echo(f"{'You':>4}{'House':>7}{'Yours':>7}{'Better':>8}{'Met in':>10}{'Cost':>11}")
    for each in costs[:LISTED]:
        moves = f"{each.you:>4}{each.house:>7}{each.move:>7}{each.better:>8}"
        click.echo(f"{moves}{float(each.met):>10.3%}{float(each.cost):>11.6f}")
    click.echo("Met in is a share of games. All the costs add up to the gap from best play.")
