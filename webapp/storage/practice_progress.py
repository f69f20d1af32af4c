"""A seat's progress in practice: one small versioned row, apart from the seat's own."""

import sqlalchemy as sa

from webapp.storage.database import Connection
from webapp.storage.records import Json, VingtEtUnRecord
from webapp.storage.schema import history, practice
from webapp.storage.seats import Conflict, Seat
from webapp.storage.totals import VINGT_ET_UN

# These two keep the search for mistakes equally quick however long the history is.
MAX_GAMES_READ = 100
MAX_MOVES_SEARCHED = 10_000


def load(connection: Connection, seat: Seat) -> tuple[int, Json | None]:
    """The row's version and progress. A seat that has not practised is at version 0."""
    query = sa.select(practice.c.version, practice.c.progress)
    row = connection.execute(query.where(practice.c.seat_id == seat.id)).first()
    return (row.version, row.progress) if row else (0, None)


def save(connection: Connection, seat: Seat, read_version: int, progress: Json) -> None:
    """Store the progress, or raise Conflict if another request got there first."""
    row = {"version": read_version + 1, "progress": progress}
    if read_version == 0:
        try:
            connection.execute(practice.insert().values(seat_id=seat.id, **row))
        except sa.exc.IntegrityError as error:
            raise Conflict from error
        return
    as_read = (practice.c.seat_id == seat.id, practice.c.version == read_version)
    if connection.execute(practice.update().where(*as_read).values(row)).rowcount != 1:
        raise Conflict


def games_since(
    connection: Connection, seat: Seat, version: int, most: int = MAX_GAMES_READ
) -> list[VingtEtUnRecord]:
    """The latest games of Vingt-et-un that the seat finished after this version of it."""
    if version >= seat.version:
        return []
    query = sa.select(history.c.record).where(
        history.c.seat_id == seat.id,
        history.c.version > max(version, seat.version - MAX_MOVES_SEARCHED),
        history.c.version <= seat.version,
        history.c.kind == VINGT_ET_UN,
    )
    latest = query.order_by(history.c.version.desc()).limit(most)
    return [VingtEtUnRecord.from_json(record) for record in connection.scalars(latest)]
