"""What a run shows, in sentences. Each answer is a list of them, and the first is its headline.

A sentence either reports this run's own counts, or rests on an exact figure, or names a winner
whose interval is clear of all the others.
"""

from collections.abc import Callable
from fractions import Fraction
from operator import attrgetter

from webapp.analysis import craps_odds
from webapp.analysis.lab.rounding import ends, share_text
from webapp.analysis.lab.simulate import ENOUGH_PLAYERS, Run
from webapp.analysis.statistics import Estimate
from webapp.text import listed, number, percent, plural
from webapp.views.shared.wording import average_money, money
from webapp.views.studying.lab.experiment import Experiment

STAKE = 100  # an edge is told as the loss on this much

Share = Callable[[Run], Estimate]
GOAL: Share = attrgetter("goal_share")
BROKE: Share = attrgetter("broke_share")


def setting(experiment: Experiment) -> str:
    """Who played, and for how long."""
    plan, at_table = experiment.plan, experiment.game == "table"
    who = f"{plural(plan.players, 'player')} with {money(plan.bank)}"
    who += " each" if plan.players > 1 else ""
    if len(experiment.strategies) > 1:
        who = f"Every system had {who}"
    length = plural(plan.games, "throw" if at_table else "game")
    parts = [who, f"up to {length}" if plan.games > 1 else length]
    if any(each.name not in ("fraction", "bold") for each in experiment.strategies):
        parts.append(f"a base wager of {money(plan.wager)}")
    if any(each.name == "fraction" for each in experiment.strategies):
        parts.append(f"a fixed fraction of {plan.percent}%")
    if plan.goal:
        parts.append(f"a goal of {money(plan.goal)}")
    if plan.limit and not at_table:
        parts.append(f"a table limit of {money(plan.limit)}")
    return f"{listed(parts)}."


def own_run(runs: list[Run]) -> list[str]:
    plan = runs[0].plan
    if len(runs) == 1:
        said = [_fates(runs[0])]
    else:
        said = [_most_often(runs, GOAL, "reached the goal")] if plan.goal else []
        if not plan.goal or _leader(runs, BROKE):
            said.append(_most_often(runs, BROKE, "went broke"))
    if plan.players < ENOUGH_PLAYERS:
        few = plural(plan.players, "player")
        said.append(f"With only {few}, luck has a big say. Try thousands.")
    return [*said, *_lucky(runs)]


def doubling(runs: list[Run]) -> list[str]:
    flat, martingale = runs
    return [
        f"No: doubling {_per_stake(martingale)} in the long run, just as flat betting does.",
        f"It can feel like winning: {number(_ahead(martingale))} of the "
        f"{number(martingale.plan.players)} players who doubled ended ahead. But a few losses in "
        f"a row make the wager huge, and {_count(martingale.went_broke)} went broke.",
        f"With flat wagers, {_count(_ahead(flat))} ended ahead and "
        f"{_count(flat.went_broke)} went broke.",
    ]


def reaching_the_goal(runs: list[Run]) -> list[str]:
    chances = [(run.forecast.reached_goal, run.strategy) for run in runs if run.forecast]
    (chance, best), *others = sorted(chances, key=lambda pair: pair[0], reverse=True)
    rest = listed([f"{percent(each)} for {strategy.title}" for each, strategy in others])
    return [
        f"{best.title}: its exact chance is {percent(chance)}, against {rest}.",
        f"The house keeps {percent(runs[0].exact_edge, 2)} of all that is wagered, on average. "
        "Bold play bets everything at once, so the house gets only one bite.",
        "Even so, you are more likely to go broke than to double.",
    ]


def beating_the_house(runs: list[Run]) -> list[str]:
    return [
        f"No: in the long run, every system {_per_stake(runs[0])}.",
        "The dice do not know what you wagered, or what came before: you win each game with a "
        f"chance of {percent(craps_odds.chances().win, 2)}.",
        "A system changes how much is wagered and how wildly the balance swings, but not the edge.",
        *_lucky(runs),
    ]


def skill(runs: list[Run]) -> list[str]:
    best, like_the_house, _ = runs
    worth = _loss(like_the_house) - _loss(best)
    return [
        f"Skill is worth {average_money(worth)} for every {money(STAKE)} wagered.",
        f"In the long run, best play {_gains(best)}. Staying at 17, as the house does, "
        f"{_gains(like_the_house)}.",
        "That is why Vingt-et-un takes no wagers here: a good player would beat the house.",
    ]


