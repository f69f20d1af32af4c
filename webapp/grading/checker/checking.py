"""The checker's entry points: check a game, or read a strategy's moves. Both are thread-safe."""

from collections.abc import Sequence

from webapp.engine.game import Action
from webapp.grading.checker.process import ask_child
from webapp.grading.checker.results import Check, ProgramError, Report, Verdict

__all__ = ["CHECKS", "ProgramError", "check", "strategy_moves"]

CHECKS: dict[str, dict[str, str]] = {
    "craps": {
        "dice": "roll_dice returns the sum of two fair dice, as a number.",
        "first-throw": "On the first throw 7 or 11 wins and 2, 3 or 12 loses, and play_one_game "
        "returns 1 or 0.",
        "point": "After that the point wins, 7 loses, and any other total means another throw.",
        "wager-limit": "A wager above the balance is asked for again, as often as it takes.",
        "balance": "The balance starts at $1000, and each wager is won or lost on one game.",
        "broke": "At $0 the program says that the player is broke, and stops.",
        "play-again": "After each game the player chooses to play again or to stop.",
        "closing": "A player who stops is congratulated if ahead, and consoled if behind.",
        "wording": "The messages follow the sample run. This is only ever advice.",
        "structure": "roll_dice, play_one_game and craps are there, with no parameters, and the "
        "game starts. This is only ever advice.",
    },
    "vingt-et-un": {
        "menu": "The menu shows the rules, plays a fresh game or quits, and comes back until the "
        "player quits.",
        "validation": "A bad answer, at the menu or in a game, is asked for again and costs "
        "nothing.",
        "dice": "Each side throws two fair dice below 14, and one from 14 on.",
        "house": "The house rolls below 17 and stays from 17 on, without asking the user.",
        "ending": "The game ends when somebody is bust or both have stayed, and only then.",
        "result": "The right side is named as the winner, and equal totals tie.",
        "structure": "There are three functions besides main, parameters, returned values, "
        "comments, and a header with the author, a summary and an IPO chart.",
    },
}


def check(game: str, source: bytes, file_name: str) -> Report:
    """Judge one program. Whatever the program does, the report has every check."""
    ids = CHECKS[game]
    try:
        reply = ask_child({"job": game, "file_name": file_name}, source)
    except ProgramError as error:
        checks = tuple(Check(id, Verdict.UNKNOWN, str(error)) for id in ids)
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
