"""Checking the numbers that are given to a calculator or to the lab."""


class BadSetting(ValueError):
    """A setting that cannot be used. The message names it, and `field` says which it is."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


MOST_MONEY = 1_000_000_000

LABELS = {
    "bank": "Bankroll",
    "wager": "Wager",
    "goal": "Goal",
    "limit": "Table limit",
    "games": "Games",
    "players": "Players",
    "percent": "Percent",
    "seed": "Seed",
}


def check_range(field: str, number: int, least: int, most: int) -> None:
    if not isinstance(number, int) or not least <= number <= most:
        message = f"{LABELS[field]} must be a whole number from {least:,} to {most:,}."
        raise BadSetting(field, message)


def check_goal(goal: int, bank: int) -> None:
    check_range("goal", goal, 1, MOST_MONEY)
    if goal <= bank:
        raise BadSetting("goal", f"Goal must be more than the bankroll of {bank:,}.")
