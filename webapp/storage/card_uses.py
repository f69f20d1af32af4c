"""Which browsers a seat card let into a seat, so that undoing a wrong match can put them out.

The caller has locked the seat's class.
"""

import sqlalchemy as sa

from webapp.storage import seats
from webapp.storage.database import Connection
from webapp.storage.keys import new_code
from webapp.storage.schema import browsers, card_uses
from webapp.storage.seats import RECOVERY_CODE_LENGTH, Seat

_RECORD = sa.text("INSERT INTO card_uses VALUES (:seat_id, :browser) ON CONFLICT DO NOTHING")


def record(connection: Connection, seat: Seat, browser: str) -> None:
    connection.execute(_RECORD, {"seat_id": seat.id, "browser": browser})


def undo(connection: Connection, seat: Seat) -> bool:
    """Sign out the browsers that a card let into a seat, and return whether there were any.

    They could read the seat's recovery code, so that changes too. Other browsers keep the seat.
    """
    of_seat = card_uses.delete().where(card_uses.c.seat_id == seat.id)
    let_in = connection.scalars(of_seat.returning(card_uses.c.browser)).all()
    if let_in:
        seats.change(connection, seat, recovery_code=new_code(RECOVERY_CODE_LENGTH))
        theirs = sa.and_(browsers.c.seat_id == seat.id, browsers.c.browser.in_(let_in))
        connection.execute(browsers.delete().where(theirs))
    return bool(let_in)
