"""Polls that gunicorn's worker answers by itself, on a connection that is kept open."""

import asyncio
import re

import pytest

from bench.phone import Phone
from tests.deploy.phones import run

POLL = b"GET /follow/CFHJKM?seen=abc HTTP/1.1\r\nHost: a\r\n"


def test_polls_and_moves_share_a_connection_and_notice_the_teacher(server):
    async def scenario(port):
        teacher, phone = Phone(port), Phone(port, has_script=True)
        code = await teacher.create_class()
        await phone.sit_down("Sam", code)
        (poll,) = re.findall('data-follow="(.*?)"', phone.page)
        answered_by_the_loop = 0
        for _ in range(4):
            await phone.open("/craps")
            await phone.move()
            for _ in range(20):
                assert await phone.send(poll) == 204
                answered_by_the_loop += "Server" not in phone.headers
        assert answered_by_the_loop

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


@pytest.mark.parametrize(
    ("sent", "is_taken"),
    [
        (POLL + b"Connection: keep-alive\r\nCookie: a=b\r\n\r\n", True),
        (POLL, False),
        (POLL + b"\r\n" + POLL + b"\r\n", False),
        (POLL + b"Content-Length: 4\r\n\r\n", False),
        (POLL + b"transfer-encoding: chunked\r\n\r\n", False),
        (POLL + b"Connection: close\r\n\r\n", False),
        (POLL.replace(b"1.1", b"1.0") + b"\r\n", False),
    ],
)
def test_anything_but_one_plain_request_is_left_to_gunicorn(sent, is_taken):
    worker = pytest.importorskip("webapp._worker")
    assert bool(worker._PLAIN_GET.fullmatch(sent)) == is_taken
