import asyncio
import socket
import sqlite3
import sys
from contextlib import ExitStack, closing, contextmanager

import psycopg
import pytest

from bench.phone import Phone
from bench.servers import HOST
from tests.deploy.halls import dicehall, lean_server, site_in_this_process
from tests.deploy.phones import run, version
from tests.deploy.relay import Relay


def survives(server, fault, health=200):
    """During the fault a move gets the 503 page. Afterwards the same form works, once."""

    async def scenario():
        teacher, phone = Phone(server.port), Phone(server.port)
        await phone.sit_down("Sam", await teacher.create_class())
        await phone.move()
        with fault:
            assert await phone.send("/craps", {"move": "roll-to-the-end"}) == 503
            assert "Try again" in phone.page
            assert phone.headers["Retry-After"]
            assert await phone.send("/healthz") == health
        await phone.open("/craps")
        assert (version(phone), "data-throw" in phone.page) == (2, False)
        assert "data-result" in await phone.open("/craps", {"move": "roll-to-the-end"})

    run(scenario())
    assert "It all adds up (seats: 1, moves: 3" in dicehall(server, "check").stdout


@pytest.fixture(autouse=True)
def logs_no_traceback(caplog):
    yield
    assert [record.message for record in caplog.get_records("call") if record.exc_info] == []


@pytest.fixture(scope="module")
def one_worker(tmp_path_factory):
    with lean_server(tmp_path_factory.mktemp("one-worker"), workers=1) as server:
        yield server


@pytest.mark.usefixtures("short_waits")
def test_sqlite_is_locked(tmp_path):
    @contextmanager
    def locked():
        with closing(sqlite3.connect(tmp_path / "data/dicehall.sqlite3")) as other:
            other.execute("BEGIN EXCLUSIVE")
            yield

    with site_in_this_process(tmp_path) as server:
        survives(server, locked())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a running process")
def test_sqlite_cannot_grow(tmp_path):
    import resource

    @contextmanager
    def full():
        # Room for part of the move, so that its write fails half way.
        room = (tmp_path / "data/dicehall.sqlite3-wal").stat().st_size + 6000
        for worker in server.workers():
            resource.prlimit(worker, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
        yield
        for worker in server.workers():
            resource.prlimit(worker, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)

    with lean_server(tmp_path) as server:
        survives(server, full())
    assert "Traceback" not in server.log.read_text()


@pytest.mark.usefixtures("short_waits")
@pytest.mark.parametrize("route", ["direct", "through PgBouncer"])
def test_postgresql_is_locked(postgres, tmp_path, route, request, caplog):
    url = postgres.new_database()
    site_url = url if route == "direct" else request.getfixturevalue("through_pgbouncer")(url)

    @contextmanager
    def locked():
        with psycopg.connect(url) as other:
            other.execute("LOCK TABLE history")
            yield

    with site_in_this_process(tmp_path, site_url) as server:
        survives(server, locked())
    assert "lock timeout" in caplog.text


def test_postgresql_reports_a_full_disk(postgres, tmp_path):
    url = postgres.new_database()

    @contextmanager
    def full():
        with psycopg.connect(url, autocommit=True) as other:
            other.execute(
                "CREATE FUNCTION no_room() RETURNS trigger AS "
                "'BEGIN RAISE disk_full; END' LANGUAGE plpgsql; "
                "CREATE TRIGGER no_room BEFORE INSERT ON class_wins EXECUTE FUNCTION no_room()"
            )
            yield
            other.execute("DROP TRIGGER no_room ON class_wins")

    with site_in_this_process(tmp_path, url) as server:
        survives(server, full())


def test_postgresql_crashes_and_restarts(postgres, tmp_path):
    @contextmanager
    def down():
        postgres.stop()
        try:
            yield
        finally:
            postgres.start()

    with site_in_this_process(tmp_path, postgres.new_database()) as server:
        survives(server, down(), health=503)


@pytest.mark.parametrize(
    "last_words", [b"", b"INSERT INTO class_totals"], ids=["before a move", "with its seat locked"]
)
def test_postgresql_goes_silent(postgres, tmp_path, monkeypatch, last_words):
    monkeypatch.setattr("webapp.storage.database.LOCK_TIMEOUT_SECONDS", 2)  # the least for libpq
    monkeypatch.setattr("webapp.storage.database._ABANDONED_AFTER_SECONDS", 1)
    monkeypatch.setattr("webapp.storage.postgres.REPLY_TIMEOUT_SECONDS", 1)
    monkeypatch.setattr("webapp.storage.postgres.PING_TIMEOUT_SECONDS", 0.2)
    with Relay(postgres.port) as relay:
        url = postgres.new_database().replace(f":{postgres.port}/", f":{relay.port}/")
        with site_in_this_process(tmp_path, url) as server:
            survives(server, relay.silent(last_words), health=503)


@pytest.mark.parametrize("path", ["/craps", "/healthz"])
def test_an_oversized_body_is_refused_before_it_is_sent(one_worker, path):
    with socket.create_connection((HOST, one_worker.port), 30) as line:
        line.sendall(f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Length: 5000000\r\n\r\n".encode())
        assert line.recv(100).startswith(b"HTTP/1.1 413")


def test_thirty_stalled_connections_do_not_stall_the_class(one_worker):
    async def scenario(port):
        phone = Phone(port)
        await phone.sit_down("Sam")
        upload = (
            f"POST /craps HTTP/1.1\r\nHost: x\r\nCookie: {phone.cookie}\r\nContent-Length: 99\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n\r\nmove"
        )
        with ExitStack() as stalled:
            # Silent ones, ones that stop in their headers, and ones that stop in their body.
            for sent in ["", "GET / HT", upload] * 30:
                stalled.enter_context(socket.create_connection((HOST, port))).sendall(sent.encode())
            await asyncio.sleep(0.3)
            for _ in range(5):
                await phone.move()
        assert version(phone) == 6

    run(scenario(one_worker.port))
