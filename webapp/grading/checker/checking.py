"""The checker's entry points: check a game, or read a strategy's moves. Both are thread-safe."""

from collections.abc import Sequence

from webapp.engine.game import Action
from webapp.grading.checker.hand_out import REQUIREMENTS
from webapp.grading.checker.process import ask_child
from webapp.grading.checker.results import Check, Policy, ProgramError, Report, Verdict

__all__ = ["CHECKS", "ProgramError", "check", "strategy_moves"]

CHECKS = {
    game: {id: each.asks for id, each in checks.items()} for game, checks in REQUIREMENTS.items()
}


def check(game: str, source: bytes, file_name: str, ends_at_21: Policy | None = None) -> Report:
    """Judge one program. Whatever the program does, the report has every check."""
    ids = CHECKS[game]
    try:
        reply = ask_child({"job": game, "file_name": file_name, "ends_at_21": ends_at_21}, source)
    except ProgramError as error:
        checks = tuple(Check(id, Verdict.UNKNOWN, str(error), line=error.line) for id in ids)
        return Report(checks, problem=str(error))
    found = {
        each["id"]: Check(**{**each, "verdict": Verdict(each["verdict"])})
        for each in reply["checks"]
    }
    return Report(tuple(found[id] for id in ids), reply["reading"], reply["problem"])


def strategy_moves(
    source: bytes, file_name: str, positions: Sequence[tuple[int, int]]
) -> dict[tuple[int, int], Action]:
    """Ask the file's `strategy(you, house)` about each position, or raise ProgramError."""
    request = {"job": "strategy", "file_name": file_name, "positions": list(positions)}
    moves = ask_child(request, source)["moves"]
    return dict(zip(positions, map(Action, moves), strict=True))
