"""Someone plays while 1,000 different strategies are ranked, and while a teacher rehearses."""

import asyncio
import random
import re
import time
from collections.abc import Awaitable, Iterable
from pathlib import Path

from bench.figures import against, memory, peak_megabytes, spread
from bench.phone import Phone
from bench.servers import Server
from webapp.analysis.contest import grid
from webapp.engine.vingt_et_un import HouseRules
from webapp.lessons.catalog import LESSONS

LESSON, FIRST = LESSONS["strategy"], "entry"
STUDENTS = 1_000
AT_ONCE = 20  # requests under way while the class joins and enters
MAX_MOVE_MS = 500


async def in_batches(work: Iterable[Awaitable[object]]) -> None:
    room = asyncio.Semaphore(AT_ONCE)

    async def one(each: Awaitable[object]) -> None:
        async with room:
            await each

    await asyncio.gather(*map(one, work))


async def enter(port: int, code: str, number: int) -> None:
    phone, squares = Phone(port), random.Random(number).sample(grid.SQUARES, len(grid.SQUARES) // 2)
    await phone.open(f"/join/{code}")
    await phone.send(f"/join/{code}", {"name": f"Student {number}"})
    await phone.send("/lesson", {"answer": grid.painted(squares, HouseRules()).code})
    phone.hang_up()


async def press_next(teacher: Phone, code: str) -> None:
    page = await teacher.open(f"/teach/{code}")
    where = dict(re.findall(r'name="(run|step)" value="(\d+)"', page))
    await teacher.send(f"/teach/{code}/lesson", {"move": "next", **where})


async def playing_during(player: Phone, what: str, work: Awaitable[object]) -> None:
    began, task, moves = time.perf_counter(), asyncio.ensure_future(work), []
    while not task.done():
        pressed = time.perf_counter()
        await player.move()
        moves.append(time.perf_counter() - pressed)
        await asyncio.sleep(0.02)
    await task
    slowest = 1000 * max(moves)
    print(f"{what}: {time.perf_counter() - began:.2f} s")
    print(f"  {len(moves)} moves meanwhile: {spread(moves)}, slowest {slowest:.0f} ms", end=" ")
    print(against(slowest, most=MAX_MOVE_MS))


async def contest(port: int) -> None:
    teacher, player = Phone(port), Phone(port)
    code = await teacher.create_class()
    await teacher.send(f"/teach/{code}/lesson", {"move": "start", "lesson": LESSON.id})
    keys = [step.key for step in LESSON.steps]
    for _ in range(keys.index(FIRST)):
        await press_next(teacher, code)
    await in_batches(enter(port, code, number) for number in range(STUDENTS))
    if f"{STUDENTS:,} have answered" not in await teacher.open(f"/teach/{code}/projector"):
        raise RuntimeError("Some entries were not counted.")

    await player.sit_down("Sam")
    await playing_during(player, "With nothing to rank", asyncio.sleep(1))
    for step in LESSON.steps[keys.index(FIRST) + 1 : keys.index("differences") + 1]:
        await press_next(teacher, code)
        if step.kind == "show":
            slide = teacher.open(f"/teach/{code}/projector")
            await playing_during(player, f"First drawing of “{step.title}”", slide)

    await teacher.send("/teach/rehearse", {"lesson": "craps"})
    rehearsal = teacher.headers["Location"].rpartition("/")[2]
    await press_next(teacher, rehearsal)
    await playing_during(player, "Next, in a rehearsal", press_next(teacher, rehearsal))
    rest = teacher.send(f"/teach/{rehearsal}/rehearsal", {})
    await playing_during(player, "The rest of its students' games of craps", rest)
    teacher.hang_up()
    player.hang_up()


def run(folder: Path) -> None:
    # One worker, so that the ranking and the moves must share a process.
    with Server(folder, workers=1) as server:
        asyncio.run(contest(server.port))
        peak = peak_megabytes(server.workers())
        print(f"Peak memory of the worker: {memory(peak)}")
