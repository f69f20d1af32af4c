"""The registration of classic craps."""

from collections.abc import Iterator
from dataclasses import replace

from webapp.play.craps import ChangeWager, PlaceWager, Roll
from webapp.play.games.registration import Registration, Row, dice_columns
from webapp.play.move import Step
from webapp.storage.records import Json
from webapp.storage.state import State
from webapp.storage.totals import CRAPS, CRAPS_GAINED, CRAPS_WAGERED, GAME_TITLES


def _finished_row(record: Json) -> Row:
    return {
        "game_number": record["number"],
        "wager": record["wager"],
        "turns": len(record["turns"]),
    }


def _turn_rows(before: State, step: Step) -> Iterator[Row]:
    old, new = before.craps, step.state.craps
    if not new:
        assert old, "only taking a wager back leaves no game"
        yield {"game_number": old.number, "stake": old.wager, "action": "change-wager"}
        return
    game: Row = {"game_number": new.number, "stake": new.wager}
    if not old or not new.turns:
        yield game | {"action": "wager"}
        return
    for index in range(len(old.turns), len(new.turns)):
        row = game | dice_columns(new.turns[index])
        row |= {"action": "roll", "point": new.positions[index].point}
        if new.positions[index + 1].outcome:
            yield row | {"gain": step.state.balance - before.balance}
        else:
            yield row | {"balance_after": before.balance}


def _student_row(state: State) -> Row:
    return {
        "craps_wins": state.totals.results(CRAPS, "win"),
        "craps_losses": state.totals.results(CRAPS, "loss"),
        "craps_wagered": state.totals[CRAPS_WAGERED],
        "craps_gain": state.totals[CRAPS_GAINED],
    }


GAME = Registration(
    name=CRAPS,
    title=GAME_TITLES[CRAPS],
    moves=(PlaceWager, ChangeWager, Roll),
    entry_kinds=(CRAPS,),
    at_stake=lambda state: state.open_wager,
    unfinished=lambda state: {"wager": state.open_wager},
    clear=lambda state: replace(state, craps=None),
    finished_row=_finished_row,
    turn_rows=_turn_rows,
    student_row=_student_row,
    pages="webapp.views.playing.craps:PAGES",
)
