"""The files in deploy/nginx, run by nginx with only their ports and paths changed."""

import shutil
import subprocess
from contextlib import contextmanager

import pytest

from bench.servers import HOST, ROOT, Server, free_port, is_listening, wait_until
from webapp.views.seats.seat_links import qr_code

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
MAIN = """daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off;
    client_body_temp_path tmp; proxy_temp_path tmp;
    fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
    include dicehall-%s.conf;
}"""
CERTIFICATE = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test"
CERTIFICATE += " -keyout privkey.pem -out fullchain.pem"


@contextmanager
def nginx(folder, scheme, prefix, upstream):
    ports = {"http": free_port(), "https": free_port()}
    shutil.copytree(ROOT / "deploy/nginx", folder)
    changes = {
        "listen 80": f"listen {HOST}:{ports['http']}",
        "listen 443": f"listen {HOST}:{ports['https']}",
        "127.0.0.1:8000": f"{HOST}:{upstream}",
        "/etc/ssl/dicehall": str(folder),
        "dicehall-root": "dicehall-subpath" if prefix else "dicehall-root",
    }
    for file in folder.rglob("*.conf"):
        for old, new in changes.items():
            file.write_text(file.read_text().replace(old, new))
    (folder / "nginx.conf").write_text(MAIN % scheme)
    subprocess.run(CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_until(lambda: is_listening(ports[scheme]), 20)
            yield f"{scheme}://{HOST}:{ports[scheme]}{prefix}"
        finally:
            process.kill()


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
@pytest.mark.parametrize("prefix", ["", "/dice"])
@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_class_behind_nginx(tmp_path, new_tab, scheme, prefix):
    with (
        Server(tmp_path, PROXIES="1") as server,
        nginx(tmp_path / "nginx", scheme, prefix, server.port) as url,
    ):
        teacher, student = (new_tab(url, ignore_https_errors=True) for _ in range(2))
        missing = []
        student.page.on(
            "response", lambda answer: answer.status >= 400 and missing.append(answer.url)
        )
        code = teacher.create_class()
        teacher.shows(f"{url}/join/{code}")
        assert teacher.page.locator(".qr path").last.get_attribute("d") in qr_code(
            f"{url}/join/{code}"
        )

        student.open(f"/join/{code}").press("Join", name="Sam").follow("Play Craps")
        student.press("Place wager", wager="10").press("Roll to the end").shows("Play again?")
        student.follow("History").follow("Review game 1").shows("All luck")
        assert missing == []
        (cookie,) = student.page.context.cookies()
        flags = [cookie[name] for name in ("path", "secure", "httpOnly", "sameSite")]
        assert flags == [prefix or "/", scheme == "https", True, "Lax"]
        teacher.open(f"/teach/{code}/projector").shows("of 1 game")
