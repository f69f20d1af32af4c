import configparser
import shlex
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from bench.phone import Phone
from bench.servers import HOST, ROOT, Server, environment, free_port
from tests.deploy.phones import run, version

SERVE = [sys.executable, "-m", "webapp", "serve", "--port", "{port}"]
GUNICORN = [
    sys.executable,
    "-m",
    "gunicorn",
    "wsgi:app",
    "-b",
    "127.0.0.1:{port}",
    "--log-level=warning",
]
WAITRESS = "import wsgi, webapp.serving as s; s.serve_with_waitress(wsgi.app, '127.0.0.1', {port})"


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


@pytest.mark.parametrize("command", [SERVE, GUNICORN], ids=["serve", "gunicorn"])
def test_a_failed_start_is_one_clear_line(command, tmp_path):
    (tmp_path / "file").touch()
    assert "DICEHALL_PROXIES" in refusal(command, tmp_path, PROXIES="many")
    assert "DICEHALL_PUBLIC_URL" in refusal(command, tmp_path, PUBLIC_URL="school.example")
    assert "DICEHALL_DATABASE_URL" in refusal(command, tmp_path, DATABASE_URL="mysql://x")
    assert "data folder" in refusal(command, tmp_path, DATA_DIR=str(tmp_path / "file/data"))
    down = refusal(
        command, tmp_path, DATABASE_URL=f"postgres://me:hunter2@{HOST}:{free_port()}/hall"
    )
    assert "Cannot open the database" in down
    assert "hunter2" not in down
    with socket.create_server((HOST, 0)) as busy:
        assert "already in use" in refusal(command, tmp_path, busy.getsockname()[1])


def test_serve_prints_its_address_and_how_to_teach(tmp_path):
    with Server(tmp_path, command=SERVE) as server:
        assert run(play(server.port)) == 2
    log = server.log.read_text()
    assert f"Dice Hall is at {server.url}" in log
    assert "teacher-key" in log
    assert "POST /craps 303" in log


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
