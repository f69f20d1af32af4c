"""The log of moves. Rows are only ever added."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, fields
from functools import cache
from typing import Any

import sqlalchemy as sa

from webapp.storage.database import Connection
from webapp.storage.hot import Hot, to_text
from webapp.storage.records import Json
from webapp.storage.schema import history

MOVES_AT_ONCE = 2_000


@dataclass(frozen=True)
class Entry:
    """What a move adds to the history page, such as a finished game."""

    kind: str
    record: Json
    result: str | None = None


@dataclass(frozen=True)
class Logged:
    """A row of the log: a move, the player's choices and the dice are enough to replay it."""

    seat_id: int
    version: int
    at: float
    round: int | None
    move: str
    choices: Json
    throws: list[list[int]]
    balance: int
    kind: str | None
    result: str | None
    record: Json | None


_COLUMNS = [history.c[field.name] for field in fields(Logged)]
_APPEND = Hot(history.insert())


def append(connection: Connection, logged: Logged) -> None:
    texts = {
        "choices": to_text(logged.choices),
        "throws": to_text(logged.throws),
        "record": None if logged.record is None else to_text(logged.record),
    }
    _APPEND.run(connection, vars(logged) | texts)


def _of(seat_id: int, *conditions: Any) -> Any:
    return sa.select(*_COLUMNS).where(history.c.seat_id == seat_id, *conditions)


def moves(connection: Connection, seat_id: int, after: int = 0) -> list[Logged]:
    """The next batch of a seat's moves, oldest first."""
    query = _of(seat_id, history.c.version > after).order_by(history.c.version).limit(MOVES_AT_ONCE)
    return [Logged(*row) for row in connection.execute(query)]


def every_move(connection: Connection, seat_id: int) -> Iterator[Logged]:
    after = 0
    while batch := moves(connection, seat_id, after):
        yield from batch
        after = batch[-1].version


def entries(
    connection: Connection, seat_id: int, kind: str | None, skip: int, most: int
) -> list[Logged]:
    """The moves that the history page lists, newest first."""
    wanted = history.c.kind == kind if kind else history.c.kind.is_not(None)
    query = _of(seat_id, wanted).order_by(history.c.version.desc()).offset(skip).limit(most)
    return [Logged(*row) for row in connection.execute(query)]


def entry(connection: Connection, seat_id: int, version: int) -> Logged | None:
    row = connection.execute(_of(seat_id, history.c.version == version)).first()
    return Logged(*row) if row else None


def moves_other_than(
    connection: Connection, seat_id: int, after: int, names: Collection[str], most: int
) -> list[Logged]:
    """The first moves after this version that have none of these names."""
    query = _of(seat_id, history.c.version > after, history.c.move.not_in(names))
    return [Logged(*row) for row in connection.execute(query.order_by("version").limit(most))]


def balances(connection: Connection, seat_id: int, kinds: list[str], most: int) -> list[int]:
    """The balance after each of the latest entries of these kinds, oldest first."""
    rows = _balances(tuple(kinds)).run(connection, {"seat_id": seat_id, "most": most})
    return [balance for (balance,) in rows][::-1]


@cache
def _balances(kinds: tuple[str, ...]) -> Hot:
    of_kind = sa.or_(sa.false(), *(history.c.kind == kind for kind in kinds))
    query = sa.select(history.c.balance).where(
        history.c.seat_id == sa.bindparam("seat_id"), of_kind
    )
    return Hot(query.order_by(history.c.version.desc()).limit(sa.bindparam("most")))
