"""Polls under gunicorn, on a connection that is kept open."""

import asyncio
import re

from bench.phone import Phone
from tests.deploy.phones import run


def test_polls_and_moves_share_a_connection_and_notice_the_teacher(server):
    async def scenario(port):
        teacher, phone = Phone(port), Phone(port, has_script=True)
        code = await teacher.create_class()
        await phone.sit_down("Sam", code)
        (poll,) = re.findall('data-follow="(.*?)"', phone.page)
        for _ in range(4):
            await phone.open("/craps")
            await phone.move()
            for _ in range(20):
                assert await phone.send(poll) == 204

        await teacher.teach(code, "start")
        async with asyncio.timeout(30):
            while await phone.send(poll) == 204:
                await asyncio.sleep(0.05)
        for _ in range(5):
            assert (await phone.send(poll), phone.headers["Dicehall-Step"]) == (205, "1.1")
        assert 'data-step="1"' in await phone.open("/lesson")
        teacher.hang_up()
        phone.hang_up()

    run(scenario(server.port))
