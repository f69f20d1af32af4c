"""Playing a seat's history again, on the dice that it recorded."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from webapp.engine.game import IllegalMove
from webapp.play import bankroll, craps, table, vingt_et_un
from webapp.play.dice import RecordedDice
from webapp.play.move import Move, Step
from webapp.storage.history import Logged
from webapp.storage.state import State

_KINDS: list[type[Move]] = [
    bankroll.SitDown,
    bankroll.StartOver,
    bankroll.NewRound,
    craps.PlaceWager,
    craps.Roll,
    vingt_et_un.NewGame,
    vingt_et_un.SwitchCoach,
    vingt_et_un.Decide,
    table.PlaceBet,
    table.RepeatBets,
    table.TakeDown,
    table.SetRules,
    table.RollTable,
]
MOVES = {kind.name: kind for kind in _KINDS}


@dataclass(frozen=True)
class Replayed:
    logged: Logged
    before: State
    step: Step


def replay_moves(log: Iterable[Logged]) -> Iterator[Replayed]:
    state = State()
    for logged in log:
        dice = RecordedDice(logged.throws)
        step = MOVES[logged.move](**logged.choices).take(state, dice)
        if dice.left:
            raise IllegalMove("The move has more dice than it needs.")
        yield Replayed(logged, state, step)
        state = step.state
