"""The checker's results: a report, its checks and their verdicts."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    PASS = "pass"  # seen to be right
    FAIL = "fail"  # seen to be wrong
    ADVICE = "advice"  # allowed, but could be better
    UNKNOWN = "unknown"  # a person should look


class Policy(StrEnum):
    """What a teacher has decided about a game that ends as soon as one side has 21."""

    ALLOW = "allow"
    FAIL = "fail"


@dataclass(frozen=True)
class Check:
    id: str
    verdict: Verdict
    message: str
    transcript: str = ""  # the run that shows it, as it would look in a terminal
    line: int = 0  # where to look in the source, if anywhere
    bug: str = ""  # a fail's message without its example. Empty if it follows from another fail


@dataclass(frozen=True)
class Report:
    checks: tuple[Check, ...]
    reading: str = ""  # which reading of the rules the program took, where there are several
    problem: str = ""  # what stopped every check, such as a syntax error and its line


class ProgramError(Exception):
    """A program that cannot be run or used, with a message for its author."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line
