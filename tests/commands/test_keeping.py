"""How long data is kept: idle classes, nightly backups, and the copy made before an upgrade."""

import re
import shutil
import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

from bench.servers import ROOT
from tests.commands.test_figures import run
from tests.storage.dumps import load_dump
from tests.views.lessons.conftest import go_to_step
from tests.visitor import Teacher

DAY = 86_400


def format_of(file):
    with closing(sqlite3.connect(file)) as database:
        return database.execute("SELECT version_num FROM alembic_version").fetchone()[0]


def test_only_classes_that_nobody_has_used_are_pruned(app, monkeypatch):
    today = time.time()
    monkeypatch.setattr("time.time", lambda: today - 100 * DAY)
    idle, playing, answering = (Teacher(app).sign_in().create_class(name) for name in "IPA")
    idle.student("Ida")
    go_to_step(answering.at().press("Start lesson", lesson="craps"), "prediction")
    sam, al = playing.student().open("/craps"), answering.student()
    monkeypatch.setattr("time.time", lambda: today)
    sam.press("Place wager", wager="1"), al.press("Send", answer="50")
    Teacher(app).sign_in().create_class("New")

    assert "class" not in run("prune --days 90").stdout
    named = f"1 class with no use in 90 days.\n  {idle.code}  I (1 seat)\n"
    assert run("prune --days 90 --classes --dry-run").stdout.endswith(f"Would delete {named}")
    assert run("prune --days 90 --classes").stdout.endswith(f"Deleted {named}")
    assert "seats: 2, moves: 3, classes: 3" in run("check").stdout


def test_the_timer_s_command_keeps_the_last_seven_and_nothing_else_goes(tmp_path):
    live, folder = load_dump(1, tmp_path / "data"), tmp_path / "backups"
    folder.mkdir()
    earlier = [f"dicehall-2020-01-{day:02}-023000.sqlite3" for day in range(1, 10)]
    for name in (*earlier, "mine.sqlite3"):
        (folder / name).touch()
    unit = (ROOT / "deploy/dicehall-backup.service").read_text()
    words = re.search(r"ExecStart=\S+ (.*) /var/lib/dicehall-backups", unit)[1].split()
    assert run([*words, str(folder)]).exit_code == 0
    *kept, newest, mine = sorted(folder.iterdir())
    assert ([each.name for each in kept], mine.name) == (earlier[3:], "mine.sqlite3")
    assert format_of(newest) == format_of(live) == "1"


def test_an_upgrade_is_preceded_by_a_copy_that_goes_after_two_weeks(tmp_path, monkeypatch, caplog):
    live = load_dump(4, tmp_path / "data")
    assert run("check").exit_code == 0
    (copy,) = live.parent.glob("*.before-upgrade")
    assert (format_of(copy), copy.stat().st_mode & 0o777) == ("4", 0o600)
    assert str(copy) in caplog.text
    today = time.time()
    for days, is_there in ((13, True), (15, False)):
        monkeypatch.setattr("time.time", lambda days=days: today + days * DAY)
        run("check")
        assert copy.exists() == is_there


def test_without_room_for_the_copy_nothing_is_migrated(tmp_path, monkeypatch):
    live = load_dump(4, tmp_path / "data")
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=100_000))
    assert "which has 0.1 MB. Make room" in run("check").stderr
    assert format_of(live) == "4"
