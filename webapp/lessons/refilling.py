"""Starting everyone on the same bankroll, in a task that asks for it."""

from webapp.lessons import audiences
from webapp.lessons.locking import LockedClass
from webapp.lessons.steps import FRESH_BANKROLL
from webapp.play.bankroll import NewRound
from webapp.play.making import make_for
from webapp.storage import lesson_work, seats
from webapp.storage.database import Connection
from webapp.storage.lesson_groups import Group
from webapp.storage.lesson_runs import LessonRun
from webapp.storage.lesson_state import StepRules
from webapp.storage.seats import Seat


def refill_group(held: LockedClass, run: LessonRun, group: Group) -> None:
    """Refill a group that has just come to its present step for the first time."""
    rules = run.steps[group.step - 1]
    if rules.options.get(FRESH_BANKROLL):
        theirs = {seat.id for each in audiences.students_of(*held, group) for seat in each.seats}
        for seat in seats.lock_all(*held):
            if seat.id in theirs:
                refill(held.connection, seat, run.id, rules)


def refill(connection: Connection, seat: Seat, run_id: int, rules: StepRules) -> None:
    """Give a locked seat the class's bankroll, unless it has that or has begun the task."""
    bankroll, state = seat.settings.bankroll, seat.state
    if not rules.options.get(FRESH_BANKROLL) or state.balance == state.free == bankroll:
        return
    if not lesson_work.find(connection, run_id, rules.key, seat.id).stretches:
        make_for(connection, seat, NewRound(bankroll))
