"""The `wording` and `structure` checks, which only ever advise."""

import re

from webapp.engine.bankroll import BROKE
from webapp.grading.checker.craps.explorer import CrapsExplorer, ScriptedBet
from webapp.grading.checker.harness import Harness
from webapp.grading.checker.verdicts import Finding, advice, passed, quoted, unknown
from webapp.text import listed

SAMPLE = (
    "Welcome to the Craps program",
    "Your initial bank balance is $1000.",
    "What is your wager?",
    "Okay, let's play.",
    "You rolled 4",
    "Your point is 4",
    "You win!!",
    "Sorry, you lose!",
    "Your new bank balance is $1100",
    "Do you want to play again? [y/n]",
    "Cannot wager more than $600. Re-enter wager:",
    "Sorry you lost money. Better luck next time!",
    BROKE,
)
FUNCTIONS = ("roll_dice", "play_one_game", "craps")


def bare(text: str) -> str:
    """Reduce text to its letters, in lower case."""
    return re.sub(r"[^a-z]", "", text.lower())


def wording(explorer: CrapsExplorer) -> Finding:
    win, loss = explorer.setup.win, explorer.setup.loss
    sessions = [
        explorer.play(
            ScriptedBet([100], win), ScriptedBet([500], loss), ScriptedBet([7000, 400], (4, 5, 7))
        ),
        explorer.play(ScriptedBet([100], (4, 4))),
        explorer.play(ScriptedBet([100], loss)),
        explorer.play(ScriptedBet([1000], loss)),
    ]
    if not sessions[0].played:
        return unknown("No whole game could be played, to compare with the sample run.")
    said = bare("".join(session.run.text() for session in sessions))
    missing = [quoted(line) for line in SAMPLE if bare(line) not in said]
    if not missing:
        return passed("The messages follow the sample run.")
    return advice(f"The sample run has lines that were not seen: {listed(missing, most=3)}.")


def structure(harness: Harness) -> Finding:
    notes = []
    for name in FUNCTIONS:
        function = harness.program.function(name)
        if function is None:
            notes.append(f"The assignment asks for a function called {name}.")
        elif function.name != name:
            notes.append(f"Rename {function.name} (line {function.lineno}) to {name}.")
        elif function.args.args:
            notes.append(f"{name} (line {function.lineno}) should have no parameters.")
    if harness.entry:
        notes.append(f"Nothing starts the game: add {harness.entry}() at the end of the file.")
    for line in harness.program.second_sessions[:1]:
        notes.append(f"Line {line} calls craps() again, so it starts afresh when the player stops.")
    if notes:
        return advice(" ".join(notes))
    return passed(f"{listed(FUNCTIONS)} are all there, with no parameters.")
