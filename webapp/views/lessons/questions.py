"""The kinds of question. Each has a widget, and reads what the widget sends."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from markupsafe import Markup
from werkzeug.datastructures import MultiDict

from webapp import typed
from webapp.views.lessons import numbers
from webapp.views.shared.templating import macro

MAX_TEXT_LENGTH = 160
WIDGETS = "lessons/widgets.html"


class Question(ABC):
    """An answer is stored, and exported, as the string that `read` gives."""

    sheets: ClassVar[tuple[str, ...]] = ()  # in static/, without their endings
    scripts: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def widget(self, text: str, is_refused: bool) -> Markup:
        """The form's fields, holding a stored answer, or a refused one, or nothing."""

    def sent(self, form: MultiDict[str, str]) -> str:
        """What was typed. A widget with several fields joins them into one string here."""
        return form.get("answer", "")

    @abstractmethod
    def read(self, text: str) -> str:
        """Give the answer to store, or raise typed.Unreadable."""

    def in_words(self, answer: str) -> str:
        return answer

    def drawn(self, answer: str) -> Markup:
        """A picture of the answer, where its words say too little."""
        return Markup()

    def as_typed(self, answer: str) -> str:
        """Text that `read` would turn into this answer again."""
        return answer

    def is_right(self, answer: str) -> bool | None:
        """None if there is no right answer, as for a prediction or an opinion."""
        return None

    def exported(self, answer: str) -> str | float:
        return answer


@dataclass(frozen=True)
class Choice(Question):
    options: Mapping[str, str]  # from what is stored to what is shown
    right: str | None = None

    def widget(self, text: str, is_refused: bool) -> Markup:
        return macro(WIDGETS, "choice", options=self.options, chosen=text)

    def read(self, text: str) -> str:
        if text not in self.options:
            raise typed.Unreadable("Choose one of the answers, then press Send.")
        return text

    def in_words(self, answer: str) -> str:
        return self.options.get(answer, answer)

    def is_right(self, answer: str) -> bool | None:
        return None if self.right is None else answer == self.right


@dataclass(frozen=True)
class Number(Question):
    low: int
    high: int
    right: Fraction | None = None
    within: Fraction = Fraction(0)  # how far from `right` still counts
    whole: bool = False  # for a count, of which `high` is the most there can be

    def widget(self, text: str, is_refused: bool) -> Markup:
        return macro(WIDGETS, "number", label=self.label, text=text, is_refused=is_refused)

    @property
    def label(self) -> str:
        return f"A {'whole ' * self.whole}number from {self.low:,} to {self.high:,}"

    def read(self, text: str) -> str:
        read = numbers.read_count if self.whole else numbers.read_number
        return numbers.written(read(text, self.low, self.high))

    def as_typed(self, answer: str) -> str:
        """A fourth decimal keeps 1.125 from being taken for a European 1125."""
        return answer + "0" if len(answer.partition(".")[2]) == 3 else answer

    def is_right(self, answer: str) -> bool | None:
        return None if self.right is None else abs(Fraction(answer) - self.right) <= self.within

    def exported(self, answer: str) -> str | float:
        return float(answer) if "." in answer else int(answer)


@dataclass(frozen=True)
class Percentage(Number):
    """Stored as a number from 0 to 100, and `right` is on that scale too."""

    low: int = 0
    high: int = 100

    @property
    def label(self) -> str:
        return "A percentage, from 0 to 100"

    def read(self, text: str) -> str:
        return numbers.written(numbers.read_percentage(text))

    def in_words(self, answer: str) -> str:
        return f"{answer}%"

    def as_typed(self, answer: str) -> str:
        return f"{answer}%" if 0 < float(answer) < 1 else answer


@dataclass(frozen=True)
class Text(Question):
    """It reaches the projector only if the teacher picks it, and never with a name."""

    def widget(self, text: str, is_refused: bool) -> Markup:
        return macro(WIDGETS, "words", text=text, longest=MAX_TEXT_LENGTH, is_refused=is_refused)

    def read(self, text: str) -> str:
        return typed.name(text, "Your answer", MAX_TEXT_LENGTH)
