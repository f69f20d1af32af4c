"""Which seats each browser points at, and which of them it is using."""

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
    # From the seat's own row, so that nothing happens if it has just been deleted.
    "INSERT INTO browsers SELECT :browser, COALESCE(class_id, :alone), id, true "
    "FROM seats WHERE id = :seat_id "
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
    """Make a double tap's second request wait for its first. SQLite has only one writer anyway."""
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.func.hashtext(browser))))


def stand_up(connection: Connection, browser: str) -> None:
    connection.execute(browsers.update().where(browsers.c.browser == browser).values(active=False))


def sit_at(connection: Connection, browser: str, seat: Seat) -> None:
    stand_up(connection, browser)
    connection.execute(_POINT, {"browser": browser, "alone": ALONE, "seat_id": seat.id})


def forget(connection: Connection, browser: str) -> None:
    connection.execute(browsers.delete().where(browsers.c.browser == browser))
