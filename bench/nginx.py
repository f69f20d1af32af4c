"""The files in deploy/nginx, run by nginx with only their ports and paths changed."""

import shutil
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from bench.servers import HOST, ROOT, free_port, is_listening, wait_until

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
MAIN = """daemon off; master_process off; pid nginx.pid;
events { worker_connections 16384; }
http {
    access_log off;
    client_body_temp_path tmp; proxy_temp_path tmp;
    fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
    include conf.d/*.conf;
    include dicehall-%s.conf;
}"""
CERTIFICATE = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
CERTIFICATE += " -subj /CN=test -keyout privkey.pem -out fullchain.pem"


@contextmanager
def running_nginx(
    folder: Path, upstream: int, scheme: str = "http", edits: Mapping[str, str] | None = None
) -> Iterator[int]:
    """Put nginx in front of the port `upstream`, and give its own. `edits` change its files."""
    ports = {"http": free_port(), "https": free_port()}
    shutil.copytree(ROOT / "deploy/nginx", folder)
    changes = {
        "listen 80": f"listen {HOST}:{ports['http']}",
        "listen 443": f"listen {HOST}:{ports['https']}",
        "127.0.0.1:8000": f"{HOST}:{upstream}",
        "/etc/ssl/dicehall": str(folder),
        "/var/cache/dicehall-polls": str(folder / "polls"),
        **(edits or {}),
    }
    for file in folder.rglob("*.conf"):
        for old, new in changes.items():
            file.write_text(file.read_text().replace(old, new))
    (folder / "nginx.conf").write_text(MAIN % scheme)
    subprocess.run(CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    with subprocess.Popen([str(NGINX), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            wait_until(lambda: is_listening(ports[scheme]), 20)
            yield ports[scheme]
        finally:
            nginx.kill()
