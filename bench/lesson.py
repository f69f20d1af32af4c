"""A class of 1,000 joins within a minute, and then each moves about every five seconds."""

import asyncio
import random
import resource
import time
from collections.abc import Awaitable
from dataclasses import dataclass, field
from pathlib import Path

from bench.contenders import contenders
from bench.figures import memory, peak_megabytes, spread
from bench.phone import Lost, Phone

STUDENTS = 1_000
JOINING = 60  # seconds; early arrivals play meanwhile
PLAYING = 60
THINKING = (4, 6)


@dataclass
class Lesson:
    port: int
    began: float = field(default_factory=time.perf_counter)
    errors: int = 0
    # (when it was due, how long after that it was done), so that a backlog cannot hide
    joins: list[tuple[float, float]] = field(default_factory=list)
    moves: list[tuple[float, float]] = field(default_factory=list)
    polls: list[tuple[float, float]] = field(default_factory=list)

    async def at(self, due: float, work: Awaitable[object], log: list[tuple[float, float]]) -> None:
        await asyncio.sleep(self.began + due - time.perf_counter())
        try:
            await work
            log.append((due, time.perf_counter() - self.began - due))
        except (*Lost, RuntimeError):
            self.errors += 1

    async def student(self, number: int, code: str | None) -> None:
        phone, chance = Phone(self.port, has_script=bool(code)), random.Random(number)
        due = JOINING * number / STUDENTS
        await self.at(due, phone.sit_down(f"Student {number}", code), self.joins)
        while (due := due + chance.uniform(*THINKING)) < JOINING + PLAYING:
            await self.at(due, phone.move(), self.moves)
        phone.hang_up()

    async def hold(self, has_classes: bool) -> None:
        teacher = Phone(self.port)
        code = await teacher.create_class() if has_classes else None
        self.began = time.perf_counter()
        students = asyncio.gather(*(self.student(number, code) for number in range(STUDENTS)))
        for due in range(0, JOINING + PLAYING, 2) if code else ():
            await self.at(due, teacher.open(f"/teach/{code}/projector"), self.polls)
        await students
        teacher.hang_up()


def between(log: list[tuple[float, float]], start: float = 0, end: float = 1e9) -> list[float]:
    return [took for due, took in log if start <= due < end]


def run(folder: Path) -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (2 * STUDENTS, most))
    with contenders(folder) as servers:
        for name, server in servers.items():
            lesson = Lesson(server.port)
            asyncio.run(lesson.hold(has_classes=name != "baseline"))
            playing, half = between(lesson.moves, JOINING), JOINING + PLAYING / 2
            print(f"{name}: {lesson.errors} errors, {len(playing) / PLAYING:.0f} moves/s")
            print(f"  joining: {spread(between(lesson.joins))}")
            print(f"  moves: {spread(playing)}")
            print(f"    first half: {spread(between(lesson.moves, JOINING, half))}")
            print(f"    second half: {spread(between(lesson.moves, half))}")
            if lesson.polls:
                peak = peak_megabytes(server.workers())
                print(f"  projector: {spread(between(lesson.polls))}")
                print(f"  peak memory of a worker: {memory(peak)}")
                print(f"  dicehall check: {server.dicehall('check').stdout.strip()}")
