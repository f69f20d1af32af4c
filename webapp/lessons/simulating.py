"""Having a rehearsal's students do the present step. Asking twice does no harm."""

import math
import time
from contextlib import suppress
from random import Random

from webapp.engine.game import IllegalMove
from webapp.lessons import simulated, taking_part
from webapp.lessons.steps import Ask, Lesson, Play, Show
from webapp.play import making
from webapp.storage import classes, lesson_work, seats
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection, Database
from webapp.storage.seats import Seat

MAX_MOVES = 2_000  # in one task, in case a simulated student never finishes
MOVES_TOGETHER = 20  # in one transaction


def simulate(database: Database, seat_id: int, random: Random) -> None:
    """Do a seat's present step as a simulated student would, through the real answers and moves."""
    with database.reading() as connection:
        seat = seats.by_id(connection, seat_id)
        if not (seat and seat.place and (present := taking_part.present_lesson(connection, seat))):
            return
        (lesson, step), who = present, taking_part.participant(connection, seat)
    if isinstance(step, Ask) and not taking_part.may_go_on(lesson, step, who):
        text = simulated.answer(lesson, step, who, random)
        taking_part.answer(database, seat_id, seat.place.run, seat.place.step, text)
    elif isinstance(step, Play):
        _play(database, seat, lesson, step, random)


def _play(database: Database, began: Seat, lesson: Lesson, task: Play, random: Random) -> None:
    # SQLite saves a write to disk for each move that shares a transaction. On PostgreSQL, moves
    # that shared one would lock the class's totals out of order, and could deadlock.
    together = MOVES_TOGETHER if database.is_sqlite else 1
    for _ in range(MAX_MOVES // together):
        with database.writing() as connection:
            for _ in range(together):
                seat = taking_part.locked_seat(connection, began.id)
                who = taking_part.participant(connection, seat)
                if seat.place != began.place or (
                    task.key in who.work and who.work[task.key].is_done
                ):
                    return
                making.make_as_player(connection, seat, simulated.move(lesson, task, who, random))


def waiting(connection: Connection, rehearsal: Classroom, with_phone: bool = False) -> list[int]:
    """List the seats that have yet to do this step.

    The one on the phone is left for the teacher to try, unless it is wanted `with_phone`.
    """
    assert rehearsal.settings.rehearsed_by, "nothing is ever simulated in a real class"
    if not rehearsal.lesson or (place := rehearsal.lesson.place()).rules.kind == Show.kind:
        return []
    work = lesson_work.of_step(connection, place.run, place.rules.key)
    everyone = seats.ids(connection, rehearsal)[0 if with_phone else 1 :]
    left = [seat for seat in everyone if seat not in work or not work[seat].is_done]
    return [seat for seat in left if _has_work_to_do(connection, seat)]


def _has_work_to_do(connection: Connection, seat_id: int) -> bool:
    """Whether a seat can do its present step. After a jump it may have no die to judge."""
    seat = seats.by_id(connection, seat_id)
    if not (seat and (present := taking_part.present_lesson(connection, seat))):
        return False
    return not taking_part.may_go_on(*present, taking_part.participant(connection, seat))


def work(
    database: Database, code: str, with_phone: bool = False, seconds: float = math.inf
) -> None:
    """Simulate the students one at a time, for about so many `seconds` at most."""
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
            simulate(database, seat_id, Random())
        # SQLite has one writer. Leave it free for part of the time, so that real classes get in.
        time.sleep((time.monotonic() - began) / 2)


def _is_unchanged(database: Database, rehearsal: Classroom | None) -> bool:
    with database.reading() as connection:
        return rehearsal is not None and classes.find(connection, rehearsal.code) == rehearsal
