"""The largest class that keeps up with the start of the guided lesson, on PostgreSQL."""

from pathlib import Path

from bench.guided import measure
from bench.servers import Server, postgres_programs, running_postgres

SIZES = range(1_500, 3_501, 500)
STEPS = 5  # a question, a task and three slides


def run(folder: Path) -> None:
    if not postgres_programs():
        print("PostgreSQL is not installed.")
        return
    with running_postgres() as postgres:
        for students in SIZES:
            url = postgres.new_database()
            with Server(folder / str(students), DATABASE_URL=url, PROXIES="1") as server:
                if not measure("PostgreSQL", server, students, STEPS):
                    return
