"""The child process: it applies the limits, does one job, and writes the answer as JSON."""

import faulthandler
import gc
import json
import os
import signal
import sys
from contextlib import suppress
from dataclasses import asdict
from importlib import import_module
from typing import Any

from webapp.grading.checker import limits, orphans
from webapp.grading.checker.harness import Harness
from webapp.grading.checker.program import Program
from webapp.grading.checker.results import ProgramError

MEGABYTE = 2**20


def apply_limits(error_output: int) -> None:
    """Limit this process's time, memory and files. A fatal traceback goes to `error_output`."""
    faulthandler.enable(error_output)
    faulthandler.dump_traceback_later(limits.WALL_SECONDS, exit=True, file=error_output)
    if sys.platform != "win32":
        import resource

        faulthandler.register(signal.SIGXCPU, error_output, chain=True)
        for kind, soft, hard in (
            (resource.RLIMIT_CPU, limits.CPU_SECONDS, limits.CPU_SECONDS + 2),
            (resource.RLIMIT_AS, *[limits.MEMORY_MEGABYTES * MEGABYTE] * 2),
            (resource.RLIMIT_FSIZE, *[limits.FILE_MEGABYTES * MEGABYTE] * 2),
            (resource.RLIMIT_CORE, 0, 0),
        ):
            with suppress(ValueError, OSError):  # already lower, or not offered here
                resource.setrlimit(kind, (soft, hard))


def work(request: dict[str, Any], source: bytes) -> dict[str, Any]:
    harness = Harness(Program(source, request["file_name"], watch_calls=request["job"] == "craps"))
    job = import_module("webapp.grading.checker." + request["job"].replace("-", "_"))
    if request["job"] == "strategy":
        return {"moves": job.moves(harness, [tuple(each) for each in request["positions"]])}
    if request["job"] == "craps":
        return asdict(job.judge(harness))
    return asdict(job.judge(harness, request["ends_at_21"]))


def main() -> None:
    request, source = json.loads(sys.stdin.buffer.readline()), sys.stdin.buffer.read()
    answer, error_output, leave = os.fdopen(os.dup(1), "w"), os.dup(2), os._exit
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    if sys.platform == "linux":
        orphans.supervise()
    apply_limits(error_output)
    gc.set_threshold(20_000)  # the runs make much garbage, and collecting it often is slow
    try:
        reply = work(request, source)
    except ProgramError as error:
        reply = {"error": str(error), "line": error.line}
    except Exception as error:
        fault = type(error).__name__
        reply = {"error": f"The checker could not follow this program ({fault} in the checker)."}
    json.dump(reply, answer)
    answer.flush()
    leave(0)  # without waiting for any thread of the program's
