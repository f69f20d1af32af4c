"""The registration of the casino table."""

from collections.abc import Iterator
from dataclasses import replace

from webapp.engine.table.table import Table
from webapp.play import table
from webapp.play.games.registration import Registration, Row, dice_columns
from webapp.play.move import Step
from webapp.storage.state import State
from webapp.storage.totals import GAME_TITLES, TABLE, TABLE_GAINED, TABLE_THROWS


def _turn_rows(before: State, step: Step) -> Iterator[Row]:
    point: Row = {"point": before.table.point}
    entry, thrown = step.entry, step.state.last_throw
    if entry and entry.kind == table.CHIPS:
        for bet, change in entry.record.items():
            action = "bet" if change > 0 else "take-down"
            yield point | {"action": action, "bet": bet, "stake": abs(change)}
    elif entry and thrown:
        money = {"stake": thrown.before.at_stake, "gain": thrown.net}
        yield point | dice_columns(thrown.throw) | money | {"action": "roll"}


def _student_row(state: State) -> Row:
    return {"table_throws": state.totals[TABLE_THROWS], "table_gain": state.totals[TABLE_GAINED]}


GAME = Registration(
    name=TABLE,
    title=GAME_TITLES[TABLE],
    moves=(
        table.PlaceBet,
        table.RepeatBets,
        table.TakeBack,
        table.Undo,
        table.TakeDown,
        table.TakeDownAll,
        table.SetRules,
        table.RollTable,
    ),
    entry_kinds=(TABLE, table.CHIPS),
    at_stake=lambda state: state.table.at_stake,
    unfinished=lambda state: {"table": state.table.at_stake},
    clear=lambda state: replace(state, table=Table(state.table.rules), last_throw=None),
    finished_row=None,  # play at the table has no end
    turn_rows=_turn_rows,
    student_row=_student_row,
    pages="webapp.views.playing.table:PAGES",
)
