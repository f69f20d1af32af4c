"""The child process: it takes on the limits, does one job, and writes the answer as JSON."""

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

from webapp.grading.checker import limits
from webapp.grading.checker.program import Program
from webapp.grading.checker.results import ProgramError
from webapp.grading.checker.stage import Stage

MEGABYTE = 2**20


def take_on_limits(last_words: int) -> None:
    faulthandler.enable(last_words)
    faulthandler.dump_traceback_later(limits.WALL_SECONDS, exit=True, file=last_words)
    if sys.platform != "win32":
        import resource

        faulthandler.register(signal.SIGXCPU, last_words, chain=True)
        for kind, soft, hard in (
            (resource.RLIMIT_CPU, limits.CPU_SECONDS, limits.CPU_SECONDS + 2),
            (resource.RLIMIT_AS, *[limits.MEMORY_MEGABYTES * MEGABYTE] * 2),
            (resource.RLIMIT_FSIZE, *[limits.FILE_MEGABYTES * MEGABYTE] * 2),
            (resource.RLIMIT_CORE, 0, 0),
        ):
            with suppress(ValueError, OSError):  # already lower, or not offered here
                resource.setrlimit(kind, (soft, hard))


def work(request: dict[str, Any], source: bytes) -> dict[str, Any]:
    stage = Stage(Program(source, request["file_name"], watch_calls=request["job"] == "craps"))
    job = import_module("webapp.grading.checker." + request["job"].replace("-", "_"))
    if request["job"] == "strategy":
        return {"moves": job.moves(stage, [tuple(each) for each in request["positions"]])}
    return asdict(job.judge(stage))


def main() -> None:
    request, source = json.loads(sys.stdin.buffer.readline()), sys.stdin.buffer.read()
    answer, last_words, leave = os.fdopen(os.dup(1), "w"), os.dup(2), os._exit
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    take_on_limits(last_words)
    gc.set_threshold(20_000)  # the runs leave much litter, and sweeping it often is slow
    try:
        reply = work(request, source)
    except ProgramError as error:
        reply = {"error": str(error)}
    except Exception as error:
        fault = type(error).__name__
        reply = {"error": f"The checker could not follow this program ({fault} in the checker)."}
    json.dump(reply, answer)
    answer.flush()
    leave(0)  # without waiting for any thread of the program's
