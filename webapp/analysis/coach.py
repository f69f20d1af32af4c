"""The coach: the best move in Vingt-et-un, and one sentence that says why.

The solver picks the move. The sentence only explains it, with figures counted from the engine.

>>> found = advice(VingtEtUn(player=18, house=19))
>>> found.headline, found.reason
('Roll.', 'Staying loses for certain, and 3 faces in 6 do not bust you.')
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from webapp.analysis import best_play
from webapp.analysis.chance import Chances
from webapp.engine.dice import every_throw
from webapp.engine.game import Action
from webapp.engine.vingt_et_un import HOUSE_STAYS_FROM, HouseRules, VingtEtUn, dice_for, is_bust
from webapp.text import percent, plural

HEADLINES = {"roll": "Roll.", "stay": "Stay.", "either": "Roll or stay."}


@dataclass(frozen=True)
class Advice:
    verdict: str  # "roll", "stay" or "either"
    reason: str
    chances: dict[Action, Chances]  # after each move, with best play from then on

    @property
    def headline(self) -> str:
        return HEADLINES[self.verdict]


@cache
def advice(game: VingtEtUn) -> Advice:
    """Return the best move and its reason, in a position where the player has a choice."""
    chances = {action: best_play.chances(game.after_action(action)) for action in game.actions}
    return Advice(best_play.verdict(game), _reason(game, chances), chances)


@dataclass(frozen=True)
class _Ways:
    """How many of the equally likely throws do something. It reads as "3 faces in 6"."""

    count: int
    dice: int

    @property
    def is_certain(self) -> bool:
        return self.count == len(every_throw(self.dice))

    def __str__(self) -> str:
        noun = "face" if self.dice == 1 else "throw"
        return f"{plural(self.count, noun)} in {len(every_throw(self.dice))}"


def _ways(total: int, counts: Callable[[int], bool]) -> _Ways:
    """The throws from this total that lead to a total that `counts`."""
    dice = dice_for(total)
    return _Ways(sum(counts(total + sum(throw)) for throw in every_throw(dice)), dice)


def _reason(game: VingtEtUn, chances: dict[Action, Chances]) -> str:
    if game.house >= HOUSE_STAYS_FROM:
        return _when_the_house_has_stopped(game)
    if _ways(game.player, is_bust).is_certain:
        return f"The house cannot beat {game.player}, and any roll busts you."
    if not game.rules.stay_is_final:
        return _when_you_can_wait(game)
    if best_play.verdict(game) == "roll":
        return _for_rolling_before_a_final_stay(game, chances)
    not_losing, busting = 1 - chances[Action.STAY].loss, _ways(game.player, is_bust)
    return (
        f"Your {game.player} wins or ties {percent(not_losing, 0)} of the time, "
        f"while a roll busts you on {busting}."
    )


def _how_safe_a_roll_is(game: VingtEtUn) -> str:
    safe = _ways(game.player, lambda total: not is_bust(total))
    if safe.is_certain:
        return "this roll cannot bust you"
    return f"{safe} {'does' if safe.count == 1 else 'do'} not bust you"


def _when_the_house_has_stopped(game: VingtEtUn) -> str:
    if game.player > game.house:
        return f"The house has stopped on {game.house}, so staying wins for certain."
    if game.player < game.house:
        return f"Staying loses for certain, and {_how_safe_a_roll_is(game)}."
    winning = _ways(game.player, lambda total: not is_bust(total))
    busting = _ways(game.player, is_bust)
    if busting.is_certain:
        return "Staying ties for certain, and any roll busts you."
    if winning.count > busting.count:
        return f"Staying only ties. A roll wins on {winning} and busts you on just {busting.count}."
    if winning.count < busting.count:
        return f"Staying ties. A roll busts you on {busting} and wins on just {winning.count}."
    return f"Staying ties. A roll evens out: it wins on {winning} and busts you on {busting.count}."


def _when_you_can_wait(game: VingtEtUn) -> str:
    busting = _ways(game.player, is_bust)
    if busting.count:
        return (
            "The house must still roll, and you can roll after it. "
            f"Rolling now busts you on {busting}."
        )
    return "This roll cannot bust you, and making it after the house's roll works just as well."


def _for_rolling_before_a_final_stay(game: VingtEtUn, chances: dict[Action, Chances]) -> str:
    if game.player <= HOUSE_STAYS_FROM:
        return f"A final stay wins only if the house busts, and {_how_safe_a_roll_is(game)}."
    if_both_bust_lost = replace(game, rules=replace(game.rules, both_bust=HouseRules.both_bust))
    if best_play.verdict(if_both_bust_lost) != "roll":
        return (
            f"A close call: the house's next roll busts it on {_ways(game.house, is_bust)}, "
            "and then even your bust is a tie."
        )
    staying, rolling = chances[Action.STAY].win, chances[Action.ROLL].win
    return (
        f"From {game.house} the house usually beats {game.player}. "
        f"Staying wins only {percent(staying, 0)} of the time, "
        f"and rolling {percent(rolling, 0)}."
    )
