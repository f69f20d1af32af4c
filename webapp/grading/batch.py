"""Checking many programs at once, and adding up what was found."""

import os
import re
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from typing import NamedTuple

from webapp.grading.assignments import Assignment
from webapp.grading.checker import checking
from webapp.grading.checker.hand_out import REQUIREMENTS
from webapp.grading.checker.results import Check, Policy, Report, Verdict
from webapp.grading.submissions import Selection, Submission

MAX_AT_ONCE = 8  # a container may see many more cores than it is allowed to use
EARNS_A_POINT = (Verdict.PASS, Verdict.ADVICE)
_LINE = re.compile(r",? on line \d+")
_PARTICULARS = re.compile(r"""\d+|".*"|'[^ ]*'""")  # figures, quoted output and names


class GroupedFinding(NamedTuple):
    """A message for a report, and the checks that share it."""

    verdict: Verdict
    check_ids: list[str]
    message: str
    transcript: str
    line: int


@dataclass(frozen=True)
class Graded:
    """One submission with its report, and the score that follows from it."""

    submission: Submission
    report: Report

    def found(self, *verdicts: Verdict) -> list[Check]:
        return [check for check in self.report.checks if check.verdict in verdicts]

    @property
    def findings(self) -> list[GroupedFinding]:
        """Every verdict but the passes, worst first. Checks with the same message share one."""
        alike = defaultdict(list)
        for verdict in (Verdict.FAIL, Verdict.UNKNOWN, Verdict.ADVICE):
            for check in self.found(verdict):
                alike[verdict, check.message].append(check)
        return [
            GroupedFinding(
                verdict, [each.id for each in checks], message, first.transcript, first.line
            )
            for (verdict, message), checks in alike.items()
            for first in checks[:1]
        ]

    @property
    def is_problem_told(self) -> bool:
        """Whether the findings already say all that the report's `problem` does."""
        problem = self.report.problem
        return not problem or any(problem in each.message for each in self.findings)

    @property
    def points(self) -> int:
        return len(self.found(*EARNS_A_POINT))

    @property
    def out_of(self) -> int:
        return len(self.report.checks)

    @property
    def to_look_at(self) -> list[str]:
        """Why a teacher should look at this program before it has a score."""
        unknown = [check.id for check in self.found(Verdict.UNKNOWN)]
        reasons = [self.report.problem or f"Could not tell: {', '.join(unknown)}."] * bool(unknown)
        return [*reasons, *self.submission.doubts]

    @property
    def score(self) -> int | None:
        return None if self.to_look_at else self.points


class Failure(NamedTuple):
    """A check, and the programs that fail it."""

    check_id: str  # empty for the programs that could not be run at all
    programs: list[Graded]

    @property
    def bugs(self) -> list[tuple[str, int]]:
        """Each bug, whatever its line and its figures, with its count. Commonest first."""
        alike = defaultdict(list)
        for program in self.programs:
            bugs = {check.id: check.bug for check in program.report.checks}
            bug = _LINE.sub("", bugs.get(self.check_id, program.report.problem))
            alike[_PARTICULARS.sub("", bug)].append(bug)
        return sorted(((each[0], len(each)) for each in alike.values()), key=lambda e: -e[1])


@dataclass(frozen=True)
class Batch:
    """The graded programs of one command, and the files that it left out."""

    assignment: Assignment
    programs: list[Graded]
    left_out: dict[str, str]

    @property
    def checks(self) -> dict[str, str]:
        """What each check looks for, by its id."""
        return checking.CHECKS[self.assignment.name]

    def how_to_be_understood(self, check_ids: list[str]) -> str:
        """Tell a student what to change so that these checks, now unknown, can be judged."""
        requirements = REQUIREMENTS[self.assignment.name]
        changes = dict.fromkeys(requirements[each].to_be_understood for each in check_ids)
        return f"To be understood: {' '.join(changes)}"

    @property
    def commonest_failures(self) -> list[Failure]:
        failing = defaultdict(list)
        for program in self.programs:
            # Several checks may meet the same bug, or fail only because of another's.
            firsts = {check.bug: check.id for check in reversed(program.found(Verdict.FAIL))}
            for bug, check_id in firsts.items():
                if bug:
                    failing[check_id].append(program)
            if program.report.problem and not program.submission.problem:
                failing[""].append(program)
        failures = [Failure(each, failing[each]) for each in (*self.checks, "") if each in failing]
        return sorted(failures, key=lambda failure: -len(failure.programs))


def check_all(
    assignment: Assignment,
    selection: Selection,
    show_progress: Callable[[int, int], None],
    ends_at_21: Policy | None = None,
) -> Batch:
    """Check the selected programs in parallel, and return them in order of name."""
    submissions = sorted(selection.submissions, key=_by_name)
    # Threads are enough, since each only waits for the process that runs a program.
    pool = ThreadPoolExecutor(min(_cores(), MAX_AT_ONCE))
    try:
        running = [pool.submit(_check_one, assignment, each, ends_at_21) for each in submissions]
        show_progress(0, len(running))
        for done, _ in enumerate(as_completed(running), 1):
            show_progress(done, len(running))
    finally:
        pool.shutdown(cancel_futures=True)  # so that Ctrl-C does not wait for the whole class
    return Batch(assignment, [each.result() for each in running], selection.left_out)


def _by_name(submission: Submission) -> tuple[str, str]:
    return submission.label.casefold(), submission.file.path


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _check_one(assignment: Assignment, submission: Submission, ends_at_21: Policy | None) -> Graded:
    if submission.problem:
        return Graded(submission, not_checked(assignment, submission.problem))
    try:
        report = checking.check(
            assignment.name, submission.source, submission.file_name, ends_at_21
        )
    except Exception as error:  # one odd program must not cost the teacher the other reports
        report = not_checked(assignment, f"The checker itself failed on it: {error!r}.")
    return Graded(submission, report)


def not_checked(assignment: Assignment, problem: str) -> Report:
    """Make a report in which every check is unknown because of this problem."""
    checks = (Check(each, Verdict.UNKNOWN, problem) for each in checking.CHECKS[assignment.name])
    return Report(tuple(checks), problem=problem)
