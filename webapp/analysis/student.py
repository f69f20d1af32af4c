"""Try out your own strategy, in your own Python. See docs/python-api.md."""

from collections.abc import Callable
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np

from webapp.analysis import best_play
from webapp.analysis.chance import Chances
from webapp.analysis.lab.crowd import Numbers
from webapp.analysis.lab.plan import Plan
from webapp.analysis.lab.simulate import Run, simulate
from webapp.analysis.lab.strategies import Strategy, at_craps
from webapp.analysis.lab.systems import System
from webapp.engine.bankroll import SMALLEST_WAGER
from webapp.engine.game import Action, Result
from webapp.engine.vingt_et_un import HouseRules, VingtEtUn


def exact_chances(
    strategy: Callable[[int, int], str], *, stay_is_final: bool = False, both_bust: str = "loss"
) -> Chances:
    """Solve Vingt-et-un for `strategy(you, house)`, which returns "roll" or "stay"."""

    def choose(game: VingtEtUn) -> Action:
        answer = strategy(game.player, game.house)
        if str(answer).strip().lower() not in game.actions:
            raise ValueError(
                f"With you={game.player} and house={game.house} your strategy returned "
                f'{answer!r}. It must return "roll" or "stay".'
            )
        return Action(answer.strip().lower())

    return best_play.solver(choose)(VingtEtUn(HouseRules(stay_is_final, Result(both_bust))))


def simulate_betting(bet: Callable[[int, int], int], **settings: Any) -> Run:
    """Simulate craps for `bet(balance, last)`, which returns the next wager.

    `last` is what the player's last game gained: 100 after winning $100, -100 after losing it, and
    0 before the first game. The settings are those of `Plan`.
    """

    def checked(balance: int, last: int, plan: Plan) -> int:
        if not SMALLEST_WAGER <= balance < plan.stop_at:
            return 0
        wager = bet(balance, last)
        if isinstance(wager, bool) or not isinstance(wager, Integral) or wager < SMALLEST_WAGER:
            raise ValueError(
                f"With balance={balance} and last={last} your function returned {wager!r}. "
                f"It must return a whole number, {SMALLEST_WAGER} or more."
            )
        return min(int(wager), balance)

    def system(plan: Plan) -> System:
        def wanted(balances: Numbers, lasts: Numbers) -> Numbers:
            players = zip(balances.tolist(), lasts.tolist(), strict=True)
            return np.array([checked(balance, last, plan) for balance, last in players])

        return System(wanted, remember=lambda last, gain: gain)

    strategy = Strategy("yours", "Your system", "", partial(at_craps, system))
    # The function might throw its own dice, and then a forecast would be wrong.
    return simulate(strategy, Plan(**settings), forecast=False)
