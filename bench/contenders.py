"""The servers that are measured side by side, all under gunicorn.conf.py with two workers."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from bench.servers import Server, postgres_programs, running_postgres


@contextmanager
def contenders(folder: Path, proxies: str = "") -> Iterator[dict[str, Server]]:
    servers = {
        "baseline": Server(folder / "baseline", app="bench.baseline:app"),
        "SQLite": Server(folder / "sqlite", PROXIES=proxies),
    }
    with ExitStack() as stack:
        if postgres_programs():
            url = stack.enter_context(running_postgres()).new_database()
            servers["PostgreSQL"] = Server(folder / "postgres", DATABASE_URL=url, PROXIES=proxies)
        else:
            print("PostgreSQL is not installed, so it is left out.")
        yield {name: stack.enter_context(server) for name, server in servers.items()}


@contextmanager
def without_the_disk() -> Iterator[dict[str, Server]]:
    """The same servers with commits that reach no disk, to show how much the wait costs."""
    with ExitStack() as stack:
        memory = Path(stack.enter_context(tempfile.TemporaryDirectory(dir="/dev/shm")))
        servers = {"SQLite": Server(memory / "sqlite")}
        if postgres_programs():
            url = stack.enter_context(running_postgres(fsync=False)).new_database()
            servers["PostgreSQL"] = Server(memory / "postgres", DATABASE_URL=url)
        yield {
            f"{name} with no wait for the disk": stack.enter_context(server)
            for name, server in servers.items()
        }
