"""What a move adds to a lesson's task."""

from typing import NamedTuple

from webapp.engine.game import Result
from webapp.play.games import GAMES
from webapp.play.move import Step
from webapp.storage.lesson_state import StepRules
from webapp.storage.totals import CRAPS_GAINED, CRAPS_WAGERED, Totals

COUNTS_WAGERS = "counts_wagers"  # an option in a task's rules
_WAGER = "craps-wager"


class SettledWager(NamedTuple):
    amount: int
    won: bool
    all_in: bool


def counts_toward(task: StepRules, move_name: str, step: Step) -> Totals:
    """Only the task's own game counts, and not another that is being finished meanwhile."""
    own_moves = (move.name for game in GAMES if game.name == task.game for move in game.moves)
    if move_name not in own_moves:
        return Totals()
    counts = step.counts.plus(step.task_counts)
    if task.options.get(COUNTS_WAGERS) and (amount := counts[CRAPS_WAGERED]):
        gain = counts[CRAPS_GAINED]
        result, free_before = Result.WIN if gain > 0 else Result.LOSS, step.state.free - gain
        counts[f"{_WAGER} {amount} {result} {'all' if amount == free_before else 'part'}"] = 1
    return counts


def wagers_in(counts: Totals) -> list[SettledWager]:
    """List the wagers that a task has counted, in no order."""
    split = [(name.split(), times) for name, times in counts.items() if name.startswith(_WAGER)]
    return [
        SettledWager(int(amount), result == Result.WIN, share == "all")
        for (_, amount, result, share), times in split
        for _ in range(times)
    ]
