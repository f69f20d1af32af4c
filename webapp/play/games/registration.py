"""All that shared code needs to know about a game."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from webapp.engine.dice import Throw
from webapp.play.move import Move, Step
from webapp.storage.records import Json
from webapp.storage.state import State

Row = dict[str, object]


@dataclass(frozen=True, kw_only=True)
class Registration:
    name: str  # stored in totals, settings and the history, so it never changes
    title: str
    moves: tuple[type[Move], ...]
    entry_kinds: tuple[str, ...]  # the history entries that its moves make
    # It is played only when a lesson sets it, and no menu, history, roster or setting lists it.
    lesson_only: bool = False

    # Its part of the state.
    at_stake: Callable[[State], int] | None  # None for a game that takes no wager
    unfinished: Callable[[State], Json]  # what a new round would void, for the history to note
    clear: Callable[[State], State]  # voids it

    # Its rows in the exports.
    finished_row: Callable[[Json], Row] | None  # games.csv, from the record of a finished game
    turn_rows: Callable[[State, Step], Iterator[Row]]  # turns.csv, for one of its moves
    student_row: Callable[[State], Row]  # students.csv
    more_columns: Mapping[str, str] = field(default_factory=dict)  # such as {"turns": "pot"}

    # Where its GamePages are, as "module:name". Views import this layer, never the reverse.
    # A game that is lesson_only needs just its Blueprint there.
    pages: str


def dice_columns(throw: Throw) -> Row:
    return dict(zip(("die_1", "die_2"), throw, strict=False)) | {"total": sum(throw) or None}
