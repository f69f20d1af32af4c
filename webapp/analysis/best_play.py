"""Vingt-et-un, solved: what every position is worth under best play or any other strategy."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from webapp.analysis.chance import Chances, distribution, one_step
from webapp.engine.dice import Throw, every_throw
from webapp.engine.game import Action
from webapp.engine.vingt_et_un import ONE_DIE_FROM, TARGET, HouseRules, VingtEtUn

Strategy = Callable[[VingtEtUn], Action]

LETTERS = {"roll": "R", "stay": "S", "either": "="}  # for a grid of verdicts
SENSIBLE_STAYS = range(ONE_DIE_FROM, TARGET + 1)


@cache
def _shared(game: VingtEtUn) -> VingtEtUn:
    """Return one shared object for equal positions, which saves memory and speeds up the caches."""
    return game


@cache
def _one_throw_for_each_total(dice: int) -> dict[Throw, Fraction]:
    example = {sum(throw): throw for throw in every_throw(dice)}
    return distribution(lambda throw: example[sum(throw)], dice)


@cache
def _after_dice(game: VingtEtUn) -> dict[VingtEtUn, Fraction]:
    """A quicker `next_positions`, for a game in which only the total of a throw matters."""
    throws = _one_throw_for_each_total(game.dice_needed).items()
    return {_shared(game.after_throw(throw)): chance for throw, chance in throws}


@cache
def _after_action(game: VingtEtUn, action: Action) -> VingtEtUn:
    return _shared(game.after_action(action))


def action_taken(game: VingtEtUn, strategy: Strategy) -> Action:
    return strategy(game) if game.player_has_choice else game.actions[0]


def solver(strategy: Strategy) -> Callable[[VingtEtUn], Chances]:
    """Make a function that gives the chances from any position, for a player of this strategy."""

    @cache
    def chances_from(game: VingtEtUn) -> Chances:
        if outcome := game.outcome:
            return Chances.certain(outcome.result)
        if game.actions:
            return chances_from(_after_action(game, action_taken(game, strategy)))
        throws = _after_dice(game).items()
        return Chances.mix((chance, chances_from(later)) for later, chance in throws)

    return chances_from


def best_action(game: VingtEtUn) -> Action:
    """Make wins minus losses as large as possible, and stay when it makes no difference."""
    return Action.STAY if cost_of(game, Action.STAY) == 0 else Action.ROLL


chances = solver(best_action)


def worth(game: VingtEtUn, action: Action) -> Fraction:
    """The average result of this action, with best play after it."""
    return chances(_after_action(game, action)).value


@cache
def cost_of(game: VingtEtUn, action: Action) -> Fraction:
    """How much worse this action is than the best one."""
    return max(worth(game, each) for each in game.actions) - worth(game, action)


def verdict(game: VingtEtUn) -> str:
    """Return "roll", "stay" or "either", whichever is best.

    >>> verdict(VingtEtUn(player=12, house=8)), verdict(VingtEtUn(player=18, house=18))
    ('stay', 'either')
    """
    best = [action for action in game.actions if cost_of(game, action) == 0]
    return best[0].value if len(best) == 1 else "either"


def stay_at(total: int) -> Strategy:
    return lambda game: Action.STAY if game.player >= total else Action.ROLL


@cache
def chances_staying_at(total: int, rules: HouseRules) -> Chances:
    return solver(stay_at(total))(VingtEtUn(rules))


@cache
def decisions(rules: HouseRules) -> list[VingtEtUn]:
    """Every position that can arise in which the player has a choice."""
    seen: set[VingtEtUn] = set()
    waiting = [VingtEtUn(rules)]
    while waiting:
        if (game := waiting.pop()) not in seen:
            seen.add(game)
            waiting.extend(_after_dice(game) if game.rolling else ())
            waiting.extend(_after_action(game, action) for action in game.actions)
    choices = [game for game in seen if game.player_has_choice]
    return sorted(choices, key=lambda game: (game.player, game.house))


@cache
def house_finishes() -> dict[int, Fraction]:
    """The chance of each final total for a house that is left to finish."""

    def onward(game: VingtEtUn) -> dict[VingtEtUn, Fraction]:
        if game.rolling:
            return _after_dice(game)
        later = game if game.over else game.after_action(action_taken(game, stay_at(0)))
        return {later: Fraction(1)}

    games = {VingtEtUn(): Fraction(1)}
    while not all(game.over for game in games):
        games = one_step(games, onward)
    return dict(sorted((game.house, chance) for game, chance in games.items()))
