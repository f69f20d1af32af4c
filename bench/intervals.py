"""How often the lab's 95% intervals hold the true value: `python -m bench.intervals`."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from bench.figures import against
from webapp.analysis.lab import strategies
from webapp.analysis.lab.plan import Plan
from webapp.analysis.lab.simulate import Run, simulate
from webapp.analysis.statistics import Estimate
from webapp.engine.table.layout import TableRules

CROWD = 60_000  # players for each setting, who are then dealt into runs
MAX_RUNS = 600
RUN_SIZES = (1, 2, 4, 10, 30, 150)
GAMES = (1, 2, 4, 20, 200)
SETTINGS: list[dict[str, Any]] = [
    {"bank": 1000, "wager": 10},
    {"bank": 1000, "wager": 100, "goal": 2000},
    {"bank": 1000, "wager": 10, "goal": 1010, "limit": 500},  # ruin is rare
    {"bank": 50, "wager": 10, "goal": 20_000, "percent": 50},  # riches are rare
    {"bank": 50, "wager": 10, "percent": 100, "table_rules": TableRules("10x", True)},
    {"bank": 1_000_000, "wager": 1, "goal": 1_000_100, "percent": 1},
    {"bank": 1_000_000, "wager": 1, "percent": 90},
]
LONG_RUNS: list[tuple[str, str, dict[str, Any]]] = [
    ("craps", "flat", {"bank": 100, "wager": 1, "goal": 101, "games": 20_000}),
    ("craps", "flat", {"bank": 30, "wager": 1, "goal": 60, "games": 3000}),
    ("craps", "flat", {"bank": 1, "wager": 1, "games": 2000}),
    ("craps", "martingale", {"bank": 1000, "wager": 1, "games": 2000}),
    ("vingt-et-un", "best", {"bank": 1, "wager": 1, "games": 1000}),
    ("table", "field", {"bank": 100, "wager": 1, "goal": 101, "games": 3000}),
]


def split(crowd: Run, players: int) -> Iterator[Run]:
    """Players are independent, so one large run can be dealt into many small ones."""
    assert crowd.variances is not None
    plan = replace(crowd.plan, players=players)
    for start in range(0, min(crowd.plan.players // players, MAX_RUNS) * players, players):
        part = slice(start, start + players)
        yield replace(
            crowd,
            plan=plan,
            final_balances=crowd.final_balances[part],
            wagered=crowd.wagered[part],
            variances=crowd.variances[part],
        )


def true_values(game: str, crowd: Run) -> tuple[float, float]:
    """The edge and mean. Where they cannot be calculated, the whole crowd's stand in for them."""
    if game == "table":
        return crowd.edge.value if crowd.edge else 0, crowd.mean_final_balance
    edge = float(crowd.exact_edge)
    if crowd.forecast:
        return edge, crowd.forecast.mean_final_balance
    return edge, crowd.plan.bank - edge * crowd.total_wagered / crowd.plan.players


def share_holding(estimates: list[Estimate | None], truth: float) -> float:
    ends = np.array([(each.low, each.high) for each in estimates if each], dtype=float)
    if not ends.size:
        return 1  # nothing was wagered, so no interval was given
    slack = 1e-9 * abs(truth)  # a calculated truth can be out in its last few bits
    return float(np.mean((ends[:, 0] - slack <= truth) & (truth <= ends[:, 1] + slack)))


def coverage(
    game: str, name: str, plan: Plan, sizes: tuple[int, ...]
) -> dict[tuple[str, int], float]:
    """For each figure and size of run, the share of the intervals that hold the true value."""
    crowd = simulate(strategies.find(game, [name])[0], plan)
    edge, mean = true_values(game, crowd)
    found = {}
    for players in sizes:
        runs = list(split(crowd, players))
        found["edge", players] = share_holding([run.edge for run in runs], edge)
        found["mean", players] = share_holding([run.mean for run in runs], mean)
    return found


def grid() -> Iterator[tuple[str, str, dict[str, Any]]]:
    names = {game: [each.name for each in known] for game, known in strategies.STRATEGIES.items()}
    names["vingt-et-un"] = ["best", "stay-at-1", "stay-at-17", "stay-at-21"]
    for game in names:
        for name, settings, games in product(names[game], SETTINGS, GAMES):
            if name != "bold" or "goal" in settings:
                yield game, name, settings | {"games": games}
    yield from LONG_RUNS


def main() -> None:
    cells = []
    for seed, (game, name, settings) in enumerate(grid()):
        plan = Plan(**settings, players=CROWD, seed=seed)
        for (figure, players), held in coverage(game, name, plan, RUN_SIZES).items():
            cells.append((held, f"{figure} of {players} playing {name}, {settings}"))
    cells.sort()
    print(f"{len(cells):,} cells; the median holds {cells[len(cells) // 2][0]:.1%}. The worst:")
    for held, cell in cells[:10]:
        print(f"  {held:.1%} {against(held, least=0.9)} {cell}")


if __name__ == "__main__":
    main()
