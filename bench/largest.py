"""The largest class that keeps up with the start of the guided lesson, on PostgreSQL.

The start is its hardest part: on the first step, each phone loads two pages.
"""

from bisect import bisect
from pathlib import Path

from bench.guided import measure
from bench.servers import Server, postgres_programs, running_postgres

SIZES = range(100, 1_501, 100)
STEPS = 5  # a question, a task and three slides


def run(folder: Path) -> None:
    if not postgres_programs():
        print("PostgreSQL is not installed.")
        return
    with running_postgres() as postgres:

        def falls_behind(students: int) -> bool:
            url = postgres.new_database()
            with Server(folder / str(students), DATABASE_URL=url, PROXIES="1") as server:
                return not measure("PostgreSQL", server, students, STEPS)

        largest = max(SIZES[: bisect(SIZES, False, key=falls_behind)], default=0)
    print(f"The largest class that kept up, of those up to {SIZES[-1]:,}: {largest:,}")
