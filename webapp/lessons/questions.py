"""The kinds of question, each of which reads an answer and can say whether it is right."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import ClassVar, NamedTuple

from webapp import typed
from webapp.analysis.contest.entry import BadCode, ContestEntry
from webapp.engine.dice import Throw
from webapp.lessons import numbers
from webapp.text import folded

MAX_TEXT_LENGTH = 160
WIDEST_RANGE = 1_000_000  # either side of 0. A limit as far out as this is as good as none


class Sent(NamedTuple):
    """What a question's form sent, and what only the server may add to it."""

    fields: Mapping[str, Sequence[str]]
    seat_number: int
    earlier: str | None  # the seat's stored answer
    dice: Callable[[int], Throw]

    def field(self, name: str) -> str:
        return next(iter(self.fields.get(name, ())), "")


@dataclass(frozen=True, kw_only=True)
class Question(ABC):
    """An answer is stored, and exported, as the string that `read` gives."""

    widget: ClassVar[str]  # its macro in templates/lessons/widgets.html
    keys: ClassVar[tuple[str, ...]] = ()  # of a lesson's file, which a named widget takes as fields
    lengths: ClassVar[range] = range(0)  # what `throws` may be, if that is one of them
    gathers_data: ClassVar[bool] = False  # and no opinion, which a glimpse of others' could sway
    is_final: ClassVar[bool] = False  # whether a first answer is also the last
    button: ClassVar[str] = "Send"
    other_button: ClassVar[str] = ""  # sends the field "instead"

    right: str | None = None  # as it would be stored; None for a prediction or an opinion

    def text_of(self, sent: Sent) -> str:
        """Join a form's fields into the one text that `read` takes."""
        return sent.field("answer")

    @abstractmethod
    def read(self, text: str) -> str:
        """Return the answer to store, or raise typed.Unreadable."""

    def in_words(self, answer: str) -> str:
        return answer

    def as_typed(self, answer: str) -> str:
        """Return text that `read` would turn into this answer again."""
        return answer

    def is_right(self, answer: str) -> bool | None:
        """Mark an answer. None if there is no right one."""
        return None if self.right is None else self.matches(answer, self.right)

    def matches(self, answer: str, right: str) -> bool:
        return answer == right

    def exported(self, answer: str) -> str | float:
        return answer

    def columns(self, answer: str) -> dict[str, object]:
        """Return an answer's cells in the class's data, by what follows the step's key."""
        return {"": self.exported(answer)}

    def rehearsed(self, sent: Sent, random: Random) -> str | None:
        """Return a simulated student's text, if this kind of question has a way of its own."""
        return None


@dataclass(frozen=True, kw_only=True)
class ChoiceQuestion(Question):
    widget = "choice"

    options: Mapping[str, str]  # from what is stored to what is shown

    def read(self, text: str) -> str:
        if text not in self.options:
            raise typed.Unreadable("Choose one of the answers, then press Send.")
        return text

    def in_words(self, answer: str) -> str:
        return self.options.get(answer, answer)

    def columns(self, answer: str) -> dict[str, object]:
        return {"": int(answer) if answer.isdecimal() else answer}  # so that it can be plotted


@dataclass(frozen=True, kw_only=True)
class NumberQuestion(Question):
    widget = "number"
    unit: ClassVar[str] = ""

    low: Fraction
    high: Fraction
    within: Fraction = Fraction(0)  # how far from `right` still counts
    whole: bool = False  # for a count, of which `high` is the most there can be

    @property
    def is_open_ended(self) -> bool:
        return max(-self.low, self.high) >= WIDEST_RANGE

    @property
    def label(self) -> str:
        if -self.low == self.high == WIDEST_RANGE:
            return "A number"
        low, high = numbers.shown(self.low), numbers.shown(self.high)
        if self.whole:
            return f"A whole number from {low} to {high}"
        return f"A number from {low} to {high}"

    def read(self, text: str) -> str:
        read = numbers.read_count if self.whole else numbers.read_number
        return numbers.written(read(text, self.low, self.high))

    def in_words(self, answer: str) -> str:
        return answer + self.unit

    def as_typed(self, answer: str) -> str:
        # A fourth decimal keeps 1.125 from being taken for a European 1125.
        return answer + "0" if len(answer.partition(".")[2]) == 3 else answer

    def matches(self, answer: str, right: str) -> bool:
        return abs(Fraction(answer) - Fraction(right)) <= self.within

    def exported(self, answer: str) -> str | float:
        return float(answer) if "." in answer else int(answer)


@dataclass(frozen=True, kw_only=True)
class PercentageQuestion(NumberQuestion):
    """Its answers, and `right`, are numbers from 0 to 100."""

    unit = "%"

    low: Fraction = Fraction(0)
    high: Fraction = Fraction(100)

    @property
    def label(self) -> str:
        return "A percentage, from 0 to 100"

    def read(self, text: str) -> str:
        return numbers.written(numbers.read_percentage(text))

    def as_typed(self, answer: str) -> str:
        return f"{answer}%" if 0 < float(answer) < 1 else answer


@dataclass(frozen=True, kw_only=True)
class TextQuestion(Question):
    """An answer reaches the projector only if the teacher picks it, and never with a name."""

    widget = "words"
    longest: ClassVar[int] = MAX_TEXT_LENGTH

    def read(self, text: str) -> str:
        return typed.name(text, "Your answer", MAX_TEXT_LENGTH)

    def matches(self, answer: str, right: str) -> bool:
        return folded(answer).rstrip(".!") == folded(right).rstrip(".!")

    def columns(self, answer: str) -> dict[str, object]:
        return {}  # a text may say who wrote it


@dataclass(frozen=True, kw_only=True)
class StrategyQuestion(Question):
    """A strategy for Vingt-et-un, painted on a grid or pasted as a code.

    Its text is the grid's code, and then a space and whatever was pasted. The grid's code has the
    class's house rules, which a pasted one must share.
    """

    widget = "painter"

    def read(self, text: str) -> str:
        code, _, pasted = text.partition(" ")
        try:
            painted = ContestEntry.from_code(code)
            return (ContestEntry.from_code(pasted, painted.rules) if pasted else painted).code
        except BadCode as refusal:
            raise typed.Unreadable(str(refusal)) from refusal

    def in_words(self, answer: str) -> str:
        # With its code, so that an entry that came too late can be pasted into the next.
        return f"strategy {answer}"

    def columns(self, answer: str) -> dict[str, object]:
        return {}  # its scores are the data, and they depend on the contest
