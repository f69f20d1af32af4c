"""Whether a move, the projector and the roster get slower as games pile up."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from statistics import median

import sqlalchemy as sa

from bench.figures import against
from bench.phone import Phone
from bench.servers import Server
from webapp.config import load_settings
from webapp.play import seating
from webapp.play.craps import PlaceWager, Roll
from webapp.play.making import make_for
from webapp.storage import seats
from webapp.storage.database import Database
from webapp.storage.opening import open_database
from webapp.storage.schema import history

CLASS_SIZE = 100
VETERAN_GAMES = 10_000
ALL_GAMES = 1_000_000


def play(database: Database, seat_id: int, games: int) -> None:
    """Real moves, but all in one transaction, to save time."""
    with database.writing() as connection:
        for move in (PlaceWager(1), Roll(to_the_end=True)) * games:
            seat = seats.by_id(connection, seat_id)
            assert seat
            make_for(connection, seat, move)


def fill_up(database: Database, veteran: int) -> int:
    """Copy the veteran's history to other seats until there are a million games."""
    count = sa.select(sa.func.count()).where(history.c.result.is_not(None))
    with database.reading() as connection:
        missing = ALL_GAMES - connection.execute(count).scalar_one()
    for _ in range(missing // VETERAN_GAMES):
        with database.writing() as connection:
            copy = sa.literal(seats.create(connection, "Copy", None).id)
            rows = sa.select(copy, *list(history.c)[1:]).where(history.c.seat_id == veteran)
            connection.execute(history.insert().from_select(list(history.c), rows))
    with database.reading() as connection:
        return connection.execute(count).scalar_one()


async def medians(repeats: int, *jobs: Callable[[], Awaitable[object]]) -> list[float]:
    """In milliseconds. The jobs take turns in a shuffled order, so that none is favoured."""
    order = random.Random(1)
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(repeats):
        for job, taken in order.sample(list(zip(jobs, times, strict=True)), len(jobs)):
            began = time.perf_counter()
            await job()
            taken.append(1000 * (time.perf_counter() - began))
    return list(map(median, times))


async def class_pages(port: int, database: Database) -> None:
    codes = []
    for games in (10_000, 100_000):
        teacher = Phone(port)
        codes.append(await teacher.create_class())
        teacher.hang_up()
        for number in range(CLASS_SIZE):
            seat = seating.sit_down(database, f"{games}-{number}", "Sam", codes[-1])
            play(database, seat.id, games // CLASS_SIZE)
    for name, page in (("Projector", "/projector"), ("Roster", "")):
        few, many = await medians(
            200, *(partial(teacher.open, f"/teach/{code}{page}") for code in codes)
        )
        print(f"{name}: {few:.1f} ms at 10,000 games, {many:.1f} ms at 100,000")
        print(f"  {many / few:.2f} times")
    teacher.hang_up()


async def slides(port: int, database: Database) -> None:
    """The craps lesson's live slide and its dot plot, after few games and after many."""
    teachers = {}
    for games in (2_000, 20_000):
        teacher = Phone(port)
        code = await teacher.create_class()
        teachers[code] = teacher
        seated = [seating.sit_down(database, f"{code}-{n}", "Sam", code) for n in range(CLASS_SIZE)]
        await teacher.teach(code, "start", "next", "next")
        for seat in seated:
            play(database, seat.id, games // CLASS_SIZE)
    for name, presses in (("Live slide", ()), ("Dot plot", ("next", "next"))):
        for code, teacher in teachers.items():
            teacher.hang_up()
            await teacher.teach(code, *presses)
        jobs = [partial(each.open, f"/teach/{code}/projector") for code, each in teachers.items()]
        few, many = await medians(100, *jobs)
        print(f"{name}: {few:.1f} ms at 2,000 games, {many:.1f} ms at 20,000")
    for teacher in teachers.values():
        teacher.hang_up()


async def veterans_move(port: int, database: Database, small_port: int) -> None:
    veteran = seating.sit_down(database, "veteran", "Vera")
    play(database, veteran.id, VETERAN_GAMES)
    games = fill_up(database, veteran.id)
    old, new, elsewhere = Phone(port), Phone(port), Phone(small_port)
    await old.open("/recover")
    await old.open("/recover", {"code": veteran.recovery_code})
    await old.open("/craps")
    await new.sit_down("Newt")
    await elsewhere.sit_down("Newt")
    old_ms, new_ms, empty_ms = await medians(1_000, old.move, new.move, elsewhere.move)
    print(f"A move after {VETERAN_GAMES:,} games, in a database of {games:,}: {old_ms:.2f} ms")
    for where, other in (("the same", new_ms), ("an empty", empty_ms)):
        ratio = old_ms / other
        print(f"  {ratio:.2f} times a new player's in {where} database {against(ratio, most=1.2)}")
    for phone in (old, new, elsewhere):
        phone.hang_up()


def run(folder: Path) -> None:
    with Server(folder / "large", workers=1) as large, Server(folder / "small", workers=1) as small:
        database = open_database(load_settings({"DICEHALL_DATABASE_URL": "", **large.env}))
        asyncio.run(class_pages(large.port, database))
        asyncio.run(slides(large.port, database))
        asyncio.run(veterans_move(large.port, database, small.port))
        database.close()
