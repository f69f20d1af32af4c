"""Judging what a program prints at the end of a game, against the result that it should give."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from webapp.engine.game import Result
from webapp.grading.checker import reading
from webapp.grading.checker.findings import Finding, Unknown, failed
from webapp.grading.checker.hand_out import Wording
from webapp.grading.checker.runs import ProgramRun
from webapp.grading.checker.screen import Screen

SHOULD = {
    Result.WIN: "The player should win",
    Result.LOSS: "The player should lose",
    Result.TIE: "It should be a tie",
}


@dataclass(frozen=True)
class Ending:
    """How one game ended. Endings that look the same and have the same result are equal."""

    result: Result
    screen: Screen
    figures: tuple[float, ...]  # any numbers on the screen that could tell the result
    scene: str = field(compare=False)
    run: ProgramRun = field(compare=False)

    def fails(self, bug: str) -> Finding:
        return failed(self.scene, bug, self.run, self.screen.line)


def misworded(endings: Sequence[Ending], words: Mapping[Result, Wording]) -> Finding | None:
    """Find a game that is given the hand-out's wording for a different result."""
    said = {each: [r for r in words if each.screen.says(words[r])] for each in endings}
    # A lone "Winner" may be a heading over a name, unless other games have a lone "Loser".
    if [Result.WIN] not in said.values() or [Result.LOSS] not in said.values():
        return None
    for ending, results in said.items():
        if len(results) == 1 and results != [ending.result]:
            return ending.fails(
                f'{SHOULD[ending.result]}, but the program printed "{words[results[0]]}".'
            )
    return None


def not_told_apart(endings: Sequence[Ending], others: Sequence[Ending]) -> Finding | None:
    """Find a game that ends with nothing to set it apart from one with a different result."""
    pairs = [
        (ending, other)
        for ending in dict.fromkeys(endings)
        for other in dict.fromkeys(others)
        if ending.result != other.result and ending.figures == other.figures
        if ending.screen.is_within(other.screen)
    ]
    if not pairs:
        return None
    # One of the two is wrong in any case. The words only choose which to show.
    ending, other = min(
        pairs, key=lambda pair: reading.states(pair[0].screen, pair[0].result).is_ok
    )
    if not ending.screen:
        return ending.fails(f"{SHOULD[ending.result]}, but the program shows no result.")
    return ending.fails(
        f"{SHOULD[ending.result]}, but the program prints only {ending.screen.quoted}, which it "
        f"also prints after a {other.result}."
    )


def unreadable(endings: Sequence[Ending]) -> Unknown | None:
    """Find a game whose words do not seem to give its result."""
    for ending in dict.fromkeys(endings):
        if not reading.states(ending.screen, ending.result).is_ok:
            return Unknown(
                f"{ending.scene}. {SHOULD[ending.result]}. Does this say so? "
                f"{ending.screen.quoted}",
                ending.run,
                ending.screen.line,
            )
    return None
