"""The three assignments, and telling which of them a program answers."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Assignment:
    """One assignment, with the patterns by which its programs are recognised."""

    name: str
    title: str
    file_name: str
    word: str  # a pattern for what the file might be called
    signs: tuple[tuple[str, ...], ...]  # a program has every pattern in one of these

    def is_named_in(self, file_name: str) -> bool:
        return bool(re.search(self.word, file_name, re.IGNORECASE))

    def shows_in(self, text: str) -> bool:
        flags = re.IGNORECASE | re.MULTILINE
        return any(all(re.search(each, text, flags) for each in sign) for sign in self.signs)


CRAPS = Assignment(
    "craps",
    "Craps",
    "craps.py",
    word="crap",
    signs=(("craps",), (r"\b7\b", r"\b11\b", r"\b12\b"), ("play_?one_?game", "wager")),
)
VINGT_ET_UN = Assignment(
    "vingt-et-un",
    "Vingt-et-un",
    "vingtEtUn.py",
    word="vingt|blackjack",
    signs=(("vingt|blackjack", r"input\s*\(|random"), (r"\b2[12]\b", r"\b1[67]\b", "random")),
)
STRATEGY = Assignment(
    "strategy", "A strategy", "strategy.py", word="strateg", signs=((r"^(def )?strategy *[(=]",),)
)

GAMES = {each.name: each for each in (CRAPS, VINGT_ET_UN)}
ASSIGNMENTS = GAMES | {STRATEGY.name: STRATEGY}


def rough_text(source: bytes) -> str:
    """Decode the source to ASCII, which is enough to find English words in any encoding."""
    return source.replace(b"\0", b"").replace(b"\r", b"\n").decode("ascii", "ignore")


def could_answer(file_name: str, source: bytes) -> list[Assignment]:
    """Return the assignments whose patterns the source has, or else those in the file's name."""
    text = rough_text(source)
    shown = [each for each in ASSIGNMENTS.values() if each.shows_in(text)]
    return shown or [each for each in ASSIGNMENTS.values() if each.is_named_in(file_name)]


def answered_by(file_name: str, source: bytes) -> Assignment | None:
    """The one assignment that the program answers, or None if that is in doubt."""
    possible = could_answer(file_name, source)
    if len(possible) > 1:
        possible = [each for each in possible if each.is_named_in(file_name)]
    return possible[0] if len(possible) == 1 else None
