"""A class's 120 programs are checked, for each game: some right, and some with a bug."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from bench.figures import against, spread
from webapp.grading.checker.checking import CHECKS, check
from webapp.grading.checker.results import Verdict

PROGRAMS = 120
AT_ONCE = 2
MAX_SECONDS = 60


def seconds_to_check(case: Any) -> float:
    began = time.perf_counter()
    report = check(case.game, case.source, "game.py")
    failed = [each.id for each in report.checks if each.verdict == Verdict.FAIL]
    if set(failed) != case.failing:
        raise RuntimeError(f"{case.base}, {case.name}: {failed} failed.")
    return time.perf_counter() - began


def run(folder: Path) -> None:
    cases = import_module("tests.checker.cases")  # by name, because the tests have no types
    for game in CHECKS:
        ours = [case for case in cases.RIGHT + cases.WRONG if case.game == game]
        began, before = time.perf_counter(), os.times()
        with ThreadPoolExecutor(AT_ONCE) as pool:
            each = list(pool.map(seconds_to_check, islice(cycle(ours), PROGRAMS)))
        seconds, after = time.perf_counter() - began, os.times()
        work = sum(after[:4]) - sum(before[:4])
        print(f"{PROGRAMS} {game} programs: {seconds:.1f} s {against(seconds, most=MAX_SECONDS)}")
        print(f"  {work:.1f} s of processor time. Each program: {spread(each)}")
