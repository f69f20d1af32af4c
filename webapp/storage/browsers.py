"""Which seats each browser points at, and which of them it is using.

On PostgreSQL, transactions avoid deadlock by taking their locks in one order: the browser's own
lock, a class, seats by ascending id, and last the rows of `browsers`.
"""

from collections.abc import Collection

import sqlalchemy as sa

from webapp.storage import seats
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.hot import Hot
from webapp.storage.schema import browsers
from webapp.storage.schema import seats as seats_table
from webapp.storage.seats import Seat

ALONE = 0

_SEATS = seats.SELECT.join(browsers, browsers.c.seat_id == seats_table.c.id).where(
    browsers.c.browser == sa.bindparam("browser")
)
# With no class seat in use, a browser is back at the seat where it plays alone.
_CURRENT = Hot(
    _SEATS.where(browsers.c.active | (browsers.c.place == ALONE)).order_by(browsers.c.active.desc())
)
_POINT = sa.text(
    # From the seat's own row, so that nothing happens if it has just been deleted or reset.
    "INSERT INTO browsers SELECT :browser, COALESCE(class_id, :alone), id, true "
    "FROM seats WHERE id = :seat_id AND recovery_code = :recovery_code "
    "ON CONFLICT (browser, place) DO UPDATE SET seat_id = excluded.seat_id, active = true"
)


def current_seat(connection: Connection, browser: str) -> Seat | None:
    rows = _CURRENT.run(connection, {"browser": browser}).fetchall()
    return seats.from_row(rows[0]) if rows else None


def all_seats(connection: Connection, browser: str) -> list[Seat]:
    rows = connection.execute(_SEATS.order_by(browsers.c.place), {"browser": browser})
    return list(map(seats.from_row, rows))


def seat_in(connection: Connection, browser: str, classroom: Classroom | None) -> Seat | None:
    query = _SEATS.where(browsers.c.place == (classroom.id if classroom else ALONE))
    row = connection.execute(query, {"browser": browser}).first()
    return seats.from_row(row) if row else None


def lock(connection: Connection, browser: str) -> None:
    """Lock a browser, so that a double tap's second request waits. SQLite has only one writer."""
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.func.hashtext(browser))))


def _lock_with_seats(connection: Connection, browser: str, *other_seat_ids: int) -> None:
    """Lock a browser and its seats.

    Call this before changing a browser's rows, which go when their seat is deleted or reset.
    """
    if connection.dialect.name != "postgresql":
        return
    lock(connection, browser)
    held = connection.scalars(sa.select(browsers.c.seat_id).where(browsers.c.browser == browser))
    seat_id = seats_table.c.id
    query = sa.select(seat_id).where(seat_id.in_([*held, *other_seat_ids])).order_by(seat_id)
    # FOR KEY SHARE, which holds off a deletion or a new recovery code, but not a move.
    connection.execute(query.with_for_update(read=True, key_share=True))


def stand_up(connection: Connection, browser: str) -> None:
    _lock_with_seats(connection, browser)
    connection.execute(browsers.update().where(browsers.c.browser == browser).values(active=False))


def sit_at(connection: Connection, browser: str, seat: Seat, forget_others: bool = False) -> bool:
    """Put a browser in a seat.

    Return False, and change nothing, if the seat was deleted or reset after it was read.

    This pushes out the seat that the browser had in that place, so for a person call
    `seating.take`. Call `forget` after this and never before, which would lock seats out of order.
    """
    _lock_with_seats(connection, browser, seat.id)
    as_read = {"seat_id": seat.id, "recovery_code": seat.recovery_code}
    if not connection.execute(_POINT, {"browser": browser, "alone": ALONE, **as_read}).rowcount:
        return False
    change = browsers.delete() if forget_others else browsers.update().values(active=False)
    connection.execute(change.where(browsers.c.browser == browser, browsers.c.seat_id != seat.id))
    return True


def forget(connection: Connection, browser: str, seat_ids: Collection[int] | None = None) -> None:
    """Take these seats from a browser, or else all that it has. The seats themselves are kept."""
    _lock_with_seats(connection, browser)
    rows = browsers.delete().where(browsers.c.browser == browser)
    connection.execute(rows if seat_ids is None else rows.where(browsers.c.seat_id.in_(seat_ids)))
