"""A class's data as rows, a few at a time. The columns are documented in docs/data.md."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from webapp.play.bankroll import NewRound, StartOver
from webapp.play.games import GAMES
from webapp.play.replay import replay_moves
from webapp.storage import history, seats
from webapp.storage.classes import Classroom
from webapp.storage.database import Database
from webapp.storage.history import Logged
from webapp.storage.seats import Seat
from webapp.storage.sections import seats_in_section
from webapp.storage.state import State

Row = dict[str, object]

# The games share these, and each fills in the ones that apply to it.
_GAMES_COLUMNS = (
    "round time_utc game game_number result wager balance_after turns stay_is_final both_bust"
)
_TURNS_COLUMNS = (
    "round time_utc move game game_number by action die_1 die_2 total point you house "
    "best cost coached bet stake gain balance_after"
)
_STUDENTS_COLUMNS = "removed last_move_utc balance starting_balance"


@dataclass(frozen=True)
class Export:
    own_columns: str
    seat_rows: Callable[[Seat, Iterator[Logged]], Iterator[Row]]

    @property
    def columns(self) -> list[str]:
        return ["player_id", "seat", "player", *self.own_columns.split()]

    def rows(
        self, database: Database, classroom: Classroom, section: str | None = None
    ) -> Iterator[Row]:
        """Yield a class's rows. No connection is held while a row waits for a slow download."""
        with database.reading() as connection:
            seat_ids = sorted(seats_in_section(connection, classroom, section))
        for seat_id in seat_ids:
            with database.reading() as connection:
                seat = seats.by_id(connection, seat_id)
            if seat:
                who = {"player_id": seat.id, "seat": seat.number, "player": seat.name}
                yield from (who | row for row in self.seat_rows(seat, _log(database, seat)))


def _log(database: Database, seat: Seat) -> Iterator[Logged]:
    after = 0
    while after < seat.version:
        with database.reading() as connection:
            batch = history.moves(connection, seat.id, after)
        yield from batch
        after = batch[-1].version if batch else seat.version


def _time(seconds: float) -> datetime:
    return datetime.fromtimestamp(int(seconds), UTC).replace(tzinfo=None)


def _when(logged: Logged) -> Row:
    return {"round": logged.round, "time_utc": _time(logged.at), "balance_after": logged.balance}


def _games(seat: Seat, log: Iterator[Logged]) -> Iterator[Row]:
    finished_row = {game.name: game.finished_row for game in GAMES}
    for logged in log:
        if logged.result and (own := finished_row[str(logged.kind)]):
            shared = _when(logged) | {"game": logged.kind, "result": logged.result}
            yield shared | own(logged.record or {})


def _turns(seat: Seat, log: Iterator[Logged]) -> Iterator[Row]:
    game_of = {kind.name: game for game in GAMES for kind in game.moves}
    for each in replay_moves(log):
        move = each.logged.move
        shared = _when(each.logged) | {"move": each.logged.version, "by": "player"}
        if game := game_of.get(move):
            for row in game.turn_rows(each.before, each.step):
                yield shared | {"game": game.name} | row
        elif move == StartOver.name:
            yield shared | {"action": move}
        elif move == NewRound.name:
            yield shared | {"action": move, "by": "teacher", "stake": each.before.at_stake}


def _in_games(state: State) -> Row:
    return {name: value for game in GAMES for name, value in game.student_row(state).items()}


def _students(seat: Seat, log: Iterator[Logged]) -> Iterator[Row]:
    yield {
        "removed": seat.removed,
        "last_move_utc": _time(seat.active_at),
        "balance": seat.state.balance,
        "starting_balance": seat.state.starting_balance,
        **_in_games(seat.state),
    }


def export(name: str) -> Export:
    """The export called "games", "turns" or "students", with every registered game's columns."""
    columns, rows = {
        "games": (_GAMES_COLUMNS, _games),
        "turns": (_TURNS_COLUMNS, _turns),
        "students": (" ".join([_STUDENTS_COLUMNS, *_in_games(State())]), _students),
    }[name]
    added = [game.more_columns[name] for game in GAMES if name in game.more_columns]
    return Export(" ".join([columns, *added]), rows)


EXPORTS = {name: export(name) for name in ("games", "turns", "students")}
