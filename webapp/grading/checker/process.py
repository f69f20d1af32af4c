"""Starting the child process in which a program is run, and ending all that it started."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from webapp.grading.checker import limits
from webapp.grading.checker.orphans import KILLED_BY
from webapp.grading.checker.results import ProgramError

# The folder or zip file that holds `webapp`. Python imports from either.
HOME = str(Path(__file__).absolute().parents[3])
START = (
    "import sys; sys.path[0] = sys.argv.pop(); "
    "from webapp.grading.checker.child import main; main()"
)
GRACE_SECONDS = 5  # the child times itself, so that it can name the line


def ask_child(request: dict[str, Any], source: bytes) -> Any:
    """Do a job in a new child process, and return its reply or raise ProgramError."""
    if len(source) > limits.SOURCE_BYTES:
        raise ProgramError(f"The file is over {limits.SOURCE_BYTES:,} bytes, so it was not run.")
    # Files, because a pipe would stay open for as long as any process of the program's held it.
    with (
        tempfile.TemporaryDirectory(prefix="dicehall-", ignore_cleanup_errors=True) as folder,
        tempfile.TemporaryFile() as question,
        tempfile.TemporaryFile() as answer,
        tempfile.TemporaryFile() as error_output,
    ):
        question.write(json.dumps(request).encode() + b"\n" + source)
        question.seek(0)
        child = subprocess.Popen(
            [sys.executable, "-s", "-c", START, HOME],
            stdin=question,
            stdout=answer,
            stderr=error_output,
            cwd=folder,
            env=clean_environment(folder),
            start_new_session=True,
        )
        backstop = threading.Timer(limits.WALL_SECONDS + GRACE_SECONDS, kill_process_group, [child])
        backstop.daemon = True
        backstop.start()
        try:
            child.wait()
        finally:
            backstop.cancel()
            kill_process_group(child)
            child.wait()
        answer.seek(0)
        error_output.seek(0)
        try:
            reply = json.load(answer)
        except ValueError:
            words = error_output.read().decode(errors="replace")
            raise ProgramError(explain_exit(child.returncode, words)) from None
    if "error" in reply:
        raise ProgramError(reply["error"], reply.get("line", 0))
    return reply


def clean_environment(folder: str) -> dict[str, str]:
    needed_to_start = ("SYSTEMROOT", "LD_LIBRARY_PATH")
    return {
        **{name: os.environ[name] for name in needed_to_start if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), folder),
        "PATH": os.defpath,
        "PYTHONHASHSEED": "0",  # sets come out in the same order every time
        "PYTHONUTF8": "1",
        "OPENBLAS_NUM_THREADS": "1",  # or numpy reserves memory for every core
    }


def kill_process_group(child: subprocess.Popen[bytes]) -> None:
    """Kill the child and the processes that it started."""
    if sys.platform == "win32":
        if child.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(child.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)


def explain_exit(status: int, error_output: str) -> str:
    """Explain why the child gave no answer, from its status and `faulthandler`'s output."""
    line = re.search(r'File "<program>", line (\d+)', error_output)
    where = f" on line {line[1]}" if line else ""
    if "Timeout (" in error_output:
        return f"The program was still waiting{where} after {limits.WALL_SECONDS} seconds."
    if sys.platform != "win32" and status in (-signal.SIGXCPU, KILLED_BY + signal.SIGXCPU):
        return (
            f"The program was still working{where} after {limits.CPU_SECONDS} seconds of "
            "processor time, so it was stopped."
        )
    return f"Python itself stopped{where} while it was running the program."
