"""Where an entry loses value against best play."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from webapp.analysis import best_play
from webapp.analysis.chance import Chances, next_positions, one_step
from webapp.analysis.contest.entry import ContestEntry
from webapp.engine.game import Action
from webapp.engine.vingt_et_un import VingtEtUn


class Cost(NamedTuple):
    """What one wrong move costs an entry."""

    you: int
    house: int
    move: Action
    better: Action
    met: Fraction  # the chance that a game comes to this position
    cost: Fraction  # that chance, times how much worse the move is


def _strategy(entry: ContestEntry) -> best_play.Strategy:
    return lambda game: entry.action(game.player, game.house)


def chances_of(entry: ContestEntry) -> Chances:
    return best_play.solver(_strategy(entry))(VingtEtUn(entry.rules))


def costs_of(entry: ContestEntry) -> list[Cost]:
    """Return the entry's wrong moves, costliest first. They add up to its gap from best play."""
    choose = _strategy(entry)
    costs = [
        Cost(game.player, game.house, choose(game), best_play.best_action(game), met, met * worse)
        for game, met in _choices_met(entry).items()
        if (worse := best_play.cost_of(game, choose(game)))
    ]
    return sorted(costs, key=lambda each: (-each.cost, each.you, each.house))


def _choices_met(entry: ContestEntry) -> dict[VingtEtUn, Fraction]:
    def onward(game: VingtEtUn) -> dict[VingtEtUn, Fraction]:
        if game.over:
            return {}
        if game.rolling:
            return next_positions(game)
        return {game.after_action(best_play.action_taken(game, _strategy(entry))): Fraction(1)}

    met: dict[VingtEtUn, Fraction] = defaultdict(Fraction)
    games = {VingtEtUn(entry.rules): Fraction(1)}
    while games:
        for game, chance in games.items():
            if game.player_has_choice:
                met[game] += chance
        games = one_step(games, onward)
    return met
