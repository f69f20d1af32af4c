"""Judging a program."""

from webapp._checker.results import ProgramError, Report
from webapp._checker.stage import Director, Stage


def judge(stage: Stage) -> Report:
    raise ProgramError(stage.play(Director()).problem or "This game cannot be judged yet.")
