"""SIGKILL under load. `make kill-test` does it 100 times."""

import asyncio
import os
import random
import re
import signal
from collections import Counter

from bench.phone import Lost, Phone
from tests.deploy.halls import dicehall
from tests.deploy.phones import export, run, version

PLAYERS = 12


async def play_through_crashes(phone, acknowledged, seen, over):
    """As a person would: when an answer is lost, send the same form again."""
    seat = phone.hidden["version"].split(".")[0]
    while not over.is_set():
        before, form = version(phone), phone.next_move()
        while version(phone) == before:
            try:
                assert await phone.send("/craps", form) == 303
                acknowledged[seat] = before + 1
                await phone.open("/craps")
                assert version(phone) == before + 1
            except Lost:
                acknowledged["lost answers"] += 1
                await asyncio.sleep(0.1)
        if form["move"] == "roll":
            seen[seat, str(before + 1)] = re.findall('data-throw="(.*?)"', phone.page)[-1]


def test_every_acknowledged_move_survives_and_none_twice(server, request):
    kills, chance = request.config.getoption("--kills"), random.Random(5)
    acknowledged, seen = Counter(), {}

    async def kill_again_and_again(over):
        try:
            for kill in range(kills):
                wanted = len(seen) + chance.randint(20, 80)
                async with asyncio.timeout(60):
                    while len(seen) < wanted:
                        await asyncio.sleep(0.01)
                if kill % 2:
                    os.kill(chance.choice(server.workers()), signal.SIGKILL)
                else:
                    await asyncio.to_thread(lambda: (server.kill(), server.start()))
        finally:
            over.set()

    async def scenario():
        teacher, phones, over = (
            Phone(server.port),
            [Phone(server.port) for _ in range(PLAYERS)],
            asyncio.Event(),
        )
        code = await teacher.create_class()
        await asyncio.gather(*(phone.sit_down("Sam", code) for phone in phones))
        playing = (play_through_crashes(phone, acknowledged, seen, over) for phone in phones)
        async with asyncio.timeout(60 + 20 * kills):
            await asyncio.gather(kill_again_and_again(over), *playing)
        return export(teacher, code, "turns")

    rows = run(scenario())
    assert acknowledged.pop("lost answers") > 0
    assert Counter(row["player_id"] for row in rows) == {
        seat: n - 1 for seat, n in acknowledged.items()
    }
    stored = {
        (row["player_id"], row["move"]): f"{row['die_1']} {row['die_2']}"
        for row in rows
        if row["total"]
    }
    assert stored == seen
    assert dicehall(server, "check").exit_code == 0
    print(f"\n{kills} kills, {len(rows):,} moves: none lost, none twice")
