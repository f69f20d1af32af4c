"""Playing whole games with one press, in a lesson's task in which only wins count."""

from webapp.engine.game import Result
from webapp.play import making
from webapp.play.craps import PlaceWager, Roll
from webapp.storage.seats import Seat
from webapp.storage.session import session
from webapp.storage.state import State
from webapp.storage.totals import CRAPS
from webapp.text import plural
from webapp.views.lessons.following import Signpost
from webapp.views.shared.site import my_seat

BUTTONS = {"play-1": 1, "play-5": 5}
FIRST_WAGER = 10  # filled in, since any wager will do


def games_on_offer(seat: Seat, task: Signpost | None) -> int:
    """Return how many games the task still needs, or 0 if they must be played throw by throw.

    A task with a hint says what to wager, so there each wager is the student's to place.
    """
    if not (task and seat.place and seat.place.rules.game == CRAPS) or task.hint:
        return 0
    return max(task.target - task.progress, 0)


def usual_wager(state: State) -> int:
    """Return the last wager, or a first one, as far as the player can cover it."""
    return min(state.craps.wager if state.craps else FIRST_WAGER, state.free)


def play_on(games: int) -> State:
    """Finish the game whose wager is down and play the rest, or until the money is gone.

    Each game is the two usual moves. Return the state before the last of them.
    """
    wager = my_seat().state.open_wager
    while True:
        before = my_seat().state
        after = making.make(session, Roll(to_the_end=True)).state
        games -= 1
        if not games or not after.free:
            return before
        making.make(session, PlaceWager(min(wager, after.free)))


def summary(before: State, after: State) -> str:
    won, lost = (
        after.totals.results(CRAPS, result) - before.totals.results(CRAPS, result)
        for result in (Result.WIN, Result.LOSS)
    )
    return f"You played {plural(won + lost, 'game')}: {won} won, {lost} lost."
