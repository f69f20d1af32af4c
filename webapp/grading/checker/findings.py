"""What a check may conclude, and from what.

A `Failed` rests on what was observed: dice drawn, values returned, where control went, numbers
shown, and the hand-out's own wording. Two rules keep guesses out of it:

- A check cannot get at a program's words but through `Screen.read`, which gives only an `Opinion`.
- A run that depends on a guess carries it, and `Failed` refuses such a run.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from webapp.grading.checker.results import Check, Report, Verdict
from webapp.grading.checker.runs import ProgramRun


@dataclass(frozen=True)
class Finding:
    """One check's message, with the run that shows it and the line to look at."""

    verdict: ClassVar[Verdict]
    message: str
    run: ProgramRun | None = None
    line: int = 0  # by default, where the run left off

    @property
    def is_ok(self) -> bool:
        return self.verdict in (Verdict.PASS, Verdict.ADVICE)


class Passed(Finding):
    verdict = Verdict.PASS


class Advised(Finding):
    verdict = Verdict.ADVICE


class Unknown(Finding):
    verdict = Verdict.UNKNOWN


@dataclass(frozen=True)
class Failed(Finding):
    verdict = Verdict.FAIL
    bug: str = ""
    root: str = ""  # the message of the fault that it only follows from

    def __post_init__(self) -> None:
        if self.run and self.run.guess:
            raise TypeError("A run that depends on a guess cannot fail a check.")


Opinion = Passed | Unknown  # all that a reading of words can come to


def failed(scene: str, bug: str, run: ProgramRun | None, line: int = 0) -> Failed | Unknown:
    """Report a bug, after the scene that shows it. If the run took a guess, ask a person."""
    message = f"{scene}. {bug}" if scene else bug
    if run and run.guess:
        return Unknown(f"{message} But this may be the checker's mistake. {run.guess}", run, line)
    return Failed(message, run, line, bug)


def held_up(cause: Finding, consequence: str) -> Failed | Unknown:
    """Judge a check that could not be tried. After an observed fault it earns nothing."""
    if isinstance(cause, Failed):
        root = cause.root or cause.message
        return Failed(f"{consequence} Mend this first: {root}", cause.run, cause.line, root=root)
    return Unknown(consequence if cause.is_ok else cause.message, cause.run, cause.line)


def agreed(readings: Sequence[dict[str, Finding]]) -> dict[str, Finding]:
    """Take the kindest of several readings of a program, with only the fails that all share."""
    kindest = max(
        readings, key=lambda each: sum(finding.is_ok for finding in each.values()), default={}
    )
    doubt = "But the checker may have taken one side for the other."
    return kindest | {
        id: Unknown(f"{finding.message} {doubt}", finding.run, finding.line)
        for id, finding in kindest.items()
        if isinstance(finding, Failed) and not all(isinstance(e.get(id), Failed) for e in readings)
    }


def report(findings: dict[str, Finding], reading: str = "", problem: str = "") -> Report:
    def check(id: str, finding: Finding) -> Check:
        run, bug = finding.run, finding.bug if isinstance(finding, Failed) else ""
        line = finding.line or (run.last_line if run else 0)
        return Check(id, finding.verdict, finding.message, run.transcript if run else "", line, bug)

    return Report(tuple(map(check, findings, findings.values())), reading, problem)


def then(events: Sequence[object]) -> str:
    """Write events in order, as "4, then 9, then 7"."""
    return ", then ".join(map(str, events))
