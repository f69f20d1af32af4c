"""Making a move count exactly once."""

import time
from typing import TYPE_CHECKING

from webapp.engine.game import IllegalMove
from webapp.play.dice import FreshDice
from webapp.play.move import Move, Step
from webapp.play.tasks import counts_toward
from webapp.storage import seats
from webapp.storage.database import Connection
from webapp.storage.history import Logged
from webapp.storage.seats import Seat
from webapp.storage.totals import Totals

if TYPE_CHECKING:  # it needs Flask, which the rules of lessons do without
    from webapp.storage.session import SeatSession


def why_stopped(seat: Seat) -> str | None:
    """Why this seat can make no move at all, if it cannot."""
    if seat.removed:
        return "Your teacher has removed this seat from the class. They can restore it."
    if seat.settings.ended:
        return "This class has ended. You can still look at your history."
    if seat.settings.paused:
        return "Your teacher has paused play. Your game will wait for you."
    return None


def make(session: "SeatSession", move: Move) -> Step:
    """Make a move from the seat as this request read it, or raise IllegalMove or Conflict."""
    seat = session.seat
    assert seat, "a move needs a seat"
    step, logged, counts, task_counts = _work_out_own(seat, move)
    session.commit(step.state, logged, counts, task_counts)
    return step


def make_as_player(connection: Connection, seat: Seat, move: Move) -> None:
    """Make a move just as the player would, but outside a request."""
    step, logged, counts, task_counts = _work_out_own(seat, move)
    seats.save(connection, seat, step.state, logged, counts, task_counts)


def _work_out_own(seat: Seat, move: Move) -> tuple[Step, Logged, Totals, Totals | None]:
    """Work out a player's own move, under the class's settings and toward a lesson's task."""
    if reason := why_stopped(seat):
        raise IllegalMove(reason)
    step, logged, counts = work_out(seat, move.for_seat(seat))
    place = seat.place
    task_counts = (
        counts_toward(place.rules, move.name, step) if place and place.rules.game else None
    )
    return step, logged, counts, task_counts


def make_for(connection: Connection, seat: Seat, move: Move) -> None:
    """Make a move on a player's behalf, as part of a larger transaction."""
    step, logged, counts = work_out(seat, move)
    seats.save(connection, seat, step.state, logged, counts)


def work_out(seat: Seat, move: Move) -> tuple[Step, Logged, Totals]:
    """Throw the dice, and give the step, its row for the history, and the class's counts."""
    dice = FreshDice()
    step = move.take(seat.state, dice)
    logged = Logged(
        seat_id=seat.id,
        version=seat.version + 1,
        at=time.time(),
        round=seat.classroom.round if seat.classroom else None,
        move=move.name,
        choices=vars(move),
        throws=list(map(list, dice.thrown)),
        balance=step.state.balance,
        kind=step.entry.kind if step.entry else None,
        result=step.entry.result if step.entry else None,
        record=step.entry.record if step.entry else None,
    )
    return step, logged, step.counts.plus(step.class_counts)
