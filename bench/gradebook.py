"""The gradebook and its downloads, with the most students and with the most lessons."""

import asyncio
import time
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median

import psutil
import sqlalchemy as sa

from bench.figures import against, peak_megabytes, spread
from bench.phone import Phone
from bench.servers import HOST, Server
from webapp.config import load_settings
from webapp.lessons import assigning, pacing, simulating
from webapp.lessons.catalog import LESSONS
from webapp.play import seating
from webapp.storage import class_students, classes, lesson_members, lesson_runs, schema
from webapp.storage.database import Connection, Database
from webapp.storage.opening import open_database

SECTIONS = 20
GRID, MAX_GRID_MILLISECONDS = "/runs/1/grid", 150  # the target is for 300 students
SHORT_WORKBOOK, MAX_SHORT_SECONDS = "/gradebook.xlsx", 1  # likewise
PAGES = ("/gradebook", "/gradebook/seats/1", "/gradebook/export", "/runs/1", "", GRID)


def copy(
    connection: Connection, table: sa.Table, where: sa.ColumnElement[bool], **new: int
) -> None:
    columns = [sa.literal(new[each.name]) if each.name in new else each for each in table.c]
    connection.execute(table.insert().from_select(list(table.c), sa.select(*columns).where(where)))


def fill(database: Database, code: str, students: int, runs: int) -> None:
    """One simulated student takes the craps lesson, with its 40 games. The other students are
    copies. So are the other runs, which add answers but no games."""
    model, lesson, random = (
        seating.sit_down(database, "0", "Sam", code),
        LESSONS["craps"],
        Random(1),
    )
    assigning.start(database, code, lesson)
    for step in range(1, len(lesson.steps) + 1):
        simulating.simulate(database, model.id, random)
        pacing.move(database, code, 1, step, 1)
    pacing.end(database, code, 1)
    work, seats = schema.lesson_work, schema.seats
    runs_table, groups = schema.lesson_runs, schema.lesson_groups
    with database.writing() as connection:
        (classroom,) = classes.every(connection)
        (first,) = lesson_runs.of_class(connection, classroom.id)
        for run in range(first.id + 1, first.id + runs):
            copy(connection, runs_table, runs_table.c.id == first.id, id=run, number=run)
            copy(connection, groups, groups.c.id == first.id, id=run, run_id=run)
            copy(connection, work, work.c.run_id == first.id, run_id=run, group_id=run)
        row = connection.execute(seats.select().where(seats.c.id == model.id)).one()._asdict()
        for number in range(1, students + 1):
            seat_id, text = model.id + number - 1, str(number)
            if seat_id != model.id:
                own = {"id": seat_id, "number": number, "recovery_code": text}
                connection.execute(seats.insert(), row | own)
                for table in (schema.history, work):
                    copy(connection, table, table.c.seat_id == model.id, seat_id=seat_id)
            line = {"class_id": classroom.id, "seat_id": seat_id, "card_code": text}
            line |= {"id": number, "school_id": number, "name": "Sam", "identifiers": {}}
            connection.execute(schema.roster_lines.insert(), line)
            section = {"line_id": number, "section": str(number % SECTIONS + 1)}
            connection.execute(schema.line_sections.insert(), section)
        everyone = class_students.every(connection, classroom)
        for group in range(first.id, first.id + runs):
            lesson_members.add(connection, group, everyone)


def fetch(server: Server, teacher: Phone, path: str) -> tuple[float, float, int]:
    """Seconds, the worker's seconds of CPU, and bytes."""
    worker = psutil.Process(*server.workers())
    began, cpu = time.perf_counter(), sum(worker.cpu_times()[:2])
    connection = HTTPConnection(HOST, server.port, timeout=1800)
    connection.request("GET", path, headers={"Cookie": teacher.cookie})
    response = connection.getresponse()
    size = len(response.read())
    connection.close()
    assert response.status == 200, f"{path} answered {response.status}"
    return time.perf_counter() - began, sum(worker.cpu_times()[:2]) - cpu, size


async def measure(server: Server, students: int, runs: int, files: tuple[str, ...]) -> None:
    teacher, player = Phone(server.port), Phone(server.port)
    code = await teacher.create_class()
    teacher.hang_up()
    database = open_database(load_settings({"DICEHALL_DATABASE_URL": "", **server.env}))
    fill(database, code, students, runs)
    database.close()
    print(f"{students:,} students and {runs} lessons")
    for page in PAGES:
        tries = [fetch(server, teacher, f"/teach/{code}{page}") for _ in range(9)]
        seconds, cpu, _ = map(median, zip(*tries, strict=True))
        has_target = page == GRID and students <= 300
        verdict = against(1000 * seconds, most=MAX_GRID_MILLISECONDS) if has_target else ""
        name = page or "the Lesson page"
        print(f"  {name}: {1000 * seconds:.0f} ms ({1000 * cpu:.0f} ms of CPU) {verdict}")
    await player.sit_down("Zoe")
    for file in files:
        before, moves = peak_megabytes(server.workers()), []
        job = asyncio.create_task(asyncio.to_thread(fetch, server, teacher, f"/teach/{code}{file}"))
        while not job.done():
            began = time.perf_counter()
            await player.move()
            moves.append(time.perf_counter() - began)
            await asyncio.sleep(0.2)
        seconds, cpu, size = job.result()
        has_target = file == SHORT_WORKBOOK and students <= 300
        verdict = against(seconds, most=MAX_SHORT_SECONDS) if has_target else ""
        print(f"  {file}: {seconds:.1f} s ({cpu:.1f} s of CPU), {size / 1e6:.1f} MB {verdict}")
        print(f"    worker's peak {before:.0f} MB, then {peak_megabytes(server.workers()):.0f} MB")
        print(f"    a move meanwhile: {spread(moves)}")
    player.hang_up()


def run(folder: Path) -> None:
    for students, runs, files in (
        (300, 1, ("/gradebook/canvas.csv", SHORT_WORKBOOK, "/data.xlsx")),
        (5_000, 1, ("/gradebook/canvas.csv", SHORT_WORKBOOK)),
        (300, 200, ("/gradebook/canvas.csv",)),
    ):
        with Server(folder / f"{students}-{runs}", workers=1) as server:
            asyncio.run(measure(server, students, runs, files))
