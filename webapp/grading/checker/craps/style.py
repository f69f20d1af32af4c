"""The `wording` check, which only ever advises, and the `structure` check."""

from webapp.engine.bankroll import BROKE
from webapp.grading.checker import hand_out
from webapp.grading.checker.craps.table import CrapsSessions, ScriptedBet
from webapp.grading.checker.findings import Advised, Failed, Finding, Opinion, Passed, Unknown
from webapp.grading.checker.harness import Harness
from webapp.grading.checker.screen import Screen, letters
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


def wording(table: CrapsSessions, start: int) -> Finding:
    def reader(lines: list[str]) -> Opinion:
        said = letters("".join(lines))
        if missing := [f'"{line}"' for line in SAMPLE if letters(line) not in said]:
            return Unknown(
                f"The sample run has lines that were not seen: {listed(missing, most=3)}."
            )
        return Passed("The messages follow the sample run.")

    bets = [([20], [7]), ([20], [2]), ([7 * start, 20], [4, 5, 7]), ([20], [4, 4]), ([start], [2])]
    sessions = [table.play(ScriptedBet(*each), leave=True) for each in bets]
    opinion = Screen.joined(Screen.of(each.run) for each in sessions).read(reader)
    return opinion if opinion.is_ok else Advised(opinion.message)


def structure(harness: Harness) -> Finding:
    program = harness.program
    found = {name: program.function(name) for name in hand_out.FUNCTIONS}
    if missing := [f"{name}()" for name, function in found.items() if not function]:
        bug = "The assignment is to write three functions."
        return Failed(f"{bug} This program lacks {listed(missing)}.", bug=bug)
    notes = []
    for name, function in found.items():
        assert function
        if (
            function.name not in {*program.names_used, harness.entry}
            and function in program.tree.body
        ):
            bug = f"{name} is never called."
            return Failed(bug, line=function.lineno, bug=bug)
        if function.name != name:
            notes.append(f"Rename {function.name} (line {function.lineno}) to {name}.")
        elif function.args.args:
            notes.append(f"{name} (line {function.lineno}) should have no parameters.")
    if harness.entry:
        notes.append(f"Nothing starts the game: add {harness.entry}() at the end of the file.")
    for line in program.trial_calls[:1]:
        notes.append(f"Take out line {line}: one call of craps() is all that the program needs.")
    if notes:
        return Advised(" ".join(notes))
    return Passed(f"{listed(hand_out.FUNCTIONS)} are all there, with no parameters.")
