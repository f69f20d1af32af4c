"""The secret part of a link to a seat. It works once, for a short time, and for that seat alone.

Addresses get into histories and logs, so it holds no recovery code. But it is signed with that
code: after a reset, or if a restored database gives the id to someone else, it no longer matches.
"""

import hmac
import re
import time
from dataclasses import dataclass

from flask import current_app

from webapp.storage import seat_admin, seats
from webapp.storage.seats import Seat
from webapp.views.shared.site import site

LINK_MINUTES = 30

_FORMAT = re.compile(r"(([0-9]{1,9})-([0-9]{1,9})-([0-9]{1,12}))-([0-9a-f]{24})")


@dataclass(frozen=True)
class Ticket:
    seat: Seat
    links_used: int  # by the seat, when this one was issued
    is_used: bool
    has_expired: bool


def _signature(facts: str, seat: Seat) -> str:
    message = f"seat link {facts} {seat.recovery_code}"
    return hmac.new(f"{current_app.secret_key!r}".encode(), message.encode(), "sha256").hexdigest()[
        :24
    ]


def issue(seat: Seat) -> str:
    with site().database.reading() as connection:
        facts = f"{seat.id}-{seat_admin.links_used(connection, seat)}-{int(time.time())}"
    return f"{facts}-{_signature(facts, seat)}"


def read(text: str) -> Ticket | None:
    match = _FORMAT.fullmatch(text.lower())
    if not match:
        return None
    facts, seat_id, links_used, issued_at, signature = match.groups()
    with site().database.reading() as connection:
        seat = seats.by_id(connection, int(seat_id))
        if not seat or not hmac.compare_digest(signature, _signature(facts, seat)):
            return None
        is_used = int(links_used) != seat_admin.links_used(connection, seat)
    # One that seems to come from the future is fine: a clock was put back, or differs from ours.
    has_expired = time.time() - int(issued_at) > LINK_MINUTES * 60
    return Ticket(seat, int(links_used), is_used, has_expired)
