import re
import socket
import subprocess
import sys
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

from bench.servers import HOST, ROOT, Server, free_port, wait_until
from tests.deploy.halls import without_warm_up
from tests.interfaces import DOCKER, VPN, WIFI, connect
from tests.visitor import Visitor
from webapp.cli import main
from webapp.commands import browser

LINK = r"(http://\S+)(/sign-in/\w+)"
# It notes the link that it was given, and the page that was there.
BROWSER = """import http.client, pathlib, sys, urllib.parse
link = urllib.parse.urlsplit(sys.argv[1])
server = http.client.HTTPConnection(link.netloc)
server.request("GET", link.path)
status = server.getresponse().status
pathlib.Path(__file__).with_name("opened").write_text(f"{sys.argv[1]} {status}")
"""


@pytest.fixture
def started(make_app, monkeypatch):
    """Run a command up to where it would listen, on a made-up laptop with a screen."""
    connect(monkeypatch, DOCKER, WIFI)
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr("webapp.serving.check_port", lambda host, _port: host)
    monkeypatch.setattr("webapp.serving.get_ready", Mock())
    monkeypatch.setattr("webapp.commands.serve._restart", Mock())

    def run(words):
        calls = Mock()
        monkeypatch.setattr("webapp.serving.serve", calls.serve)
        monkeypatch.setattr(browser, "open_when_ready", calls.open)
        calls.output = CliRunner().invoke(main, words.split(), catch_exceptions=False).output
        return calls

    return run


def test_it_serves_on_the_network_and_opens_the_link_that_it_prints(started):
    calls = started("teach")
    app, *where = calls.serve.call_args.args
    ((url, path),) = re.findall(LINK, calls.output)
    assert (url, where) == ("http://127.0.0.1:8000", ["0.0.0.0", 8000, None])
    assert "On other devices, try http://192.168.1.23:8000 " in calls.output
    calls.open.assert_called_once_with(f"{url}{path}#now")
    assert "Create class" in Visitor(app).open(path).press("Sign in").buttons
    app.extensions["dicehall"].database.close()


@pytest.mark.parametrize(("system", "hint"), [("wsl", "WSL2"), ("chromebook", "Chromebook")])
def test_a_linux_inside_another_system_gets_a_hint(started, monkeypatch, tmp_path, system, hint):
    if system == "wsl":
        monkeypatch.setattr("platform.release", lambda: "5.15.167.4-microsoft-standard-WSL2")
    else:
        monkeypatch.setattr("webapp.network.CHROMEBOOK_MARK", tmp_path)
    line = started("teach").output.splitlines()[1]
    assert line.startswith("Other devices may not reach http://192.168.1.23:8000.")
    assert hint in line


def test_no_browser(started):
    calls = started("teach --no-browser --port 8123")
    assert "http://127.0.0.1:8123/sign-in/" in calls.output
    calls.open.assert_not_called()


def test_over_ssh_the_link_is_for_another_computer(started, monkeypatch):
    monkeypatch.setenv("SSH_CONNECTION", "192.168.1.77 50000 192.168.1.23 22")
    assert "http://192.168.1.23:8000/sign-in/" in started("teach").output


@pytest.mark.parametrize(
    ("words", "interfaces", "line"),
    [
        ("teach", [], "This computer is on no network"),
        ("teach", [VPN], "Phones can seldom reach http://10.8.0.2:8000 (VPN)"),
        ("teach --host 127.0.0.1", [WIFI], "No other device can join"),
        ("serve --host 0.0.0.0", [VPN, WIFI], "On other devices, try http://192.168.1.23:8000"),
        ("serve --host 0.0.0.0", [], "This computer is on no network"),
    ],
)
def test_one_line_says_where_students_can_go(started, monkeypatch, words, interfaces, line):
    connect(monkeypatch, *interfaces)
    calls = started(words)
    assert calls.output.splitlines()[1].startswith(line)
    calls.serve.assert_called_once()


def test_the_public_url_wins(started, monkeypatch):
    monkeypatch.setenv("DICEHALL_PUBLIC_URL", "https://school.example/dice")
    assert "try https://school.example/dice\n" in started("teach").output


@pytest.mark.deploy
@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_the_browser_opens_once_the_server_answers(tmp_path, platform):
    (tmp_path / "browser.py").write_text(BROWSER)
    # Only the command is deceived. The libraries that it has imported know better.
    script = (
        "import sys, waitress, webapp.app, webapp.cli, webapp.commands.teach; "
        f"sys.platform = {platform!r}; webapp.cli.main()"
    )
    command = [sys.executable, "-c", script, "teach", f"--host={HOST}", "--port={port}"]
    server, opened = Server(tmp_path, command=command), tmp_path / "opened"
    server.env["BROWSER"] = f"{sys.executable} {tmp_path / 'browser.py'} %s"
    with without_warm_up(server):
        wait_until(lambda: opened.exists() and opened.read_text())
    ((url, path),) = re.findall(LINK, server.log.read_text())
    assert opened.read_text() == f"{server.url}{path}#now 200"
    assert url == server.url


def test_a_busy_port_is_one_line_and_no_link():
    with socket.create_server((HOST, 0)) as busy:
        words = ["teach", f"--host={HOST}", f"--port={busy.getsockname()[1]}"]
        stopped = CliRunner().invoke(main, words, catch_exceptions=False)
    (line,) = stopped.output.splitlines()
    assert stopped.exit_code == 1
    assert "already in use" in line
    assert "another port" in line


@pytest.mark.parametrize(
    ("environment", "platform", "opens"),
    [
        ({"TERM": "xterm"}, "linux", False),
        ({"BROWSER": "/usr/bin/w3m %s"}, "linux", False),
        ({"BROWSER": " "}, "linux", False),
        ({"BROWSER": "wslview"}, "linux", True),
        ({"DISPLAY": ":0"}, "linux", True),
        ({"WAYLAND_DISPLAY": "wayland-0"}, "linux", True),
        ({}, "darwin", True),
        ({"SSH_CONNECTION": "x"}, "darwin", False),
        ({}, "win32", True),
    ],
)
def test_a_browser_opens_only_where_there_is_a_screen(environment, platform, opens):
    assert browser.can_open(environment, platform) == opens


def test_no_browser_opens_if_the_server_stops_before_it_answers(monkeypatch):
    monkeypatch.setattr("psutil.pid_exists", Mock(side_effect=[True, True, False]))
    monkeypatch.setattr("webbrowser.open", opened := Mock())
    browser._wait_and_open(f"http://{HOST}:{free_port()}/sign-in/x", 1)
    opened.assert_not_called()


@pytest.mark.parametrize(
    ("words", "runs"),
    [
        ("run", "serve --host 127.0.0.1 --port 8000"),
        ("run HOST=", "serve --host 127.0.0.1 --port 8000"),
        ("teach", "teach --host 0.0.0.0 --port 8000"),
        ("teach HOST=10.1.0.5 PORT=8001", "teach --host 10.1.0.5 --port 8001"),
    ],
)
def test_what_make_runs(words, runs):
    command = ["make", "--dry-run", *words.split()]
    assert f"dicehall {runs}" in subprocess.check_output(command, cwd=ROOT, text=True)
