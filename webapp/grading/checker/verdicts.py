"""Making a check's finding, and wording its message."""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.grading.checker.results import Check, Report, Verdict
from webapp.grading.checker.runs import ProgramRun


@dataclass(frozen=True)
class Finding:
    """One check's verdict and message, with the run that shows it."""

    verdict: Verdict
    message: str
    run: ProgramRun | None = None  # the one that shows it

    @property
    def failed(self) -> bool:
        return self.verdict == Verdict.FAIL

    @property
    def is_ok(self) -> bool:
        return self.verdict in (Verdict.PASS, Verdict.ADVICE)


def passed(message: str) -> Finding:
    return Finding(Verdict.PASS, message)


def failed(message: str, run: ProgramRun | None = None) -> Finding:
    return Finding(Verdict.FAIL, message, run)


def advice(message: str, run: ProgramRun | None = None) -> Finding:
    return Finding(Verdict.ADVICE, message, run)


def unknown(message: str, run: ProgramRun | None = None) -> Finding:
    return Finding(Verdict.UNKNOWN, message, run)


def report(findings: dict[str, Finding], reading: str = "", problem: str = "") -> Report:
    checks = (
        Check(id, each.verdict, each.message, each.run.transcript if each.run else "")
        for id, each in findings.items()
    )
    return Report(tuple(checks), reading, problem)


def then(totals: Sequence[object]) -> str:
    """Write events in order, as "4, then 9, then 7"."""
    return ", then ".join(map(str, totals))


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= 90 else f'"{text[:87]}..."'
