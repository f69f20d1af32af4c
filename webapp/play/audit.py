"""Confirming that every stored balance and total follows from the history."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from webapp.play.bankroll import NewRound
from webapp.play.lesson_audit import WorkAudit, class_problems
from webapp.play.replay import replay_moves
from webapp.storage import class_totals, classes, history, roster_checks, seats
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection, Database
from webapp.storage.history import Entry
from webapp.storage.state import State
from webapp.storage.totals import CRAPS, Totals
from webapp.text import listed

# What damaged data can raise on its way through JSON and the engine.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError)


@dataclass
class Audit:
    seats: int = 0
    moves: int = 0
    classes: int = 0
    problems: list[str] = field(default_factory=list)
    class_totals: dict[int, Totals] = field(default_factory=lambda: defaultdict(Totals))


def audit(database: Database) -> Audit:
    """Check the whole database. It reads one snapshot, so play can go on meanwhile."""
    found = Audit()
    with database.snapshot() as connection:
        for seat_id in seats.ids(connection):
            found.seats += 1
            try:
                problems = list(_check_seat(connection, seat_id, found))
            except DAMAGE as error:
                problems = [f"it cannot be replayed ({error!r})"]
            found.problems += [f"Seat {seat_id}: {problem}." for problem in problems[:3]]
        for classroom in classes.every(connection):
            found.classes += 1
            problems = list(_check_class(connection, classroom, found.class_totals[classroom.id]))
            found.problems += [f"Class {classroom.code}: {problem}." for problem in problems]
    return found


def _check_seat(connection: Connection, seat_id: int, found: Audit) -> Iterator[str]:
    seat = seats.by_id(connection, seat_id)
    assert seat, "the snapshot listed it"
    state, version, work = State(), 0, WorkAudit(connection, seat)
    for each in replay_moves(history.every_move(connection, seat_id)):
        logged, state = each.logged, each.step.state
        if logged.version != version + 1:
            yield f"move {version + 1} is missing"
        version = logged.version
        found.moves += 1
        work.count(each)
        if logged.balance != state.balance:
            yield f"move {version} records a balance of {logged.balance}, not {state.balance}"
        entry = Entry(logged.kind, logged.record or {}, logged.result) if logged.kind else None
        if not _same_entry(entry, each.step.entry):
            yield f"the record of move {version} does not match its dice"
        if seat.classroom:
            totals = found.class_totals[seat.classroom.id]
            for name, more in each.step.counts.plus(each.step.class_counts).items():
                totals[name] += more

    if version != seat.version:
        yield f"it is at version {seat.version}, but its history ends at {version}"
    stored = vars(seat.state) | {"sort columns": seats.stored_sort_columns(connection, seat)}
    replayed = vars(state) | {"sort columns": seats.sort_columns(state)}
    if wrong := [name for name in replayed if stored[name] != replayed[name]]:
        yield f"the history gives a different {listed(wrong)}"
    yield from work.problems()


def _same_entry(stored: Entry | None, replayed: Entry | None) -> bool:
    """Whether a replayed entry agrees with the stored one.

    A new round's entry has no note from a game that was added later, and had nothing to void.
    """
    if stored and replayed and stored.kind == replayed.kind == NewRound.name:
        notes = {*stored.record, *replayed.record}
        return all((stored.record.get(at) or 0) == (replayed.record.get(at) or 0) for at in notes)
    return stored == replayed


def _check_class(connection: Connection, classroom: Classroom, replayed: Totals) -> Iterator[str]:
    stored = class_totals.read(connection, classroom.id)
    if wrong := sorted(name for name in {*stored, *replayed} if stored[name] != replayed[name]):
        yield f"the history gives a different total for {listed(wrong, most=5)}"
    if classroom.seat_count != len(seats.ids(connection, classroom)):
        yield "its count of seats is wrong"
    try:
        yield from class_problems(connection, classroom)
    except DAMAGE as error:
        yield f"its lessons cannot be read ({error!r})"
    try:
        yield from roster_checks.problems(connection, classroom)
    except DAMAGE as error:
        yield f"its roster or gradebook cannot be read ({error!r})"

    last_games = last_wins = 0
    steady = True
    for games, wins in class_totals.wins_after(connection, classroom.id):
        steady &= games == last_games + 1 and wins - last_wins in (0, 1)
        last_games, last_wins = games, wins
    if not steady or (last_games, last_wins) != (
        replayed.games(CRAPS),
        replayed.results(CRAPS, "win"),
    ):
        yield "its running count of craps wins does not match its games"
