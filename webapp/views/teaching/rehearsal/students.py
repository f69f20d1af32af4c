"""Having a rehearsal's students do the present step. Asking twice does no harm."""

import math
import time
from contextlib import suppress
from random import Random

from webapp.engine.game import IllegalMove
from webapp.storage import classes, lesson_work, seats
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection, Database
from webapp.views.lessons import taking_part
from webapp.views.lessons.steps import Show


def waiting(connection: Connection, rehearsal: Classroom, with_phone: bool = False) -> list[int]:
    """The seats that have yet to do this step. The one on the phone is left for the teacher to
    try, unless it is wanted `with_phone`."""
    assert rehearsal.settings.rehearsed_by, "nothing is ever simulated in a real class"
    if not rehearsal.lesson or (place := rehearsal.lesson.place()).rules.kind == Show.kind:
        return []
    work = lesson_work.of_step(connection, place.run, place.rules.key)
    everyone = seats.ids(connection, rehearsal)[0 if with_phone else 1 :]
    return [seat for seat in everyone if seat not in work or not work[seat].is_done]


def work(
    database: Database, code: str, with_phone: bool = False, seconds: float = math.inf
) -> None:
    """Take the students one at a time, for about so many `seconds` at most."""
    deadline = time.monotonic() + seconds
    with database.reading() as connection:
        rehearsal = classes.find(connection, code)
        seat_ids = waiting(connection, rehearsal, with_phone) if rehearsal else []
    for seat_id in seat_ids:
        began = time.monotonic()
        if began > deadline or not _is_unchanged(database, rehearsal):
            return
        # Another screen may move on, pause or finish the rehearsal at any moment.
        with suppress(taking_part.TooLate, IllegalMove):
            taking_part.simulate(database, seat_id, Random())
        # SQLite has one writer. Leave it free for part of the time, so that real classes get in.
        time.sleep((time.monotonic() - began) / 2)


def _is_unchanged(database: Database, rehearsal: Classroom | None) -> bool:
    with database.reading() as connection:
        return rehearsal is not None and classes.find(connection, rehearsal.code) == rehearsal
