"""What the craps page shows of a seat's state."""

from dataclasses import dataclass
from fractions import Fraction

from webapp.analysis import craps_odds
from webapp.engine import bankroll
from webapp.engine.craps import Craps
from webapp.engine.dice import Throw
from webapp.storage.state import State
from webapp.views.playing.reveal import MAX_THROWS, Reveal

CHIPS = (10, 50, 100, 500)


@dataclass(frozen=True)
class CrapsBoard:
    game: Craps
    turns: tuple[Throw, ...]
    wager: int  # locked in the game that is going on, or 0
    gain: int  # from the finished game that is on show, or 0
    is_broke: bool
    is_first_wager: bool
    chips: list[int]

    @property
    def last_throw(self) -> Throw:
        return self.turns[-1] if self.turns else ()

    @property
    def chance(self) -> Fraction:
        return craps_odds.chances(self.game if self.wager else Craps()).win


def board(state: State) -> CrapsBoard:
    record = state.craps
    # A finished game leaves the stage once another game has changed the balance.
    if record and record.balance_after not in (None, state.balance):
        record = None
    game = record.game if record else Craps()
    return CrapsBoard(
        game=game,
        turns=record.turns if record else (),
        wager=state.open_wager,
        gain=bankroll.winnings(record.wager, game.outcome.result) if record and game.outcome else 0,
        is_broke=bankroll.is_broke(state.balance),
        is_first_wager=not state.craps and state.balance == state.starting_balance,
        chips=[chip for chip in CHIPS if chip < state.free],
    )


def reveal(before: State | None, after: State) -> Reveal | None:
    """Return the cues that animate the throws between these states, if there were any."""
    if not before or not before.open_wager or not before.craps or not after.craps:
        return None
    turns, cues = after.craps.turns, Reveal()
    for index in range(len(before.craps.turns), len(turns))[-MAX_THROWS:]:
        position = after.craps.positions[index + 1]
        cues.throw_at_craps(turns[index], None if position.outcome else position.point)
    return cues
