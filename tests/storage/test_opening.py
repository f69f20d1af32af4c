import multiprocessing
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tests.visitor import Teacher, Visitor
from webapp.app import create_app
from webapp.config import StartupError
from webapp.play.audit import audit
from webapp.storage.schema import metadata


def test_the_migrations_build_the_schema(database):
    with database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def start_with_the_others(config, everyone_is_ready, keys):
    everyone_is_ready.wait()
    keys.put(create_app(config).secret_key)


def test_processes_that_start_together_agree_on_one_secret_key(make_app, database_url, tmp_path):
    can_fork = "forkserver" in multiprocessing.get_all_start_methods()
    processes = multiprocessing.get_context("forkserver" if can_fork else "spawn")
    processes.set_forkserver_preload(["webapp.app", __name__])  # imported once for all six
    config = {"DICEHALL_DATA_DIR": tmp_path / "data", "DICEHALL_DATABASE_URL": database_url}
    everyone_is_ready, keys = processes.Barrier(6), processes.Queue()
    for _ in range(6):
        arguments = (config, everyone_is_ready, keys)
        processes.Process(target=start_with_the_others, args=arguments, daemon=True).start()
    assert {keys.get(timeout=60) for _ in range(6)} == {make_app().secret_key}


def test_a_database_from_a_newer_release_is_refused(make_app, database):
    with database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '99'")
    with pytest.raises(StartupError, match="format 99, from a newer Dice Hall"):
        make_app()


def test_sqlite_is_durable_and_private(tmp_path):
    (tmp_path / "data").mkdir(mode=0o755)
    database = create_app().extensions["dicehall"].database
    with database.reading() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
        paths = [tmp_path / "data", *(tmp_path / "data").iterdir()]
        assert sorted(stat.S_IMODE(path.stat().st_mode) for path in paths) == [0o600] * 3 + [0o700]


def test_data_in_format_1_opens_whole(tmp_path):
    """format_1.sql is what release 1.0 stored. It must never be edited or made again."""
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data/dicehall.sqlite3")) as old:
        old.executescript(Path(__file__).with_name("format_1.sql").read_text(encoding="utf-8"))
        (recovery_code,) = old.execute("SELECT recovery_code FROM seats WHERE id = 1").fetchone()
    app = create_app()
    found = audit(app.extensions["dicehall"].database)
    assert (found.problems, found.seats, found.classes) == ([], 2, 1)

    zoe = Visitor(app).open("/recover").press("Recover", code=recovery_code).open("/craps")
    assert (zoe.balance, zoe.throws) == (1014, ["2 2"])
    assert "Started over with $1000" in zoe.open("/history").text
    teacher = Teacher(app).sign_in("the-key-of-format-1").follow("Période 3")
    assert "李雷 #1" in teacher.text
