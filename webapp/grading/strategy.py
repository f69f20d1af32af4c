"""From a student's `strategy(you, house)` to an entry for the contest."""

from contextlib import suppress
from pathlib import Path

from webapp.analysis.contest.entry import BITS, ContestEntry, in_words
from webapp.analysis.contest.scoring import ChoicePoint, game_map
from webapp.engine.game import Action
from webapp.engine.vingt_et_un import HouseRules
from webapp.grading.checker import checking
from webapp.grading.files import BadInput, read_all
from webapp.grading.submissions import Submission, as_program


def entry_from(path: Path, rules: HouseRules) -> ContestEntry:
    """Run the file's strategy in every position, and return its contest entry."""
    program = _only_program(path)
    arising = {node.bit for node in game_map(rules) if isinstance(node, ChoicePoint)}
    needed = [position for position, bit in BITS.items() if bit in arising]
    try:
        moves = checking.strategy_moves(program.source, program.file_name, needed)
    except checking.ProgramError as error:
        raise BadInput(f"{path}: {error}") from None

    # The contest's grid also shows totals that no game reaches. A strategy need not answer those.
    with suppress(checking.ProgramError):
        others = [position for position in BITS if position not in moves]
        moves |= checking.strategy_moves(program.source, program.file_name, others)
    return ContestEntry.of(lambda you, house: moves.get((you, house), Action.STAY), rules)


def _only_program(path: Path) -> Submission:
    files = read_all([path])
    if len(files) != 1:
        raise BadInput(f"{path} is not one file. Name the file that has your strategy in it.")
    program = as_program(files[0])
    if program.problem:
        raise BadInput(f"{path}: {program.problem}")
    return program


def how_to_enter(entry: ContestEntry) -> str:
    """Return the instructions for entering, with the code on its own line for copying."""
    return (
        f"House rules: {in_words(entry.rules)}.\n"
        'To enter the contest, choose "Paste a code" and paste this:\n\n'
        f"{entry.code}\n"
    )
