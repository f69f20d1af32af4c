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
from webapp.grading.checker.results import ProgramError

# The folder or zip file that holds `webapp`. Python imports from either.
HOME = str(Path(__file__).absolute().parents[3])
START = (
    "import sys; sys.path[0] = sys.argv.pop(); "
    "from webapp.grading.checker.child import main; main()"
)
GRACE_SECONDS = 5  # the child times itself, so that it can name the line


def ask_child(request: dict[str, Any], source: bytes) -> Any:
    if len(source) > limits.SOURCE_BYTES:
        raise ProgramError(f"The file is over {limits.SOURCE_BYTES:,} bytes, so it was not run.")
    # Files, because a pipe would stay open for as long as any process of the program's held it.
    with (
        tempfile.TemporaryDirectory(prefix="dicehall-", ignore_cleanup_errors=True) as folder,
        tempfile.TemporaryFile() as question,
        tempfile.TemporaryFile() as answer,
        tempfile.TemporaryFile() as last_words,
    ):
        question.write(json.dumps(request).encode() + b"\n" + source)
        question.seek(0)
        child = subprocess.Popen(
            [sys.executable, "-s", "-c", START, HOME],
            stdin=question,
            stdout=answer,
            stderr=last_words,
            cwd=folder,
            env=clean_environment(folder),
            start_new_session=True,
        )
        backstop = threading.Timer(limits.WALL_SECONDS + GRACE_SECONDS, end_family, [child])
        backstop.daemon = True
        backstop.start()
        try:
            child.wait()
        finally:
            backstop.cancel()
            end_family(child)
            child.wait()
        answer.seek(0)
        last_words.seek(0)
        try:
            reply = json.load(answer)
        except ValueError:
            words = last_words.read().decode(errors="replace")
            raise ProgramError(cause_of_death(child.returncode, words)) from None
    if "error" in reply:
        raise ProgramError(reply["error"])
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


def end_family(child: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        if child.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(child.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)


def cause_of_death(status: int, last_words: str) -> str:
    """Explain a child that gave no answer. `faulthandler` has written where it was."""
    line = re.search(r'File "<program>", line (\d+)', last_words)
    where = f" on line {line[1]}" if line else ""
    if "Timeout (" in last_words:
        return f"The program was still waiting{where} after {limits.WALL_SECONDS} seconds."
    if sys.platform != "win32" and status == -signal.SIGXCPU:
        return (
            f"The program was still working{where} after {limits.CPU_SECONDS} seconds of "
            "processor time, so it was stopped."
        )
    return f"Python itself stopped{where} while it was running the program."
