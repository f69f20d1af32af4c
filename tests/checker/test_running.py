import os
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import webapp
from tests.checker.cases import SAMPLE, program
from webapp.grading.checker import limits, process
from webapp.grading.checker.checking import CHECKS, check
from webapp.grading.checker.results import Verdict

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")


def problem(source, game="craps"):
    report = check(game, source if isinstance(source, bytes) else source.encode(), "a b (1).py")
    assert [each.id for each in report.checks] == list(CHECKS[game])
    assert all(each.verdict == Verdict.UNKNOWN for each in report.checks[:-1])
    return report.problem


def lower_limit(monkeypatch, name, value):
    setting = (
        f"import webapp.grading.checker.limits as limits; limits.{name} = {value}; from webapp"
    )
    monkeypatch.setattr(process, "START", process.START.replace("from webapp", setting))
    monkeypatch.setattr(limits, name, value)


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("", "no code in it"),
        ("x = 1\nif x = 2:\n    pass", "syntax error on line 2"),
        ("x = (", f"with Python 3.{sys.version_info.minor}"),
        ("print 'hello'", "Python 2"),
        ("x = raw_input()", "Python 2"),
        (b"PK\x03\x04\x00\x00", "not a plain text file"),
        pytest.param("#" * 500_001, "over 500,000 bytes", id="huge"),
        ("x = 1\nprint(x / 0)", "crashed on line 2 with ZeroDivisionError"),
        ("x = 1\nwhile x:\n    try: x += 1\n    except: pass", "stuck in a loop on line 2"),
        ("while True:\n    print('again')", "stuck in a loop on line 1"),
        ("while True:\n    print('again' * 99)", "kept printing without end, on line 2"),
        ("def f():\n    f()\nf()", "on line 2 without end"),
        ("import no_such_thing\nno_such_thing.go()", "needs the module no_such_thing (line 1)"),
        ("import turtle\nturtle.Screen()", "opens a window"),
        ("open('rules.txt')", "needs another file, rules.txt"),
    ],
)
def test_a_program_that_cannot_run_gets_the_reason(source, says):
    assert says in problem(source)


def test_the_other_game_gives_the_reason_too():
    assert "line 2 with NameError" in problem("input('Name? ')\nmenu()", "vingt-et-un")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")
def test_memory_is_limited():
    assert "ran out of memory on line 2" in problem("x = 1\ny = 'a' * 10**9")


@posix_only
def test_work_that_takes_no_steps_is_stopped_by_processor_time(monkeypatch):
    lower_limit(monkeypatch, "CPU_SECONDS", 1)
    assert "still working on line 2" in problem("x = 1\nsum(range(10**15))")


def test_waiting_is_stopped_by_the_clock(monkeypatch):
    lower_limit(monkeypatch, "WALL_SECONDS", 2)
    assert "still waiting" in problem("import threading\nthreading.Event().wait()")


def test_a_program_that_kills_python_is_only_its_own_result():
    assert "Python itself stopped on line 2" in problem("import os\nos.abort()")


def test_each_run_has_an_empty_folder_and_a_clean_environment(monkeypatch):
    monkeypatch.setenv("DICEHALL_TEACHER_KEY", "private")
    source = (
        "import os\nseen = os.listdir(), os.environ.get('DICEHALL_TEACHER_KEY'), os.getcwd()\n"
        "open('saved.txt', 'w').close()\nraise ValueError(seen)"
    )
    assert "ValueError: ([], None, '.')" in problem(source)


@posix_only
def test_its_own_children_end_with_it(tmp_path):
    leave = "not os.setsid()" if sys.platform == "linux" else "True"
    noted = tmp_path / "children"
    check(
        "vingt-et-un",
        f"""
import os, subprocess, select
one = subprocess.Popen(["sleep", "30"], start_new_session=True).pid
other = os.fork() or ({leave} and select.select([], [], [], 30))
with open({str(noted)!r}, "a") as file:
    print(one, other, file=file)
""".encode(),
        "game.py",
    )

    def is_running(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    children, deadline = [int(pid) for pid in noted.read_text().split()], time.monotonic() + 10
    while any(map(is_running, children)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert children and not any(map(is_running, children))


def test_the_same_program_gets_the_same_report_however_it_was_saved():
    changes = {
        "import random": "import random, time, datetime",
        '"Welcome to the Craps program"': "object(), time.time(), datetime.datetime.now(), {*'ab'}",
        "total == 7": "total == 8",
    }
    text = program(SAMPLE, changes).decode()
    saved = [
        text.encode("utf-8-sig"),
        text.replace("\n", "\r\n").encode("cp1252"),
        text.encode("utf-16"),
    ]
    with ThreadPoolExecutor() as pool:
        first, *others = pool.map(lambda source: check("craps", source, "game.py"), saved)
    assert others == [first, first]
    assert any("2000-01-01" in each.transcript for each in first.checks)


def test_it_runs_from_a_zip_file_with_nothing_installed(tmp_path):
    home = Path(webapp.__file__).parent
    with zipfile.ZipFile(tmp_path / "check.pyz", "w") as archive:
        for file in [
            home / "__init__.py",
            home / "text.py",
            home / "grading/__init__.py",
            *home.glob("engine/*.py"),
            *home.glob("grading/checker/**/*.py"),
        ]:
            archive.write(file, file.relative_to(home.parent))
        archive.writestr(
            "__main__.py",
            "import sys\nfrom webapp.grading.checker.checking import check\n"
            "print({str(c.verdict) for c in check('craps', sys.stdin.buffer.read(), 'a').checks})",
        )
    done = subprocess.run(
        [sys.executable, "-S", "check.pyz"],
        input=program(SAMPLE),
        cwd=tmp_path,
        env={name: value for name, value in os.environ.items() if name != "PYTHONPATH"},
        capture_output=True,
    )
    assert done.stdout.strip() == b"{'pass'}", done.stderr
