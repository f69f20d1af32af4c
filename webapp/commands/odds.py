"""The exact odds, as text or JSON."""

import json
import sys
from fractions import Fraction

import click

from webapp.analysis import best_play, craps_odds, table_odds
from webapp.analysis.chance import Chances
from webapp.analysis.loaded_die_odds import MAX_THROWS, rates
from webapp.analysis.ruin import chance_of_goal
from webapp.commands import options
from webapp.engine.bankroll import STARTING_BALANCE
from webapp.engine.game import Result
from webapp.engine.loaded_die import CRITICAL_VALUE, HEAVY_FACE, LOADED
from webapp.engine.table.layout import TableRules
from webapp.engine.vingt_et_un import HouseRules, VingtEtUn


@click.group()
def odds() -> None:
    """Print the exact odds of a game."""


def _print_json(figures: dict[str, object]) -> None:
    sys.set_int_max_str_digits(0)  # the chance of reaching a goal can have thousands of digits
    click.echo(json.dumps(figures, indent=2, default=str))


def _percent(share: Fraction) -> str:
    return f"{float(share):.3%}"


@odds.command()
@options.whole_number("--bank", STARTING_BALANCE, "The bankroll, for the chance of a goal.")
@options.whole_number("--wager", STARTING_BALANCE // 10, "The wager in every game.")
@options.whole_number("--goal", None, "The balance to reach. Default: twice the bankroll.")
@options.as_json
def craps(bank: int, wager: int, goal: int | None, as_json: bool) -> None:
    """The chance of winning, the edge and a game's length."""
    goal = 2 * bank if goal is None else goal
    win, edge, reach = (
        craps_odds.chances().win,
        craps_odds.house_edge(),
        chance_of_goal(bank, wager, goal),
    )
    points = {
        branch.game.point: branch.then_win for branch in craps_odds.tree() if branch.game.point
    }
    game, hand = craps_odds.mean_throws(), craps_odds.mean_hand()
    if as_json:
        lengths = {"mean_throws": game, "mean_hand": hand}
        race = {"bank": bank, "wager": wager, "goal": goal, "reach_goal": reach}
        _print_json({"win": win, "house_edge": edge, "points": points, **lengths, **race})
        return
    lines = [
        ("Chance of winning", win, _percent(win)),
        ("House edge", edge, _percent(edge)),
        *((f"Making a point of {point}", each, _percent(each)) for point, each in points.items()),
        ("Mean throws in a game", game, f"{float(game):.3f}"),
        ("Mean throws in a hand", hand, f"{float(hand):.3f}"),
    ]
    for label, exact, rounded in lines:
        click.echo(f"{label:<24}{exact!s:>9}{rounded:>10}")
    click.echo(
        f"\nAt ${wager} a game, ${bank} reaches ${goal} before $0 with chance {_percent(reach)}."
    )


@odds.command("vingt-et-un")
@options.stay_is_final
@options.both_bust
@options.as_json
def vingt_et_un(stay_is_final: bool, both_bust: str, as_json: bool) -> None:
    """Each strategy's chances, and the best move everywhere."""
    rules = HouseRules(stay_is_final, Result(both_bust))
    best = best_play.chances(VingtEtUn(rules))
    staying = {n: best_play.chances_staying_at(n, rules) for n in best_play.SENSIBLE_STAYS}
    moves = {
        (game.player, game.house): best_play.verdict(game) for game in best_play.decisions(rules)
    }
    if as_json:
        strategy = [
            {"you": you, "house": house, "best": move} for (you, house), move in moves.items()
        ]
        others = {total: _three_ways(chances) for total, chances in staying.items()}
        house = best_play.house_finishes()
        _print_json({**_three_ways(best), "stay_at": others, "house": house, "strategy": strategy})
        return

    click.echo(f"{'':<12}{'Win':>9}{'Tie':>9}{'Loss':>9}")
    for label, chances in [("Best play", best), *((f"Stay at {n}", staying[n]) for n in staying)]:
        click.echo(
            f"{label:<12}" + "".join(f"{_percent(c):>9}" for c in _three_ways(chances).values())
        )
    houses = sorted({house for _, house in moves})
    click.echo("\nThe best move: R roll, S stay, = either. Your total is down, the house's across.")
    click.echo("   " + "".join(f"{house:>3}" for house in houses))
    for you in sorted({you for you, _ in moves}):
        letters = (best_play.LETTERS.get(moves.get((you, house), ""), "") for house in houses)
        click.echo(f"{you:>3}" + "".join(f"{letter:>3}" for letter in letters).rstrip())


def _three_ways(chances: Chances) -> dict[str, Fraction]:
    return {"win": chances.win, "tie": chances.tie, "loss": chances.loss}


@odds.command()
@options.triple_twelve
@options.as_json
def table(triple_twelve: bool, as_json: bool) -> None:
    """Every bet at the casino table, ranked by its edge."""
    rules = TableRules(triple_twelve=triple_twelve)
    if as_json:
        bets = [
            {"name": each.bet.name, "edge": each.edge, "edge_per_throw": each.edge_per_throw}
            for each in table_odds.ranking(rules)
        ]
        _print_json({"bets": bets})
        return
    click.echo(f"{'Bet':<36}{'Edge':>7}{'Per bet':>10}{'Per throw':>11}")
    for label, price in table_odds.grouped_ranking(rules):
        rounded = f"{_percent(price.edge):>10}{_percent(price.edge_per_throw):>11}"
        click.echo(f"{label:<36}{price.edge!s:>7}{rounded}")


@odds.command("loaded-die")
@options.whole_number("--throws", 60, f"How often the die is thrown, from 1 to {MAX_THROWS}.")
@options.as_json
def loaded_die(throws: int, as_json: bool) -> None:
    """The chi-square test's false alarms and its power."""
    found = rates(throws)
    if as_json:
        _print_json({"throws": throws, "false_alarm": found.false_alarm, "power": found.power})
        return
    lines = [
        ("Throws", throws),
        ("A loaded die's chance of a six", LOADED.chance(HEAVY_FACE)),
        ("Called loaded from a chi-square of", float(CRITICAL_VALUE)),
        ("False alarm: a fair die is accused", _percent(found.false_alarm)),
        ("Power: a loaded die is caught", _percent(found.power)),
    ]
    for label, figure in lines:
        click.echo(f"{label:<36}{figure!s:>9}")
