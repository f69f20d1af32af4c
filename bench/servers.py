"""Real servers on loopback, for the benchmarks and the deployment tests."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import Self

import psycopg

ROOT = Path(__file__).parent.parent
HOST = "127.0.0.1"
TEACHER_KEY = "a-key-for-a-throwaway-server"
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def free_port() -> int:
    """Below the range of outgoing connections, one of which could take it before the server."""
    while True:
        port = secrets.choice(range(15_000, 30_000))
        with suppress(OSError), socket.create_server((HOST, port)):
            return port


def wait_until(ready: Callable[[], object], seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not ready():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still waiting for {ready} after {seconds} seconds.")
        time.sleep(0.02)


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def environment(folder: Path, **settings: str) -> dict[str, str]:
    """Ours alone: no DICEHALL_ setting of whoever runs this may lead to their real data."""
    inherited = {name: value for name, value in os.environ.items() if "DICEHALL_" not in name}
    chosen = {"DATA_DIR": str(folder / "data"), **settings}
    return inherited | {f"DICEHALL_{name}": value for name, value in chosen.items() if value}


class Server:
    """`gunicorn wsgi:app` from this checkout, or any other command that listens on {port}."""

    def __init__(
        self,
        folder: Path,
        workers: int = 2,
        app: str = "wsgi:app",
        command: Sequence[str] = (),
        **settings: str,
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.port, self.log, self.directory = free_port(), folder / "server.log", ROOT
        self.url = f"http://{HOST}:{self.port}"
        self.env = environment(folder, **{"TEACHER_KEY": TEACHER_KEY, **settings})
        gunicorn = [sys.executable, "-m", "gunicorn", app, f"-w{workers}", f"-b{HOST}:{{port}}"]
        self.command = [word.replace("{port}", str(self.port)) for word in command or gunicorn]

    def start(self) -> Self:
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command,
                cwd=self.directory,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        try:
            wait_until(self._answers)
        except BaseException:
            self.kill()
            raise
        return self

    def _answers(self) -> bool:
        if self.process.poll() is not None:
            raise RuntimeError(f"The server stopped:\n{self.log.read_text()}")
        connection = HTTPConnection(HOST, self.port, timeout=30)
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        except OSError:
            return False
        finally:
            connection.close()

    def workers(self) -> list[int]:
        listed = subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True)
        return list(map(int, listed.stdout.split()))

    def kill(self) -> None:
        """SIGKILL the server with all its workers."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        wait_until(lambda: not is_listening(self.port))

    def dicehall(self, *words: str) -> "subprocess.CompletedProcess[str]":
        """Run a command on this server's data."""
        command = [sys.executable, "-m", "webapp", *words]
        return subprocess.run(command, cwd=ROOT, env=self.env, capture_output=True, text=True)

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.kill()


def postgres_programs() -> Path | None:
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return Path(found).resolve().parent if found else None


class Postgres:
    """A throwaway PostgreSQL server. Without `fsync` it is quicker, but unfit for a benchmark."""

    def __init__(self, folder: Path, fsync: bool = True) -> None:
        self.folder, self.fsync, self.port, self.databases = folder, fsync, free_port(), 0
        if IS_ROOT:  # PostgreSQL refuses to run as root
            shutil.chown(folder, "postgres")
        self._run("initdb", "-D", "data", "-U", "dice", "-A", "trust", "-E", "UTF8", "--no-sync")

    def _run(self, program: str, *words: str, check: bool = True) -> None:
        command = [str(Path(str(postgres_programs()), program)), *words]
        user = "postgres" if IS_ROOT else None
        subprocess.run(command, cwd=self.folder, user=user, check=check, stdout=subprocess.DEVNULL)

    def start(self) -> None:
        options = f"-p {self.port} -h {HOST} -k {self.folder} -c fsync={self.fsync}"
        self._run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "-w", "start")

    def stop(self) -> None:
        """As abruptly as a crash."""
        self._run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop", check=False)

    def new_database(self, options: str = "") -> str:
        """Give its URL. `options` are those of CREATE DATABASE."""
        self.databases += 1
        name = f"hall{self.databases}"
        server = f"postgres://dice@{HOST}:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return f"{server}/{name}"


@contextmanager
def running_postgres(fsync: bool = True) -> Iterator[Postgres]:
    with tempfile.TemporaryDirectory() as folder:
        postgres = Postgres(Path(folder), fsync)
        postgres.start()
        try:
            yield postgres
        finally:
            postgres.stop()
