"""The checker's results: a report, its checks and their verdicts."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    PASS = "pass"  # seen to be right
    FAIL = "fail"  # seen to be wrong
    ADVICE = "advice"  # allowed, but could be better
    UNKNOWN = "unknown"  # a person should look


@dataclass(frozen=True)
class Check:
    id: str
    verdict: Verdict
    message: str
    transcript: str = ""  # the run that shows it, as it would look in a terminal


@dataclass(frozen=True)
class Report:
    checks: tuple[Check, ...]
    reading: str = ""  # which reading of the rules the program took, where there are several
    problem: str = ""  # what stopped every check, such as a syntax error and its line


class ProgramError(Exception):
    """A program that cannot be run or used, with a message for its author."""
