"""The site behind the files in deploy/nginx."""

import threading
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import segno

from bench.nginx import NGINX, running_nginx
from bench.servers import HOST
from tests.deploy.halls import lean_server

# What a school's existing site might have, ahead of our snippet.
SCHOOLS_OWN = r"location ~* \.(css|js|svg)$ { return 410; } location / { return 410; }"

pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")


@pytest.fixture(scope="module")
def upstream(tmp_path_factory):
    with lean_server(tmp_path_factory.mktemp("upstream"), workers=1, PROXIES="1") as server:
        yield server.port


@contextmanager
def nginx(folder, scheme, prefix, upstream):
    subpath = f"{SCHOOLS_OWN} include snippets/dicehall-subpath.conf"
    edits = {"include snippets/dicehall-root.conf": subpath} if prefix else {}
    with running_nginx(folder, upstream, scheme, edits) as port:
        yield f"{scheme}://{HOST}:{port}{prefix}"


@pytest.mark.parametrize("prefix", ["", "/dice"])
@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_class_behind_nginx(tmp_path, upstream, new_tab, scheme, prefix):
    with nginx(tmp_path / "nginx", scheme, prefix, upstream) as url:
        teacher, student = (new_tab(url, ignore_https_errors=True) for _ in range(2))
        missing = []
        student.page.on(
            "response", lambda answer: answer.status >= 400 and missing.append(answer.url)
        )
        code = teacher.create_class()
        teacher.shows(f"{url}/join/{code}")
        qr_code = segno.make_qr(f"{url}/join/{code}", error="m").svg_inline(light="#fff")
        assert teacher.page.locator(".qr path").last.get_attribute("d") in qr_code

        student.open(f"/join/{code}").press("Join", name="Sam").follow("Play Craps")
        student.press("Place wager", wager="10").press("Roll to the end").shows("Play again?")
        student.follow("History").follow("Review game 1").shows("All luck")
        assert missing == []
        (cookie,) = student.page.context.cookies()
        flags = [cookie[name] for name in ("path", "secure", "httpOnly", "sameSite")]
        assert flags == [prefix or "/", scheme == "https", True, "Lax"]
        teacher.open(f"/teach/{code}/projector").shows("of 1 game")


@pytest.mark.parametrize("prefix", ["", "/dice"])
def test_only_a_roster_may_be_large(tmp_path, upstream, new_tab, prefix):
    def upload(size):
        names = "".join(f"Student {number},{'x' * 10_000}\n" for number in range(size // 10_000))
        file = tmp_path / "roster.csv"
        file.write_text(f"Name,Notes\n{names}")
        teacher.open(f"/teach/{code}/roster/import").page.set_input_files("#file", file)
        return teacher.press("Preview")

    with nginx(tmp_path / "nginx", "http", prefix, upstream) as url:
        teacher = new_tab(url)
        code = teacher.create_class()
        upload(500_000).press("Import").shows("Added 50 students")
        assert teacher.page.url == f"{url}/teach/{code}/roster"
        upload(9_000_000).shows("The file is too large")
        refusal = teacher.page.request.post(f"{url}/teach/{code}/roster", data=bytes(500_000))
        assert (refusal.status, "nginx" in refusal.text()) == (413, True)


def test_an_address_copied_from_a_wall_reaches_the_sub_path(tmp_path, upstream):
    answers = {
        "/dice": (302, "/dice/"),
        "/dice?a=1": (302, "/dice/?a=1"),
        "/DICE": (302, "/dice/"),
        "/Dice/": (302, "/dice/"),
        "/Dice/join": (302, "/dice/join"),
        "/DICE/Join/HK%20M?a=%26": (302, "/dice/Join/HK%20M?a=%26"),
        "/dice/join": (200, None),
        "/dice/static/site.css": (200, None),
        "/dicey": (410, None),
        "/school.css": (410, None),
    }
    with nginx(tmp_path / "nginx", "http", "/dice", upstream) as url:
        for path, expected in answers.items():
            with closing(HTTPConnection(urlsplit(url).netloc)) as connection:
                connection.request("GET", path)
                answer = connection.getresponse()
                assert (answer.status, answer.headers["Location"]) == expected, path


@pytest.fixture(params=["", "/dice"])
def polled(request, tmp_path):
    """A stand-in for the site, which notes who asks for what, and a way to poll it from outside."""
    site = SimpleNamespace(status=204, paths=[], connections=set())

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            site.paths.append(self.path)
            site.connections.add(self.client_address)
            self.send_response_only(site.status)
            self.send_header("Cache-Control", "no-store")
            self.send_header("Content-Length", "0")
            self.send_header("Dicehall-Step", "1.2")
            self.end_headers()

    def poll(seen):
        with closing(HTTPConnection(urlsplit(url).netloc)) as phone:
            phone.request("GET", f"{request.param}/follow/HKM?seen={seen}")
            answer = phone.getresponse()
        assert answer.headers["Cache-Control"] == "no-store"
        assert answer.headers["Dicehall-Step"] == "1.2"
        return answer.status

    with ThreadingHTTPServer((HOST, 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with nginx(tmp_path / "nginx", "http", request.param, server.server_port) as url:
            yield site, poll
        server.shutdown()


def test_different_polls_all_reach_the_site_on_shared_connections(polled):
    site, poll = polled
    assert [poll(number) for number in range(20)] == [204] * 20
    assert site.paths == [f"/follow/HKM?seen={number}" for number in range(20)]
    assert len(site.connections) < 20


def test_repeated_polls_share_an_answer_for_only_a_moment(polled):
    site, poll = polled
    assert [poll("a") for _ in range(40)] == [204] * 40
    site.status = 205
    time.sleep(0.11)
    assert [poll("a") for _ in range(40)] == [205] * 40
    assert len(site.paths) < 80
