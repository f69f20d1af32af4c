"""Playing a seat's history again, on the dice that it recorded."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from webapp.engine.game import IllegalMove
from webapp.play.bankroll import NewRound, SitDown, StartOver
from webapp.play.dice import RecordedDice
from webapp.play.games import GAMES
from webapp.play.move import Move, Step
from webapp.storage.history import Logged
from webapp.storage.state import State


def _moves_by_name() -> dict[str, type[Move]]:
    kinds: list[type[Move]] = [SitDown, StartOver, NewRound]
    kinds += [kind for game in GAMES for kind in game.moves]
    return {kind.name: kind for kind in kinds}


MOVES = _moves_by_name()


@dataclass(frozen=True)
class Replayed:
    logged: Logged
    before: State
    step: Step


def replay_moves(log: Iterable[Logged]) -> Iterator[Replayed]:
    state, kinds = State(), _moves_by_name()
    for logged in log:
        dice = RecordedDice(logged.throws)
        step = kinds[logged.move](**logged.choices).take(state, dice)
        if dice.left:
            raise IllegalMove("The move has more dice than it needs.")
        yield Replayed(logged, state, step)
        state = step.state
