"""A class's running totals, kept up in each move's transaction so that reading them is cheap."""

from collections.abc import Iterable

import sqlalchemy as sa

from webapp.engine.game import Result
from webapp.storage.database import Connection
from webapp.storage.hot import Hot
from webapp.storage.schema import class_totals, class_wins
from webapp.storage.totals import CRAPS, Totals, result_name

_WINS = result_name(CRAPS, Result.WIN)
_LOSSES = result_name(CRAPS, Result.LOSS)

_ADD = Hot(
    sa.text(
        "INSERT INTO class_totals VALUES (:class_id, :name, :total) "
        "ON CONFLICT (class_id, name) DO UPDATE SET total = class_totals.total + excluded.total"
    )
)
_MARK_GAME = Hot(
    sa.text(
        "INSERT INTO class_wins "
        "SELECT class_id, SUM(total), SUM(CASE WHEN name = :wins THEN total ELSE 0 END) "
        "FROM class_totals WHERE class_id = :class_id AND name IN (:wins, :losses) "
        "GROUP BY class_id"
    )
)


def add(connection: Connection, class_id: int, counts: Totals) -> None:
    ends_craps = counts.games(CRAPS) > 0
    # Adding 0 to the other result locks it too, so that games are numbered one at a time.
    names = {*counts, _WINS, _LOSSES} if ends_craps else {*counts}
    # Always in the same order, so that two moves can never wait for each other.
    rows = [{"class_id": class_id, "name": name, "total": counts[name]} for name in sorted(names)]
    _ADD.run_for_each(connection, rows)
    if ends_craps:
        _MARK_GAME.run(connection, {"class_id": class_id, "wins": _WINS, "losses": _LOSSES})


def read(connection: Connection, class_id: int) -> Totals:
    query = sa.select(class_totals.c.name, class_totals.c.total)
    rows = connection.execute(query.where(class_totals.c.class_id == class_id))
    return Totals({name: total for name, total in rows})  # noqa: C416 (dict() would use rows.keys)


def wins_after(
    connection: Connection, class_id: int, games: Iterable[int] | None = None
) -> list[tuple[int, int]]:
    """Return (games, wins) at these numbers of craps games, or at all of them."""
    query = sa.select(class_wins.c.games, class_wins.c.wins).where(
        class_wins.c.class_id == class_id
    )
    if games is not None:
        query = query.where(class_wins.c.games.in_(games))
    return [(row.games, row.wins) for row in connection.execute(query.order_by(class_wins.c.games))]
