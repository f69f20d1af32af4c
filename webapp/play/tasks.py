"""What a move adds to a lesson's task."""

from webapp.play.games import GAMES
from webapp.play.move import Step
from webapp.storage.lesson_state import StepRules
from webapp.storage.totals import Totals


def counts_toward(task: StepRules, move_name: str, step: Step) -> Totals:
    """Only the task's own game counts, and not another that is being finished meanwhile."""
    own_moves = (move.name for game in GAMES if game.name == task.game for move in game.moves)
    return step.counts.plus(step.task_counts) if move_name in own_moves else Totals()
