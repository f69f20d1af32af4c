import sqlite3
import time
from contextlib import closing

import pytest

from tests.commands.test_figures import run
from tests.visitor import Visitor
from webapp.app import create_app


@pytest.fixture
def saved(tmp_path, dice, monkeypatch):
    """A player on $1100, backed up to saved.db."""
    monkeypatch.chdir(tmp_path)
    dice("34")
    player = Visitor(create_app()).open("/").press("Start", name="Al").play_craps()
    assert run("backup saved.db").exit_code == 0
    return player


def test_a_backup_restores_on_another_machine_with_cookies_intact(saved, monkeypatch):
    monkeypatch.setenv("DICEHALL_DATA_DIR", "elsewhere")
    assert run("restore saved.db").exit_code == 0
    assert saved.move_to(create_app()).open("/craps").balance == 1100
    assert "It all adds up (seats: 1, moves: 3" in run("check").stdout


def test_nothing_is_overwritten_silently(saved, dice, tmp_path):
    dice("34")
    saved.play_craps()
    assert "already exists" in run("backup saved.db").stderr
    assert "--replace" in run("restore saved.db").stderr
    assert saved.open("/craps").balance == 1200
    run("restore saved.db --replace")
    assert saved.open("/craps").balance == 1100
    (kept,) = tmp_path.glob("data/before-restore-*")
    run(["restore", str(kept), "--replace"])
    assert saved.open("/craps").balance == 1200


def test_a_restore_replaces_a_ruined_database(saved, tmp_path):
    saved.app.extensions["dicehall"].database.close()
    (tmp_path / "data/dicehall.sqlite3").write_text("ruined" * 1000)
    assert "not a database" in run("check").stderr
    assert run("restore saved.db --replace").exit_code == 0
    assert saved.move_to(create_app()).open("/craps").balance == 1100


def test_unusable_files_are_refused(saved, tmp_path):
    (tmp_path / "notes.txt").write_text("not a database" * 100)
    (tmp_path / "cut.db").write_bytes((tmp_path / "saved.db").read_bytes()[:9000])
    with closing(sqlite3.connect("saved.db")) as backup, backup:
        backup.execute("UPDATE alembic_version SET version_num = '99'")
    causes = {
        "notes.txt": "not a Dice Hall backup",
        "cut.db": "damaged",
        "saved.db": "newer",
        "no": "no file",
    }
    for file, cause in causes.items():
        assert cause in run(f"restore {file} --replace").stderr
    assert "Cannot write" in run("backup no/such/folder.db").stderr
    assert saved.open("/craps").balance == 1100


def test_for_postgresql_they_point_to_its_own_tools(monkeypatch):
    monkeypatch.setenv("DICEHALL_DATABASE_URL", "postgres://127.0.0.1/hall")
    assert "pg_dump" in run("backup x").stderr
    assert "pg_restore" in run("restore x").stderr


def test_check_fails_when_it_does_not_add_up(player, database):
    assert run("check").exit_code == 0
    with database.writing() as connection:
        connection.exec_driver_sql("UPDATE history SET balance = 1")
    assert run("check").exit_code == 1


def test_check_does_not_pass_a_mistyped_folder():
    assert "no database" in run("check").stderr


def test_pruning_takes_only_abandoned_players_outside_any_class(app, player, teacher, monkeypatch):
    student, later = teacher.student(), time.time() + 91 * 86_400
    monkeypatch.setattr("time.time", lambda: later)
    recent = Visitor(app).open("/").press("Start", name="New")
    assert "Would delete 1 player " in run("prune --dry-run").stdout
    assert "Hello" in player.open("/").text
    assert "Deleted 1 player " in run("prune").stdout
    assert ["Hello" in each.open("/").text for each in (player, student, recent)] == [
        False,
        True,
        True,
    ]


def test_dated_backups_make_their_own_folder(saved, tmp_path):
    assert run("backup --keep 2 nightly").exit_code == 0
    assert len(list(tmp_path.glob("nightly/dicehall-*.sqlite3"))) == 1


def test_a_backup_says_that_it_ignores_a_hosts_database(saved, monkeypatch, caplog):
    monkeypatch.setenv("DATABASE_URL", "postgres://host/offered")
    assert run("backup second.db").exit_code == 0
    assert "reads only DICEHALL_DATABASE_URL" in caplog.text
