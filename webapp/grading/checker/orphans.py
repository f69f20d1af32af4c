"""Ending every process that a program starts, even one that leaves its group. Linux only."""

import ctypes
import os
import signal
from contextlib import suppress
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36
KILLED_BY = 128  # plus the signal's number, as a shell reports it


def supervise() -> None:
    """Fork, and return in the copy. The original adopts its orphans, ends them, and exits."""
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    if not (worker := os.fork()):
        return
    status = os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])
    with suppress(ChildProcessError):  # which says that none is left
        while True:
            os.waitpid(-1, os.WNOHANG)
            kill_children()
    os._exit(status if status >= 0 else KILLED_BY - status)


def kill_children() -> None:
    for folder in Path("/proc").iterdir():
        with suppress(OSError, IndexError, ValueError):  # it has ended, or is no process
            parent = (folder / "stat").read_bytes().rpartition(b")")[2].split()[1]
            if int(parent) == os.getpid():
                os.kill(int(folder.name), signal.SIGKILL)
