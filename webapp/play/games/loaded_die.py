"""The registration of the loaded die."""

from collections.abc import Iterator

from webapp.play.games.registration import Registration, Row, dice_columns
from webapp.play.loaded_die import LOADED_DIE, ThrowDie, hands
from webapp.play.move import Step
from webapp.storage.state import State


def _turn_rows(before: State, step: Step) -> Iterator[Row]:
    """Yield the export's rows. They name the die, since only a teacher can download them."""
    old = hands(before)
    for number, (task, hand) in enumerate(hands(step.state).items(), start=1):
        if task not in old:
            yield {"game_number": number, "by": "house", "action": f"deal-{hand.die.name}"}
        if hand != old.get(task):
            for face in hand.latest:
                yield {"game_number": number, "action": "roll"} | dice_columns((face,))


GAME = Registration(
    name=LOADED_DIE,
    title="the mystery die",  # it appears only within a sentence
    moves=(ThrowDie,),
    entry_kinds=(),
    lesson_only=True,
    at_stake=None,
    unfinished=lambda state: {},
    clear=lambda state: state,  # a new round leaves it, or one task would mix two dice's throws
    finished_row=None,
    turn_rows=_turn_rows,
    student_row=lambda state: {},
    pages="webapp.views.playing.loaded_die:pages",
)
