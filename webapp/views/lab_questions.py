"""Ready-made runs for the lab."""

from typing import Any

_RACE = {"game": "craps", "bank": 1000, "goal": 2000, "players": 5000, "seed": 1}

QUESTIONS: dict[str, dict[str, Any]] = {
    "Does doubling after a loss work?": _RACE
    | {"system": ["flat", "martingale"], "wager": 10, "goal": None, "limit": 500, "games": 200},
    "What is the best way to double a bankroll?": _RACE
    | {"system": ["flat", "martingale", "bold"], "wager": 50, "games": 1000},
    "Can any system beat the house?": _RACE
    | {
        "system": ["flat", "martingale", "paroli", "dalembert", "fibonacci", "fraction", "bold"],
        "wager": 25,
        "games": 200,
        "players": 10_000,
    },
    "How much is skill worth in Vingt-et-un?": _RACE
    | {
        "game": "vingt-et-un",
        "system": ["best", "stay-at-17", "stay-at-19"],
        "wager": 25,
        "games": 100,
    },
    "Is the iron cross as safe as it looks?": _RACE
    | {
        "game": "table",
        "system": ["pass-odds", "place-6-8", "iron-cross"],
        "wager": 10,
        "games": 300,
    },
}
