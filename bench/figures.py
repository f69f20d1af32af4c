"""Printing results."""

from pathlib import Path

import numpy as np

MAX_WORKER_MEGABYTES = 150


def spread(seconds: list[float]) -> str:
    p50, p99 = np.percentile(seconds, (50, 99)) * 1000
    return f"p50 {p50:.1f} ms, p99 {p99:.1f} ms"


def against(figure: float, least: float = 0, most: float = 0) -> str:
    met = figure >= least if least else figure <= most
    target = f"at least {least:,g}" if least else f"at most {most:,g}"
    return f"(target {target}: {'met' if met else 'MISSED'})"


def memory(megabytes: float) -> str:
    return f"{megabytes:.0f} MB {against(megabytes, most=MAX_WORKER_MEGABYTES)}"


def peak_megabytes(workers: list[int]) -> float:
    """The largest resident size that any of these processes has reached. Linux only."""
    statuses = [Path(f"/proc/{pid}/status") for pid in workers]
    peaks = [
        int(each.read_text().split("VmHWM:")[1].split()[0]) for each in statuses if each.exists()
    ]
    return max(peaks, default=float("nan")) * 1024 / 1e6
