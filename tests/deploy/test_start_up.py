import configparser
import os
import runpy
import shlex
import signal
import socket
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

from bench.phone import Phone
from bench.servers import HOST, ROOT, Server, environment, free_port, is_listening, wait_until
from tests.deploy.halls import lean_server, without_warm_up
from tests.deploy.phones import run, version
from webapp.cli import main

SERVE = [sys.executable, "-m", "webapp", "serve", "--port", "{port}"]
GUNICORN = [sys.executable, "-m", "gunicorn", "-b127.0.0.1:{port}", "--log-level=warning"]
ANY_APP = "wsgiref.simple_server:demo_app"  # for tests of gunicorn alone, since it loads at once
WAITRESS = (
    "from webapp import app, serving; "
    "serving.serve_with_waitress(app.create_app(), '127.0.0.1', {port})"
)


async def play(port):
    phone = Phone(port)
    await phone.sit_down("Sam")
    await phone.move()
    return version(phone)


def refusal(command, folder, port=None, **settings):
    words = [word.replace("{port}", str(port or free_port())) for word in command]
    env = environment(folder, **settings)
    stopped = subprocess.run(words, cwd=ROOT, env=env, capture_output=True, text=True, timeout=60)
    assert stopped.returncode == 1
    (line,) = stopped.stderr.splitlines()
    return line


def refusal_by_serve():
    stopped = CliRunner().invoke(main, ["serve", f"--port={free_port()}"], catch_exceptions=False)
    assert stopped.exit_code == 1
    return stopped.stderr


def refusal_by_wsgi():
    with pytest.raises(SystemExit) as stopped:
        runpy.run_path(ROOT / "wsgi.py")
    return stopped.value.code


@pytest.mark.parametrize("start", [refusal_by_serve, refusal_by_wsgi], ids=["serve", "wsgi"])
@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("PROXIES", "many", "DICEHALL_PROXIES"),
        ("PUBLIC_URL", "school.example", "DICEHALL_PUBLIC_URL"),
        ("DATABASE_URL", "mysql://x", "DICEHALL_DATABASE_URL"),
        ("DATA_DIR", f"{__file__}/data", "data folder"),
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{port}/hall", "Cannot open the database"),
    ],
    ids=["proxies", "public URL", "database URL", "folder", "database down"],
)
def test_a_bad_setting_is_one_clear_line(start, name, value, cause, monkeypatch, caplog):
    monkeypatch.setenv(f"DICEHALL_{name}", value.replace("{port}", str(free_port())))
    (line,) = start().splitlines() + caplog.messages
    assert cause in line
    assert "hunter2" not in line


def test_gunicorn_adds_nothing_to_that_line(tmp_path):
    assert "DICEHALL_PROXIES" in refusal([*GUNICORN, "wsgi:app"], tmp_path, PROXIES="many")


@pytest.mark.parametrize("command", [SERVE, [*GUNICORN, ANY_APP]], ids=["serve", "gunicorn"])
def test_a_busy_port_is_one_clear_line(command, tmp_path):
    with socket.create_server((HOST, 0)) as busy:
        assert "already in use" in refusal(command, tmp_path, busy.getsockname()[1])


def test_serve_prints_how_to_begin_and_stops_when_its_terminal_closes(tmp_path):
    with without_warm_up(Server(tmp_path, command=SERVE)) as server:
        assert run(play(server.port)) == 2
        server.process.send_signal(signal.SIGHUP)
        assert server.process.wait(30) == 0
        assert not is_listening(server.port)
    log = server.log.read_text()
    assert f"Dice Hall is at {server.url}" in log
    assert "teacher-key" in log
    assert "POST /craps 303" in log


def test_under_nohup_it_carries_on(tmp_path):
    script = (
        "from wsgiref.simple_server import demo_app; from webapp.serving import serve; "
        "serve(demo_app, '127.0.0.1', {port}, 1)"
    )
    with Server(tmp_path, command=["nohup", sys.executable, "-c", script]) as server:
        (worker,) = server.workers()
        os.killpg(server.process.pid, signal.SIGHUP)
        server.process.send_signal(signal.SIGTTIN)  # handled next, by adding a worker
        wait_until(lambda: len(server.workers()) == 2, 20)
        assert worker in server.workers()


