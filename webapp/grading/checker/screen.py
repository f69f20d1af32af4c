"""What a program printed, as something that a check can compare but cannot read."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from webapp.grading.checker.findings import Opinion
from webapp.grading.checker.hand_out import Wording
from webapp.grading.checker.runs import NUMBER, Asked, ProgramRun, Said, plain, without_numbers
from webapp.text import shortened


class Printed(NamedTuple):
    """One line of output."""

    text: str
    shape: str  # with each number as #, so that it compares whatever the amounts
    line: int  # of the source


@lru_cache(maxsize=2_000)
def printed(raw: str, line: int) -> Printed:
    text = " ".join(plain(raw).split())
    return Printed(text, without_numbers(text), line)


def letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))


class Screen:
    """Some lines of output. Two screens are equal if they differ only in their numbers."""

    def __init__(self, lines: Iterable[Printed] = ()) -> None:
        self._lines = [each for each in lines if each.text]
        self._shapes = tuple(each.shape for each in self._lines)

    @staticmethod
    def of(run: ProgramRun, start: int = 0, stop: int | None = None) -> "Screen":
        """Return what was printed between two of a run's events, without the answers."""
        lines, begun, line = [], "", 0
        for event in run.events[start:stop]:
            if isinstance(event, Said | Asked):
                line = event.line
                *whole, begun = (begun + getattr(event, "text", "\n")).split("\n")
                lines += [printed(each, line) for each in whole]
        return Screen([*lines, printed(begun, line)])

    @staticmethod
    def joined(screens: Iterable["Screen"]) -> "Screen":
        """Return one line of each shape that any of the screens has."""
        return Screen({each.shape: each for screen in screens for each in screen._lines}.values())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Screen) and self._shapes == other._shapes

    def __hash__(self) -> int:
        return hash(self._shapes)

    def __len__(self) -> int:
        return sum(map(len, self._shapes))

    def __sub__(self, other: "Screen") -> "Screen":
        known = set(other._shapes)
        return Screen(each for each in self._lines if each.shape not in known)

    def is_within(self, other: "Screen") -> bool:
        """Whether the other has all of these lines, in the same order."""
        theirs = iter(other._shapes)
        return all(shape in theirs for shape in self._shapes)

    @property
    def numbers(self) -> list[float]:
        found = [number for each in self._lines for number in NUMBER.findall(each.text)]
        return [float(number.replace(",", "")) for number in found]

    @property
    def line(self) -> int:
        return self._lines[0].line if self._lines else 0

    @property
    def quoted(self) -> str:
        return '"{}"'.format(shortened(" / ".join(each.text for each in self._lines), 160))

    def says(self, wording: Wording) -> bool:
        """Whether the hand-out's wording is here, as a sentence of its own."""
        sentences = (part for each in self._lines for part in re.split("[.!?]", each.text))
        return any(letters(part) == letters(wording) and ":" not in part for part in sentences)

    def begins_a_line(self, wording: Wording) -> bool:
        return any(each.text.lower().startswith(wording.lower()) for each in self._lines)

    def read(self, reader: Callable[[list[str]], Opinion]) -> Opinion:
        """Give the words to a reader, whose opinion can pass a check and can never fail one."""
        return reader([each.text for each in self._lines])
