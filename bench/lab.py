"""The lab on the site: the largest runs it allows, and thirty students starting one together."""

import asyncio
import time
from pathlib import Path
from urllib.parse import urlencode

from bench.figures import memory, peak_megabytes, spread
from bench.phone import Phone
from bench.servers import Server
from webapp.analysis.lab.plan import Plan
from webapp.analysis.lab.strategies import STRATEGIES
from webapp.views.studying.lab import FIRST_CHOICE
from webapp.views.studying.lab.limits import MAX_PLAYERS, MAX_SYSTEMS, MAX_WORK, MIN_PLAYERS_COUNTED


def address(**settings: object) -> str:
    usual = {"bank": Plan.bank, "wager": Plan.wager, "goal": 2 * Plan.bank, "seed": 1}
    size = {"games": Plan.games, "players": Plan.players}
    return "/lab?" + urlencode(usual | size | settings, doseq=True)


async def timed(phone: Phone, path: str) -> float:
    began = time.perf_counter()
    await phone.open(path)
    return time.perf_counter() - began


async def largest_runs(port: int) -> None:
    phone = Phone(port)
    for game, work in MAX_WORK.items():
        names = [each.name for each in STRATEGIES[game]][-MAX_SYSTEMS:]
        times = []
        for players in (MIN_PLAYERS_COUNTED, MIN_PLAYERS_COUNTED, MAX_PLAYERS // len(names)):
            games = work // players // len(names)
            rich = {"bank": 10**8, "goal": 10**9, "limit": 1000}  # so that nobody stops early
            path = address(game=game, system=names, players=players, games=games, **rich)
            times.append(await timed(phone, path))
        print(f"Largest {game} run: {max(times[1:]):.2f} s ({times[0]:.2f} s the first time)")
    phone.hang_up()


async def rush(port: int) -> None:
    player, students = Phone(port), [Phone(port) for _ in range(30)]
    await player.sit_down("Sam")
    runs = asyncio.gather(
        *(
            timed(each, address(seed=seed, **FIRST_CHOICE["craps"]))
            for seed, each in enumerate(students)
        )
    )
    moves = []
    while not runs.done():
        began = time.perf_counter()
        await player.move()
        moves.append(time.perf_counter() - began)
        await asyncio.sleep(0.02)
    print(f"Thirty default runs at once: all answered within {max(await runs):.1f} s")
    print(f"Another player's {len(moves)} moves meanwhile: {spread(moves)}")
    for phone in (player, *students):
        phone.hang_up()


def run(folder: Path) -> None:
    with Server(folder) as server:
        asyncio.run(rush(server.port))
        asyncio.run(largest_runs(server.port))
        peak = peak_megabytes(server.workers())
        print(f"Peak memory of a worker: {memory(peak)}")
