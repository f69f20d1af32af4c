"""Wagering on a game of craps."""

from webapp.engine.game import IllegalMove, Result

STARTING_BALANCE = 1000
SMALLEST_WAGER = 1
BROKE = "Sorry, you're broke!"


def check_wager(wager: int, balance: int) -> None:
    """
    >>> check_wager(700, balance=600)
    Traceback (most recent call last):
    webapp.engine.game.IllegalMove: Cannot wager more than $600.
    """
    if is_broke(balance):
        raise IllegalMove(BROKE)
    if wager < SMALLEST_WAGER:
        raise IllegalMove("Cannot wager less than {}.", SMALLEST_WAGER)
    if wager > balance:
        raise IllegalMove("Cannot wager more than {}.", balance)


def winnings(wager: int, result: Result) -> int:
    """A wager pays 1 to 1.

    >>> winnings(100, Result.WIN), winnings(100, Result.LOSS)
    (100, -100)
    """
    return wager * result.score


def is_broke(balance: int) -> bool:
    return balance < SMALLEST_WAGER


def closing_message(balance: int, starting_balance: int, unit: str = "money") -> str:
    if balance > starting_balance:
        return f"Congratulations! You won {unit}."
    if balance < starting_balance:
        return f"Sorry you lost {unit}. Better luck next time!"
    return "You finished exactly even. Thanks for playing!"
