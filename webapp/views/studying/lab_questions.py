"""Ready-made runs for the lab."""

from typing import Any


def _run(game: str, systems: str, **changes: int | None) -> dict[str, Any]:
    usual = {"bank": 1000, "wager": 10, "goal": 2000, "games": 200, "players": 5000, "seed": 1}
    return {"game": game, "system": systems.split(), **usual, **changes}


QUESTIONS = {
    "Does doubling after a loss work?": _run("craps", "flat martingale", goal=None, limit=500),
    "What is the best way to double a bankroll?": _run(
        "craps", "flat martingale bold", wager=50, games=1000
    ),
    "Can any system beat the house?": _run(
        "craps", "flat martingale paroli dalembert fibonacci fraction", wager=25, players=15_000
    ),
    "How much is skill worth in Vingt-et-un?": _run(
        "vingt-et-un", "best stay-at-17 stay-at-19", wager=25, games=100
    ),
    "Is the iron cross as safe as it looks?": _run(
        "table", "pass-odds place-6-8 iron-cross", games=300
    ),
}
