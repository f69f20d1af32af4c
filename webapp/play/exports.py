"""A class's data as rows, a few at a time. The columns are documented in docs/data.md."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby

from webapp.play.bankroll import NewRound, StartOver
from webapp.play.games import GAMES
from webapp.play.replay import replay_moves
from webapp.storage import history, lesson_runs, lesson_work, roster_lines, seat_lists
from webapp.storage.classes import Classroom
from webapp.storage.database import Database
from webapp.storage.history import Logged
from webapp.storage.lesson_runs import LessonRun
from webapp.storage.lesson_work import Work
from webapp.storage.seats import Seat
from webapp.storage.sections import seats_in_section
from webapp.storage.state import State

Row = dict[str, object]

SEATS_AT_ONCE = 50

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
    has_places: bool = False  # whether each row also says in which lesson and section it was made

    @property
    def columns(self) -> list[str]:
        places = ["lesson", "step", "section"] if self.has_places else []
        return ["player_id", "seat", "player", *self.own_columns.split(), *places]

    def rows(
        self, database: Database, classroom: Classroom, section: str | None = None
    ) -> Iterator[Row]:
        """Yield a class's rows. No connection is held while a row waits for a slow download."""
        with database.reading() as connection:
            seat_ids = sorted(seats_in_section(connection, classroom, section))
            runs = lesson_runs.of_class(connection, classroom.id) if self.has_places else []
        for seat in _seats(database, seat_ids):
            who = {"player_id": seat.id, "seat": seat.number, "player": seat.name}
            for place, log in self._by_place(database, seat, runs):
                yield from (who | row | place for row in self.seat_rows(seat, log))

    def _by_place(
        self, database: Database, seat: Seat, runs: Sequence[LessonRun]
    ) -> Iterator[tuple[Row, Iterator[Logged]]]:
        """Split a seat's history into stretches that were made in one task, or outside any."""
        if not self.has_places:
            yield {}, _log(database, seat)
            return
        with database.reading() as connection:
            line = roster_lines.by_seat(connection, seat.id)
            tasks = _tasks_by_move(lesson_work.of_seat(connection, seat.id), runs)
        for task, log in groupby(_log(database, seat), lambda each: tasks.get(each.version, {})):
            yield task | {"section": line.section if line else None}, log


def _tasks_by_move(work: Iterable[Work], runs: Sequence[LessonRun]) -> dict[int, Row]:
    """Return the lesson and step of each move that was made in a task, by its version."""
    by_id, found = {run.id: run for run in runs}, dict[int, Row]()
    for each in work:
        if each.stretches and (run := by_id.get(each.run_id)):
            task: Row = {"lesson": run.lesson, "step": list(run.by_key).index(each.step) + 1}
            for first, last in each.stretches:
                found |= dict.fromkeys(range(first, last + 1), task)
    return found


def _seats(database: Database, seat_ids: Sequence[int]) -> Iterator[Seat]:
    for start in range(0, len(seat_ids), SEATS_AT_ONCE):
        with database.reading() as connection:
            batch = seat_lists.with_ids(connection, seat_ids[start : start + SEATS_AT_ONCE])
        yield from batch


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
    return Export(" ".join([columns, *added]), rows, has_places=name == "games")


EXPORTS = {name: export(name) for name in ("games", "turns", "students")}
