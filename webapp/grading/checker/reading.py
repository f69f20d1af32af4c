"""Guessing from a program's own words whether the player won. All the checker's English is here.

A guess can only pass a check or leave it to a person, so a miss costs a look and accuses nobody.
"""

import re

from webapp.engine.game import Result
from webapp.grading.checker.findings import Opinion, Passed, Unknown
from webapp.grading.checker.questions import NAME
from webapp.grading.checker.screen import Screen

SIDE = re.compile(rf"\b(?:(you|your|{NAME.lower()}|player|user)|house|computer|dealer)\b")
VERB = re.compile(r"\b(?:(wins?|won|winner|beats?)|loses?|lost|loss|loser|bust\w*)\b")
TIE = re.compile(r"\b(?:tie|tied|draw|push|nobody|no one|no winner)\b")
NEGATION = re.compile(r"n't\b|\b(?:not|never)\b")
MOODS = {
    Result.WIN: re.compile(r"congrat|well done|good job|great job|you (?:gained|earned)"),
    Result.LOSS: re.compile(r"sorry|better luck|too bad|unfortunately"),
}


def states(screen: Screen, result: Result) -> Opinion:
    """Pass if the words tell the player of this result, and of no other."""

    def reader(lines: list[str]) -> Opinion:
        text = "\n".join(lines).lower()
        clauses = [each for each in re.findall(r"[^.!?;,\n]+\??", text) if "?" not in each]
        said = {claim(each) for each in clauses} - {None}
        said |= {mood for mood, words in MOODS.items() if words.search(text)}
        return Passed("") if said == {result} else Unknown("")

    return screen.read(reader)


def claim(clause: str) -> Result | None:
    """Return the player's result, if the clause seems to give one."""
    if TIE.search(clause):
        return Result.TIE
    if not (verb := VERB.search(clause)):
        return None
    before, after = clause[: verb.start()], clause[verb.end() :]
    is_named_after = verb[0].endswith("er") and re.match(r"(?: is|:) \w", after)
    sides = SIDE.findall(after if is_named_after else before)
    # With no side named, "Winner!" is for the player, and "Max wins" is about the house.
    is_player = bool(sides[-1]) if sides else not is_named_after and not verb[0].endswith("s")
    is_good = bool(verb[1]) != bool(NEGATION.search(before))
    return Result.WIN if is_good == is_player else Result.LOSS