def test_plain_gunicorn_still_restarts_its_workers_on_sighup(tmp_path):
    with Server(tmp_path, workers=1, app=ANY_APP) as server:
        (worker,) = server.workers()
        server.process.send_signal(signal.SIGHUP)
        wait_until(lambda: set(server.workers()) - {worker}, 20)
        assert is_listening(server.port)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_on_macos_serve_forks_from_a_process_that_has_not_loaded_the_site(tmp_path):
    def has_loaded(process):
        libraries = Path(f"/proc/{process}/maps").read_text()
        return "numpy" in libraries or "sqlite" in libraries

    # Only the command is deceived. The libraries that it has imported know better.
    script = "import sys, webapp.app, webapp.cli; sys.platform = 'darwin'; webapp.cli.main()"
    command = [sys.executable, "-c", script, *SERVE[3:], "--workers=1"]
    with without_warm_up(Server(tmp_path, command=command)) as server:
        assert run(play(server.port)) == 2
        assert [*map(has_loaded, [server.process.pid, *server.workers()])] == [False, True]
    assert server.log.read_text().count("Dice Hall is at") == 1


def test_on_macos_gunicorns_settings_load_nothing_before_the_fork():
    script = (
        "import runpy, sys; sys.platform = 'darwin'; "
        "print(runpy.run_path('gunicorn.conf.py')['preload_app'], "
        "{'flask', 'numpy', 'psycopg', 'sqlite3'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT) == b"False set()\n"


def test_the_odds_are_worked_out_before_the_fork(monkeypatch):
    steps = []
    monkeypatch.setattr("webapp.views.studying.odds.warm_up", lambda: steps.append("warm up"))
    monkeypatch.setattr("webapp.serving.serve", lambda *_: steps.append("fork"))
    for lasting_effect in ("gc.freeze", "webapp.serving.logging"):
        monkeypatch.setattr(lasting_effect, Mock())
    assert CliRunner().invoke(main, ["serve", f"--port={free_port()}"]).exit_code == 0
    assert steps == ["warm up", "fork"]


def test_a_tests_server_keeps_its_data_in_the_tests_folder(tmp_path):
    with lean_server(tmp_path, workers=1):
        assert (tmp_path / "data/dicehall.sqlite3").exists()


def test_waitress_serves_the_site(tmp_path):
    with Server(tmp_path, command=[sys.executable, "-c", WAITRESS]) as server:
        assert run(play(server.port)) == 2


def test_the_systemd_units_command_serves_the_site(tmp_path):
    unit = configparser.ConfigParser(strict=False)
    unit.read(ROOT / "deploy/dicehall.service")
    program, *words = shlex.split(unit["Service"]["ExecStart"])
    command = [sys.executable, "-m", Path(program).name, *words, "-b127.0.0.1:{port}"]
    with Server(tmp_path, command=command, PROXIES="1") as server:
        assert run(play(server.port)) == 2


@pytest.mark.install
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout(source, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    pip = [tmp_path / "venv/bin/pip", "--quiet"]
    target = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
        (target,) = tmp_path.glob("*.whl")
    subprocess.run([*pip, "install", "--constraint", ROOT / "requirements.txt", target], check=True)

    server = Server(tmp_path, command=[str(tmp_path / "venv/bin/dicehall"), *SERVE[3:]])
    server.directory = tmp_path
    with server:
        assert run(play(server.port)) == 2
        assert ".felt" in run(Phone(server.port).open("/static/site.css"))
    export = [tmp_path / "venv/bin/dicehall", "lesson", "export", "craps"]
    assert subprocess.check_output(export, cwd=tmp_path).startswith(b'title = "Is it fair?"')
    assert (
        len(list(tmp_path.glob("venv/lib/*/site-packages/webapp/**/release_2_lessons.json"))) == 1
    )
