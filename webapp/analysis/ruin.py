"""The gambler's ruin: the chance of reaching a goal before going broke, however long it takes."""

from fractions import Fraction

from webapp.analysis import craps_odds
from webapp.analysis.settings import MOST_MONEY, BadSetting, check_goal, check_range
from webapp.engine import bankroll
from webapp.engine.game import Result

MOST_BALANCES = 5_000


def chance_of_goal(bank: int, wager: int, goal: int) -> Fraction:
    """For the same wager in every game. A player who cannot cover it bets what is left.

    >>> round(float(chance_of_goal(1000, 100, 2000)), 6)
    0.429756
    """
    check_range("bank", bank, 1, MOST_MONEY)
    check_range("wager", wager, 1, MOST_MONEY)
    check_goal(goal, bank)
    chances = craps_odds.chances()
    against = chances.loss / chances.win

    # A run is a walk in steps of one wager, up to the goal or down to the small change. Betting
    # the change and winning starts another run, so the runs form a chain that ends or repeats.
    runs: dict[int, tuple[Fraction, Fraction]] = {}
    balance, balances = bank, 0
    while 0 < balance < goal and balance not in runs:
        steps, change = divmod(balance, wager)
        steps_to_goal = -((change - goal) // wager)
        balances += steps_to_goal
        if balances > MOST_BALANCES:
            raise BadSetting(
                "wager",
                f"Wager gives more than {MOST_BALANCES:,} possible balances, which is this "
                "calculator's limit. Try a larger wager that divides the bankroll evenly.",
            )
        arrives = (1 - against**steps) / (1 - against**steps_to_goal)
        runs[balance] = (arrives, (1 - arrives) * chances.win)
        balance = change + bankroll.winnings(change, Result.WIN)

    chain = list(runs.values())
    if balance not in runs:
        return _back_through(chain, Fraction(balance >= goal))
    repeat_from = list(runs).index(balance)
    loop = chain[repeat_from:]
    first_lap = _back_through(loop, Fraction(0))
    another_lap = _back_through(loop, Fraction(1)) - first_lap
    return _back_through(chain[:repeat_from], first_lap / (1 - another_lap))


def _back_through(runs: list[tuple[Fraction, Fraction]], afterwards: Fraction) -> Fraction:
    for arrives, starts_next_run in reversed(runs):
        afterwards = arrives + starts_next_run * afterwards
    return afterwards
