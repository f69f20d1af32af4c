"""The servers that are measured side by side, all under gunicorn.conf.py with two workers."""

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
