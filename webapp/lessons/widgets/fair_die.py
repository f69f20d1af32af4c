"""A question that is answered by throwing a die that is known to be fair, in several sets."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

from webapp.analysis.chi_square_lines import MAX_THROWS
from webapp.engine.dice import FACES
from webapp.engine.loaded_die import chi_square
from webapp.lessons.questions import Question, Sent
from webapp.text import listed, number

SETS = 5  # so that even a small class makes a pile with a shape


def sets_in(answer: str) -> list[list[int]]:
    return [list(map(int, counts.split())) for counts in answer.split(", ")]


@lru_cache(maxsize=4096)
def chi_squares_in(answer: str) -> tuple[float, ...]:
    """Return each set's chi-square.

    >>> chi_squares_in("5 5 5 5 5 5, 3 4 3 4 4 12")
    (0.0, 12.0)
    """
    return tuple(float(chi_square(counts)) for counts in sets_in(answer))


@dataclass(frozen=True, kw_only=True)
class FairDieQuestion(Question):
    """Its answer is each set's six counts. The server throws them, once, and nothing is typed."""

    widget = "fair_die"
    keys = ("throws",)
    gathers_data = True
    lengths = range(30, MAX_THROWS + 1)
    button = "Throw the fair die"
    is_final = True

    throws: int = 30
    sets: int = SETS

    def text_of(self, sent: Sent) -> str:
        sets = (sent.dice(self.throws) for _ in range(self.sets))
        counted = (" ".join(str(faces.count(face)) for face in FACES) for faces in sets)
        return sent.earlier or ", ".join(counted)

    def read(self, text: str) -> str:
        return text

    def in_words(self, answer: str) -> str:
        return f"chi-squares of {listed([number(each, 1) for each in chi_squares_in(answer)])}"

    def columns(self, answer: str) -> dict[str, object]:
        values = enumerate(chi_squares_in(answer), start=1)
        return {f"chi_square_{at}": round(value, 2) for at, value in values}

    def rehearsed(self, sent: Sent, random: Random) -> str:
        return self.text_of(sent)
