import asyncio
import re
from collections import Counter

import pytest

from bench.lab import address
from bench.phone import Phone
from bench.servers import Server
from tests.deploy.halls import dicehall, lean_server, site_in_this_process
from tests.deploy.phones import export, run, version
from webapp.views.studying.lab import FIRST_CHOICE


# With no configuration at all, each worker starts by itself and they race to migrate.
@pytest.mark.parametrize("flags", [[], ["--config=/dev/null"]], ids=["tuned", "bare"])
def test_twenty_identical_posts_make_one_move(tmp_path, database_url, flags):
    async def scenario(port):
        phone, twins = Phone(port), [Phone(port) for _ in range(20)]
        await phone.sit_down("Sam")
        for _ in range(10):
            before, form = version(phone), phone.next_move()
            for twin in twins:
                twin.cookie, twin.hidden = phone.cookie, dict(phone.hidden)
            pages = await asyncio.gather(*(twin.open("/craps", form) for twin in twins))
            await phone.open("/craps")
            assert version(phone) == before + 1
            assert not any("nothing changed" in page for page in pages)
            assert len({tuple(re.findall('data-throw="(.*?)"', page)) for page in pages}) == 1

    server = lean_server(tmp_path, 4, DATABASE_URL=database_url)
    server.command += flags
    with server:
        run(scenario(server.port))
        assert dicehall(server, "check").exit_code == 0


def test_300_join_and_130_play_at_once_and_everything_agrees(server):
    async def join(phone, number, code):
        await phone.open("/join")
        if number % 5 == 0:
            assert await phone.send("/join", {"code": "OOPS", "name": "Sam"}) == 422
        await phone.open("/join", {"code": code, "name": "Sam"})
        await phone.open("/craps")

    async def play(phone):
        results = []
        for _ in range(3):
            await phone.move()
            page = await phone.open("/craps", {"move": "roll-to-the-end"})
            results += re.findall(r'data-result="(\w+)"', page)
        return results

    async def scenario():
        teacher, phones = Phone(server.port), [Phone(server.port) for _ in range(300)]
        code = await teacher.create_class()
        for start in range(0, 300, 100):
            await asyncio.gather(*(join(phones[n], n, code) for n in range(start, start + 100)))
            for phone in phones:
                phone.hang_up()
        seen = Counter(
            each for results in await asyncio.gather(*map(play, phones[:130])) for each in results
        )

        wall = await teacher.open(f"/teach/{code}/projector")
        assert f"{seen['win']} of 390 games" in wall
        assert "300 here" in wall
        assert Counter(row["result"] for row in export(teacher, code, "games")) == seen
        balances = {row["player_id"]: row["balance"] for row in export(teacher, code, "students")}
        for phone in phones:
            assert f'data-balance="{balances[phone.hidden["version"].split(".")[0]]}"' in phone.page

    run(scenario())
    assert dicehall(server, "check").exit_code == 0


def test_new_rounds_and_backups_during_play(server, tmp_path, database_url):
    async def scenario():
        teacher, phones = Phone(server.port), [Phone(server.port) for _ in range(10)]
        code = await teacher.create_class()
        await asyncio.gather(*(phone.sit_down("Sam", code) for phone in phones))

        async def interfere():
            for number in "123":
                await teacher.open(f"/teach/{code}/new-round", {"round": number})
            command = ["check"] if database_url else ["backup", str(tmp_path / "copy.db")]
            assert (await asyncio.to_thread(dicehall, server, *command)).exit_code == 0

        async def play(phone):
            while not interfering.done():
                await phone.open("/craps", phone.next_move())

        interfering = asyncio.ensure_future(interfere())
        await asyncio.gather(interfering, *map(play, phones))

    run(scenario())
    assert "seats: 10" in dicehall(server, "check").stdout
    if not database_url:
        elsewhere = Server(tmp_path / "elsewhere")
        assert dicehall(elsewhere, "restore", str(tmp_path / "copy.db")).exit_code == 0
        assert "It all adds up (seats: 10" in dicehall(elsewhere, "check").stdout


def test_two_servers_on_one_postgresql_serve_one_class(postgres, tmp_path):
    url = postgres.new_database()

    async def scenario(ports):
        teacher, student = Phone(ports[0]), Phone(ports[1])
        code = await teacher.create_class()
        await student.sit_down("Sam", code)
        for turn in range(20):
            student.hang_up()
            student.port = ports[turn % 2]
            await student.move()
        assert version(student) == 21
        teacher.hang_up()
        teacher.port = ports[1]
        await teacher.open(f"/teach/{code}", {"move": "pause"})
        student.hang_up()
        student.port = ports[0]
        with pytest.raises(RuntimeError, match=r"refused|422"):
            await student.move()

    with (
        lean_server(tmp_path / "a", DATABASE_URL=url) as one,
        site_in_this_process(tmp_path / "b", url) as other,
    ):
        run(scenario([one.port, other.port]))


def test_thirty_students_all_get_their_lab_run(tmp_path):
    async def scenario(port):
        player = Phone(port)
        await player.sit_down("Sam")
        runs = asyncio.gather(
            *(Phone(port).open(address(seed=n, **FIRST_CHOICE["craps"])) for n in range(30))
        )
        await player.move()
        assert all("Martingale" in page for page in await runs)

    with lean_server(tmp_path, workers=1) as server:
        run(scenario(server.port))
