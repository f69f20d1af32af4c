"""The record of one run of a program."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

# Where the program was: the line and column of each call, innermost first.
Site = tuple[tuple[int, int], ...]
Key = tuple[Site, str]

ESCAPES = re.compile(r"\x1b(?:\[[0-9;?]*[ -/]*[@-~]|c)|[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
NUMBER = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?")
TRANSCRIPT_LINES, TRANSCRIPT_WIDTH = 80, 200


@dataclass(slots=True)
class Said:
    """An event: the program printed this."""

    text: str
    line: int = 0


@dataclass(slots=True)
class Asked:
    """An event: the program asked for input."""

    screen: str  # all that was printed since the last question, with the prompt
    key: Key  # the same whenever this question is asked from this place
    line: int
    pause: bool  # the answer is thrown away
    steps: int  # how much of the run's path came before it
    answer: str | None = None


@dataclass(slots=True)
class Drew:
    """An event: the program made a random choice. No options means a fraction from 0 to 1."""

    options: Sequence[Any]
    weights: Sequence[float] | None
    site: Site
    value: Any = None

    @property
    def line(self) -> int:
        return self.site[0][0] if self.site else 0


class End(Enum):
    """How a run ended."""

    FINISHED = auto()
    WAITING = auto()  # the checker had seen enough
    CRASHED = auto()
    RUNAWAY = auto()
    UNSUPPORTED = auto()  # it needs something that the checker lacks, which is not its fault


@dataclass
class ProgramRun:
    """One run of a program: its events in order, and how it ended."""

    events: list[object] = field(default_factory=list)
    path: list[int] = field(default_factory=list)  # the line of each step
    end: End = End.FINISHED
    trouble: str = ""  # goes after "the program": "crashed on line 3 with …"
    trouble_line: int = 0
    value: Any = None  # what the function returned, if one was called
    guess: str = ""  # a sentence, if the checker had to guess at something to make this run

    @property
    def waiting_at(self) -> Asked | None:
        """The question at which the run was ended, if any."""
        last = self.events[-1] if self.events else None
        return last if isinstance(last, Asked) and last.answer is None else None

    @property
    def last_line(self) -> int:
        lines = (each.line for each in reversed(self.events) if isinstance(each, Said | Asked))
        return self.trouble_line or next(lines, 0)

    @property
    def went_wrong(self) -> bool:
        return self.end in (End.CRASHED, End.RUNAWAY)

    @property
    def questions(self) -> list[Asked]:
        return [event for event in self.events if isinstance(event, Asked)]

    @property
    def answers(self) -> list[str]:
        return [each.answer for each in self.questions if each.answer is not None]

    @property
    def problem(self) -> str:
        return f"The program {self.trouble}." if self.trouble else ""

    def place(self, event: object) -> int:
        """Return an event's index."""
        return next(i for i, each in enumerate(self.events) if each is event)

    def looks_like(self, other: "ProgramRun") -> bool:
        """Whether both runs printed the same, and ended in the same way."""
        return self.end == other.end and shown(self.events, False) == shown(other.events, False)

    @property
    def transcript(self) -> str:
        lines = [line[:TRANSCRIPT_WIDTH] for line in shown(self.events, echo=True).splitlines()]
        if len(lines) > TRANSCRIPT_LINES:
            half = TRANSCRIPT_LINES // 2
            lines[half:-half] = [f"[{len(lines) - 2 * half:,} lines left out]"]
        if self.trouble:
            lines.append(f"[{self.problem}]")
        return "\n".join(lines).strip("\n")


def shown(events: Iterable[object], echo: bool) -> str:
    pieces = []
    for event in events:
        if isinstance(event, Said):
            pieces.append(event.text)
        elif isinstance(event, Asked):
            pieces.append(f"{event.answer or ''}\n" if echo else "\n")
    return plain("".join(pieces))


def plain(text: str) -> str:
    return ADDRESS.sub("", ESCAPES.sub("", text))


def without_numbers(text: str) -> str:
    return NUMBER.sub("#", text)


def brief(value: object) -> str:
    """Describe a returned value in at most 60 characters."""
    if value is None:
        return "nothing"
    try:
        text = plain(repr(value))
    except Exception:
        text = f"a {type(value).__name__}"
    return text if len(text) <= 60 else f"{text[:57]}..."
