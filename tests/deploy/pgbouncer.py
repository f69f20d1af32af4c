"""PgBouncer in transaction mode, set to be as unhelpful to a client's session as it can be."""

import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from bench.servers import HOST, IS_ROOT, free_port, is_listening, wait_until

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
SETTINGS = """
[databases]
* = host={host} port={postgres_port} user=dice
[pgbouncer]
listen_addr = {host}
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
; Forget all of a session's state after each transaction, as a change of session would.
server_reset_query_always = 1
"""


@contextmanager
def pgbouncer(postgres_port):
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "pgbouncer.ini")
        file.write_text(SETTINGS.format(host=HOST, port=port, postgres_port=postgres_port))
        if IS_ROOT:  # as which it refuses to run
            shutil.chown(folder, "postgres")
        user = "postgres" if IS_ROOT else None
        with subprocess.Popen([PGBOUNCER, "--quiet", file], user=user) as process:
            try:
                wait_until(lambda: is_listening(port), 20)
                yield port
            finally:
                process.kill()
