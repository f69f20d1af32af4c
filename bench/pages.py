"""The weight of the two classic games' pages, uncompressed."""

import asyncio
import re
from pathlib import Path

from bench.figures import against
from bench.phone import Phone
from bench.servers import Server

MOVES = 500


async def weigh(port: int) -> None:
    phone = Phone(port)
    await phone.sit_down("Sam")
    for path in ("/craps", "/vingt-et-un"):
        page = await phone.open(path)
        files = [await phone.open(link) for link in re.findall(r'"(/static/[^"]+)"', page)]
        first = sum(len(each.encode()) for each in (page, *files)) / 1000
        await phone.open(path)
        if path == "/vingt-et-un":
            await phone.open(path, {"move": "coach-on"})
        later = []
        for number in range(MOVES):
            vingt_et_un = {"move": "roll" if 'value="roll"' in phone.page else "new"}
            move = phone.next_move() if path == "/craps" else vingt_et_un
            # Both ways in turn: the script's reply, and the whole page that comes without it.
            page = await phone.open(path, move, "press" if number % 2 else "")
            later.append(len(page.encode()) / 1000)
        print(f"{path}: first page with its files {first:.1f} KB {against(first, most=80)}")
        print(f"  heaviest of {MOVES} moves {max(later):.1f} KB {against(max(later), most=15)}")
    phone.hang_up()


def run(folder: Path) -> None:
    with Server(folder) as server:
        asyncio.run(weigh(server.port))
