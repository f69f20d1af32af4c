"""The command line of check.pyz."""

import argparse
import glob
import json
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path

from webapp.engine.game import Result
from webapp.engine.vingt_et_un import BOTH_BUST_CHOICES, HouseRules
from webapp.grading import running, strategy
from webapp.grading.assignments import ASSIGNMENTS, STRATEGY, Assignment, answered_by
from webapp.grading.checker.results import Policy
from webapp.grading.files import BadInput, SubmittedFile, read_all
from webapp.grading.printable import one_line
from webapp.grading.submissions import as_program

COMMAND = "python check.pyz"
INTERRUPTED = 130


def main(words: Sequence[str]) -> int:
    try:
        _run(_parser().parse_intermixed_args(words))
    except BadInput as error:
        print(one_line(str(error)), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:  # as with `| head`
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        COMMAND,
        usage=f"{COMMAND} [{'|'.join(ASSIGNMENTS)}] FILE... [options]",
        description=f"Check a program for a Dice Hall assignment: {COMMAND} craps.py",
        epilog=f"{textwrap.fill(running.NO_SANDBOX, 78)}\n\n{running.in_a_container()}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("paths", nargs="*", metavar="FILE", help="A program, a folder or a zip.")
    parser.add_argument("--json", action="store_true", help="Print JSON.")
    for name, each in running.FORMATS.items():
        parser.add_argument(f"--{name}", type=Path, metavar="FILE", help=each.help)
    parser.add_argument(
        "--ends-at-21", type=str.lower, choices=[e.value for e in Policy], help=running.ENDS_AT_21
    )
    parser.add_argument(
        "--stay-is-final", action="store_true", help="Strategy: after one stay the house plays out."
    )
    parser.add_argument(
        "--both-bust",
        type=str.lower,
        choices=[each.value for each in BOTH_BUST_CHOICES],
        default=HouseRules.both_bust.value,
        help="Strategy: the result when both go bust.",
    )
    return parser


def _run(options: argparse.Namespace) -> None:
    names: list[str] = options.paths
    # On its own, "craps" may be a folder.
    is_named = (
        names and names[0].lower() in ASSIGNMENTS and (names[1:] or not Path(names[0]).exists())
    )
    named = ASSIGNMENTS[names.pop(0).lower()] if is_named else None
    if not names:
        raise BadInput(f"Say which file to check, like this: {COMMAND} craps.py")

    paths = [Path(each) for name in names for each in _expanded(name)]
    files = read_all(paths)
    assignment = named or _detect_assignment(files) or _ask(names[0])
    save_as = {name: path for name in running.FORMATS if (path := getattr(options, name))}
    if assignment != STRATEGY:
        running.grade(assignment, files, save_as, options.json, options.ends_at_21)
        return

    if paths[1:] or save_as:
        raise BadInput("A strategy is checked one file at a time, and has no report to save.")
    entry = strategy.entry_from(
        paths[0], HouseRules(options.stay_is_final, Result(options.both_bust))
    )
    if options.json:
        running.say(json.dumps({"code": entry.code}) + "\n")
    else:
        running.say(f"Your strategy answers every position.\n{strategy.how_to_enter(entry)}")


def _expanded(name: str) -> list[str]:
    """Expand a pattern such as *.py, which the shells of Windows leave to the program."""
    matches = [] if Path(name).exists() else sorted(glob.glob(name))  # noqa: PTH207
    return matches or [name]


def _detect_assignment(files: Sequence[SubmittedFile]) -> Assignment | None:
    """Return the assignment that the programs answer, or None if that is in doubt."""
    programs = [each for each in map(as_program, files) if not each.problem]
    if not programs:
        reasons = [f"{each.path}: {as_program(each).problem}" for each in files]
        raise BadInput(reasons[0] if len(reasons) == 1 else "Found no Python program there.")
    found = {answered_by(each.file_name, each.source) for each in programs} - {None}
    return found.pop() if len(found) == 1 else None


def _ask(name: str) -> Assignment:
    choices = {str(number): each for number, each in enumerate(ASSIGNMENTS.values(), 1)}
    menu = ", ".join(f"{number} for {each.name}" for number, each in choices.items())
    while sys.stdin and sys.stdin.isatty():
        print(f"Which assignment is it? Type {menu}: ", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            break
        if chosen := (choices | ASSIGNMENTS).get(line.strip().lower()):
            return chosen
    raise BadInput(
        f"Cannot tell which assignment that is: {', '.join(ASSIGNMENTS)}. "
        f"Say it first, like this: {COMMAND} craps {name}"
    )
