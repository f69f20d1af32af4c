import asyncio
from contextlib import closing

import pytest

from bench.phone import Phone
from tests.deploy.halls import dicehall, site_in_this_process
from tests.deploy.phones import export, run, version
from webapp.config import Settings
from webapp.storage.database import Unavailable
from webapp.storage.opening import open_database


def test_a_class_plays_through_pgbouncer(postgres, through_pgbouncer, tmp_path):
    async def play(phone, code):
        await phone.sit_down("Zoë", code)
        for _ in range(10):  # psycopg would prepare a statement after five uses
            await phone.move()
        return version(phone)

    async def scenario(port):
        teacher = Phone(port)
        code = await teacher.create_class()
        assert await asyncio.gather(*(play(Phone(port), code) for _ in range(5))) == [11] * 5
        await teacher.open(f"/teach/{code}/new-round", {"round": "1"})
        assert [row["player"] for row in export(teacher, code, "students")] == ["Zoë"] * 5

    with site_in_this_process(tmp_path, through_pgbouncer(postgres.new_database())) as server:
        run(scenario(server.port))
        assert "It all adds up (seats: 5, moves: 60" in dicehall(server, "check").stdout


def test_only_a_direct_connection_keeps_anything_in_its_session(
    postgres, through_pgbouncer, tmp_path
):
    def kept(url):
        with closing(open_database(Settings(tmp_path, url))) as database:
            for _ in range(8):
                database.ping()
            with database.reading() as connection:
                prepared = connection.exec_driver_sql("SELECT 1 FROM pg_prepared_statements").all()
                return bool(prepared), connection.exec_driver_sql("SHOW lock_timeout").scalar()

    url = postgres.new_database()
    assert (kept(url), kept(through_pgbouncer(url))) == ((True, "5s"), (False, "0"))


def test_only_a_bulk_write_may_outlast_the_reply_timeout(postgres, tmp_path, monkeypatch):
    with closing(open_database(Settings(tmp_path, postgres.new_database()))) as database:
        monkeypatch.setattr("webapp.storage.postgres.REPLY_TIMEOUT_SECONDS", 0.2)
        slow = "SELECT 'done' FROM pg_sleep(0.6)"
        with database.writing(bulk=True) as connection:
            assert connection.exec_driver_sql(slow).scalar() == "done"
        with pytest.raises(Unavailable, match="no reply"), database.writing() as connection:
            connection.exec_driver_sql(slow)