def iron_cross(runs: list[Run]) -> list[str]:
    line, _, cross = runs
    said = [
        f"No: in the long run the iron cross {_per_stake(cross)}, while Pass with odds "
        f"{_gains(line)}.",
        "Once a point is on it bets 5, 6, 8 and the Field, so every total but 7 pays a little. "
        f"Then one 7 takes all four bets. Here {number(_behind(cross))} of its "
        f"{number(cross.plan.players)} players ended behind.",
    ]
    if _leader(runs, BROKE) is line:
        said.append(
            "A small edge is not safe either. Odds bets swing widely, so "
            f"{number(line.went_broke)} Pass players went broke, against "
            f"{number(cross.went_broke)} with the iron cross."
        )
    return said


def _leader(runs: list[Run], share: Share) -> Run | None:
    """The run whose interval lies wholly above all the others', if there is one."""
    top = max(runs, key=lambda run: share(run).value)
    low, _ = ends(share(top))
    return top if all(ends(share(run))[1] < low for run in runs if run is not top) else None


def _most_often(runs: list[Run], share: Share, did: str) -> str:
    *_, second, first = sorted(runs, key=lambda run: share(run).value)
    if not share(first).value:
        return f"Nobody {did}."
    if all(share(run).value == 1 for run in runs):
        return f"Everybody {did}."
    most, next_most = (share_text(share(run).value, 1) for run in (first, second))
    if _leader(runs, share):
        return (
            f"{first.strategy.title} {did} most often: {most} of its players, against "
            f"{next_most} for {second.strategy.title}."
        )
    return (
        f"Too close to call: {most} {did} with {first.strategy.title} and {next_most} with "
        f"{second.strategy.title}, so luck could put either first."
    )


def _fates(run: Run) -> str:
    if run.plan.players == 1:
        end = money(int(run.final_balances[0]))
        fate = "reached the goal" if run.reached_goal else "went broke" if run.went_broke else None
        return f"The player {fate}, ending with {end}." if fate else f"The player ended with {end}."
    good = f"{_count(_ahead(run))} ended ahead"
    if run.plan.goal:
        good = f"{_count(run.reached_goal)} reached the goal"
    return f"Of {number(run.plan.players)} players, {good} and {_count(run.went_broke)} went broke."


def cost(game: str, runs: list[Run]) -> str:
    """What the systems cost in the long run, and what that figure assumes."""
    if game == "craps":
        same = "Whatever the system, total lost ÷ total wagered tends to the same"
        return " ".join([f"{same} {percent(runs[0].exact_edge, 2)}.", *_amounts_wagered(runs)])
    each = "; ".join(f"{run.strategy.title} {_gains(run)}" for run in runs)
    if game == "table":
        who = "For a player who never stops and can always cover every bet"
        return f"{who}, on every {money(STAKE)} wagered: {each}."
    return f"If Vingt-et-un took wagers, then in the long run, on every {money(STAKE)}: {each}."


def _amounts_wagered(runs: list[Run]) -> list[str]:
    least, most = (pick(runs, key=attrgetter("total_wagered")) for pick in (min, max))
    low, high = (average_money(run.total_wagered / run.plan.players, 0) for run in (least, most))
    if low == high:
        return []
    return [
        f"Wager more in all, and you can expect to lose more. Here the average player wagered "
        f"{low} with {least.strategy.title}, and {high} with {most.strategy.title}."
    ]


def _lucky(runs: list[Run]) -> list[str]:
    """Name any losing system that made a profit, which is how people come to believe in one."""
    lucky = [run.strategy.title for run in runs if run.total_lost < 0 < run.exact_edge]
    if not lucky:
        return []
    return [f"{listed(lucky)} made a profit overall in this run, but only by luck."]


def misses(runs: list[Run]) -> str:
    """Name the systems whose interval misses the long-run mark, and say that this is no fault."""
    missed = [run.strategy.title for run in runs if run.edge and not _holds_exact(run.edge, run)]
    if not missed:
        return ""
    return f"This run misses the long-run mark for {listed(missed)}. About 1 interval in 20 does."


def _holds_exact(edge: Estimate, run: Run) -> bool:
    low, high = ends(edge)
    return low <= run.exact_edge <= high


def _loss(run: Run) -> Fraction:
    """Return the long-run loss on STAKE, rounded as it is shown so that differences add up."""
    return round(run.exact_edge * STAKE, 2)


def _gains(run: Run) -> str:
    if not run.exact_edge:
        return "breaks even"
    return f"{'loses' if run.exact_edge > 0 else 'gains'} {average_money(abs(_loss(run)))}"


def _per_stake(run: Run) -> str:
    return f"{_gains(run)} of every {money(STAKE)} wagered"


def _ahead(run: Run) -> int:
    return int((run.final_balances > run.plan.bank).sum())


def _behind(run: Run) -> int:
    return int((run.final_balances < run.plan.bank).sum())


def _count(players: int) -> str:
    return number(players) if players else "nobody"
