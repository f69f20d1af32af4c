"""A class's data as rows, a few at a time. The columns are documented in docs/data.md."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from webapp.analysis import best_play
from webapp.analysis.review import review
from webapp.engine.dice import Throw
from webapp.engine.vingt_et_un import Side
from webapp.play.bankroll import NewRound, StartOver
from webapp.play.replay import Replayed, replay_moves
from webapp.play.table import CHIPS
from webapp.storage import history, seats, totals
from webapp.storage.classes import Classroom
from webapp.storage.database import Database
from webapp.storage.history import Logged
from webapp.storage.seats import Seat
from webapp.storage.totals import CRAPS, TABLE, VINGT_ET_UN

Row = dict[str, object]


@dataclass(frozen=True)
class Export:
    own_columns: str
    seat_rows: Callable[[Seat, Iterator[Logged]], Iterator[Row]]

    @property
    def columns(self) -> list[str]:
        return ["player_id", "seat", "player", *self.own_columns.split()]

    def rows(self, database: Database, classroom: Classroom) -> Iterator[Row]:
        """No connection is held while a row waits for a slow download."""
        with database.reading() as connection:
            seat_ids = seats.ids(connection, classroom)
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


def _dice(throw: Throw) -> Row:
    return dict(zip(("die_1", "die_2"), throw, strict=False)) | {"total": sum(throw) or None}


def _games(seat: Seat, log: Iterator[Logged]) -> Iterator[Row]:
    for logged in log:
        if logged.result and (record := logged.record):
            yield _when(logged) | {
                "game": logged.kind,
                "game_number": record["number"],
                "result": logged.result,
                "wager": record.get("wager"),
                "turns": len(record["turns"]),
                "stay_is_final": record.get("stay_is_final"),
                "both_bust": record.get("both_bust"),
            }


def _turns(seat: Seat, log: Iterator[Logged]) -> Iterator[Row]:
    for each in replay_moves(log):
        shared = _when(each.logged) | {"move": each.logged.version, "by": Side.PLAYER}
        for rows in (_craps_turns, _vingt_et_un_turns, _table_turns, _fresh_bankrolls):
            yield from (shared | row for row in rows(each))


def _craps_turns(move: Replayed) -> Iterator[Row]:
    old, new = move.before.craps, move.step.state.craps
    if not new or new == old:
        return
    game: Row = {"game": CRAPS, "game_number": new.number, "stake": new.wager}
    if not old or not new.turns:
        yield game | {"action": "wager"}
        return
    for index in range(len(old.turns), len(new.turns)):
        row = (
            game | _dice(new.turns[index]) | {"action": "roll", "point": new.positions[index].point}
        )
        if new.positions[index + 1].outcome:
            yield row | {"gain": move.step.state.balance - move.before.balance}
        else:
            yield row | {"balance_after": move.before.balance}


def _vingt_et_un_turns(move: Replayed) -> Iterator[Row]:
    old, new = move.before.vingt_et_un, move.step.state.vingt_et_un
    if not old or not new or new == old:
        return
    turns = review(new.rules, new.turns).turns
    for index in range(len(old.turns), len(turns)):
        turn, game = turns[index], turns[index].before
        row = _dice(turn.throw) | {"game": VINGT_ET_UN, "game_number": new.number, "by": game.turn}
        row |= {"action": turn.action, "you": game.player, "house": game.house}
        if game.player_has_choice:
            best, cost = best_play.verdict(game), float(turn.cost)
            row |= {"best": best, "cost": cost, "coached": index in new.coached}
        yield row


def _table_turns(move: Replayed) -> Iterator[Row]:
    table: Row = {"game": TABLE, "point": move.before.table.point}
    entry, thrown = move.step.entry, move.step.state.last_throw
    if entry and entry.kind == CHIPS:
        for bet, change in entry.record.items():
            action = "bet" if change > 0 else "take-down"
            yield table | {"action": action, "bet": bet, "stake": abs(change)}
    elif entry and entry.kind == TABLE and thrown:
        money = {"stake": thrown.before.at_stake, "gain": thrown.net}
        yield table | _dice(thrown.throw) | money | {"action": "roll"}


def _fresh_bankrolls(move: Replayed) -> Iterator[Row]:
    if move.logged.move == StartOver.name:
        yield {"action": StartOver.name}
    elif move.logged.move == NewRound.name:
        yield {"action": NewRound.name, "by": "teacher", "stake": move.before.at_stake}


def _students(seat: Seat, log: Iterator[Logged]) -> Iterator[Row]:
    state, counted = seat.state, seat.state.totals
    yield {
        "removed": seat.removed,
        "last_move_utc": _time(seat.active_at),
        "balance": state.balance,
        "starting_balance": state.starting_balance,
        "craps_wins": counted.results(CRAPS, "win"),
        "craps_losses": counted.results(CRAPS, "loss"),
        "craps_wagered": counted[totals.CRAPS_WAGERED],
        "craps_gain": counted[totals.CRAPS_GAINED],
        "vingt_et_un_wins": counted.results(VINGT_ET_UN, "win"),
        "vingt_et_un_ties": counted.results(VINGT_ET_UN, "tie"),
        "vingt_et_un_losses": counted.results(VINGT_ET_UN, "loss"),
        "decisions": counted[totals.DECISIONS],
        "mistakes": counted[totals.MISTAKES],
        "cost_per_decision": state.cost_per_decision if counted[totals.DECISIONS] else None,
        "table_throws": counted[totals.TABLE_THROWS],
        "table_gain": counted[totals.TABLE_GAINED],
    }


EXPORTS = {
    "games": Export(
        "round time_utc game game_number result wager balance_after turns stay_is_final both_bust",
        _games,
    ),
    "turns": Export(
        "round time_utc move game game_number by action die_1 die_2 total point you house "
        "best cost coached bet stake gain balance_after",
        _turns,
    ),
    "students": Export(
        "removed last_move_utc balance starting_balance craps_wins craps_losses craps_wagered "
        "craps_gain vingt_et_un_wins vingt_et_un_ties vingt_et_un_losses decisions mistakes "
        "cost_per_decision table_throws table_gain",
        _students,
    ),
}
