"""The lines in docs/deploy.md for running commands, with only their paths and user changed."""

import getpass
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.servers import IS_ROOT, ROOT
from webapp.config import Settings
from webapp.storage.keys import TEACHER_KEY, stored_key
from webapp.storage.opening import open_database

MANUAL = (ROOT / "docs/deploy.md").read_text(encoding="utf-8")
LINES = "".join(re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL)).splitlines()


class Machine:
    """A folder that stands for the server's root."""

    def __init__(self, root, dicehall, user=None):
        self.root, self.user = root, user or getpass.getuser()
        self.checkout = root / "opt/dicehall"
        for folder in ("etc/systemd/system", "usr/local/sbin", "opt/dicehall/.venv/bin"):
            (root / folder).mkdir(parents=True)
        shutil.copytree(ROOT / "deploy", self.checkout / "deploy")
        for file in (self.checkout / "deploy").glob("dicehall*"):
            file.write_text(self.moved(file.read_text()))
        program = self.checkout / ".venv/bin/dicehall"
        program.write_text(f"#!/bin/sh\n{dicehall}\n")
        program.chmod(0o755)
        self.run(*self.lines("cp deploy/dicehall.service", "ln -s"))

    def moved(self, text):
        text = re.sub(r"/(etc|opt|var|usr/local)/", rf"{self.root}/\1/", text)
        return text.replace("User=dicehall", f"User={self.user}")

    def lines(self, *beginnings):
        return [self.moved(line) for line in LINES if line.startswith(beginnings)]

    def run(self, *lines):
        env = os.environ | {"PATH": f"{self.root}/usr/local/sbin:{os.environ['PATH']}"}
        script = ["sh", "-ec", "\n".join(lines)]
        return subprocess.check_output(script, cwd=self.checkout, env=env, text=True)


def test_commands_reach_the_hosted_database(tmp_path, postgres):
    url = postgres.new_database() + "?sslmode=disable&application_name=$dice"
    with closing(open_database(Settings(tmp_path, url))) as database:
        key = stored_key(database, TEACHER_KEY)
    machine = Machine(tmp_path, f'PYTHONPATH={ROOT} exec {sys.executable} -m webapp "$@"')
    lines = [*machine.lines("touch", "echo"), *machine.lines("dicehall-admin")]
    printed = machine.run(*(re.sub("postgres://[^']*", url, line) for line in lines))
    assert printed.splitlines() == [key, "It all adds up (seats: 0, moves: 0, classes: 0)."]
    assert (tmp_path / "etc/dicehall.env").stat().st_mode & 0o077 == 0
    assert not [*tmp_path.rglob("*.sqlite3")]


def test_the_settings_are_the_services_and_not_the_shells(tmp_path, monkeypatch):
    monkeypatch.setenv("DICEHALL_SECRET_KEY", "the administrator's own")
    machine = Machine(tmp_path, "env | grep ^DICEHALL_ | sort")
    from_the_unit = [f"DICEHALL_DATA_DIR={tmp_path}/var/lib/dicehall", "DICEHALL_PROXIES=1"]
    assert machine.run("dicehall-admin").splitlines() == from_the_unit

    drop_in = tmp_path / "etc/systemd/system/dicehall.service.d/override.conf"
    drop_in.parent.mkdir()
    drop_in.write_text('[Service]\nEnvironment="DICEHALL_A=a b%%40" DICEHALL_B=overridden\n')
    (tmp_path / "etc/dicehall.env").write_text(
        "# DICEHALL_X=a comment\n"
        "DICEHALL_B = it's $HOME & # more  \n"
        "DICEHALL_C='single \\ \"quotes\"'\n"
        'DICEHALL_C2="double \\"quotes\\" \\n"\n'
        "DICEHALL_C3=two \\\nlines\n"
    )
    assert set(machine.run("dicehall-admin").splitlines()) == {
        "DICEHALL_A=a b%40",
        "DICEHALL_B=it's $HOME & # more",
        'DICEHALL_C=single \\ "quotes"',
        'DICEHALL_C2=double "quotes" \\n',
        "DICEHALL_C3=two lines",
        *from_the_unit,
    }


def test_root_becomes_the_services_user_and_nobody_else_can():
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        machine = Machine(Path(folder), "id -un", user="nobody")
        printed = machine.run("dicehall-admin 2>&1 || true")
    assert printed == "nobody\n" if IS_ROOT else "run this as root" in printed
