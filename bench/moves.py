"""Moves per second, flat out, against the baseline."""

import asyncio
import time
from pathlib import Path
from statistics import median

from bench.contenders import contenders, without_the_disk
from bench.figures import against
from bench.phone import Phone

PLAYERS = 32
SECONDS = 4
REPEATS = 5
# The server, whether it is in a class, whether a move is one request, and the ratio to reach.
CASES = [
    ("baseline", False, False, 0),
    ("SQLite", True, True, 0.8),
    ("SQLite", False, True, 0),
    ("SQLite", True, False, 0.5),
    ("PostgreSQL", True, True, 0.65),
    ("PostgreSQL", True, False, 0),
    ("SQLite with no wait for the disk", True, True, 0),
    ("PostgreSQL with no wait for the disk", True, True, 0),
]


async def moves_per_second(port: int, in_class: bool, has_script: bool) -> float:
    teacher = Phone(port)
    code = await teacher.create_class() if in_class else None
    phones = [Phone(port, has_script) for _ in range(PLAYERS)]
    await asyncio.gather(*(phone.sit_down("Sam", code) for phone in phones))

    async def play(phone: Phone) -> int:
        moves = 0
        while time.perf_counter() < began + SECONDS:
            await phone.move()
            moves += 1
        phone.hang_up()
        return moves

    teacher.hang_up()
    began = time.perf_counter()
    return sum(await asyncio.gather(*map(play, phones))) / (time.perf_counter() - began)


def run(folder: Path) -> None:
    with contenders(folder) as durable, without_the_disk() as others:
        servers = durable | others
        cases = [case for case in CASES if case[0] in servers]
        # Taking turns spreads any drift in the machine's speed over all of them.
        laps = [
            [
                asyncio.run(moves_per_second(servers[name].port, in_class, has_script))
                for name, in_class, has_script, _ in cases
            ]
            for _ in range(REPEATS)
        ]
    baseline = median(lap[0] for lap in laps)
    for case, rates in zip(cases, zip(*laps, strict=True), strict=True):
        name, in_class, has_script, target = case
        ratio = median(rates) / baseline
        print(
            f"{name}{', in a class' * in_class}, {1 if has_script else 2} request(s) a move:",
            f"{median(rates):,.0f} moves/s ({min(rates):,.0f} to {max(rates):,.0f}),",
            f"{ratio:.2f} times the baseline",
            against(ratio, least=target) if target else "",
        )
