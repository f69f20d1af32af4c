"""A question that is answered by tapping some of the 36 throws of two dice."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from webapp import typed
from webapp.engine.dice import TOTALS, Throw, every_throw
from webapp.lessons.questions import MAX_TEXT_LENGTH, Question, Sent
from webapp.text import plural, shortened

THROWS = tuple(every_throw(2))


def name_of(throw: Throw) -> str:
    return "+".join(map(str, throw))


def ways_to_throw(*totals: int) -> list[Throw]:
    return [throw for throw in THROWS if sum(throw) in totals]


_MEANINGS: dict[str, list[Throw]] = {
    **{name_of(throw): [throw] for throw in THROWS},
    **{str(total): ways_to_throw(total) for total in TOTALS},
    "doubles": [(first, second) for first, second in THROWS if first == second],
}


@lru_cache(maxsize=1024)
def throws_in(text: str) -> frozenset[Throw]:
    """Return the throws that a text names, singly, by their total or as doubles.

    >>> sorted(throws_in("3, 6+5")), len(throws_in("doubles 12"))
    ([(1, 2), (2, 1), (6, 5)], 6)
    """
    return frozenset(throw for word in _words(text) for throw in _MEANINGS.get(word, ()))


def _words(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def _written(throws: Collection[Throw]) -> str:
    return " ".join(map(name_of, sorted(throws)))


@dataclass(frozen=True, kw_only=True)
class ThrowGridQuestion(Question):
    """Its answer lists the throws, as "1+3 2+2 3+1". A right one has just those of `right`."""

    widget = "throw_grid"
    keys = ("right",)

    def text_of(self, sent: Sent) -> str:
        return " ".join(sent.fields.get("answer", ()))

    def tapped(self, text: str) -> frozenset[Throw]:
        return throws_in(text[:MAX_TEXT_LENGTH])

    def read(self, text: str) -> str:
        if strange := [word for word in _words(text) if word not in _MEANINGS]:
            raise typed.Unreadable(
                f"“{shortened(strange[0])}” is not a throw such as 1+3, a total or “doubles”."
            )
        if not (throws := {throw for word in _words(text) for throw in _MEANINGS[word]}):
            raise typed.Unreadable("Tap at least one throw, then press Send.")
        return _written(throws)

    def in_words(self, answer: str) -> str:
        return f"{plural(len(answer.split()), 'throw')}: {answer.replace(' ', ', ')}"

    def columns(self, answer: str) -> dict[str, object]:
        return {"tapped": len(answer.split()), "throws": answer}

    def rehearsed(self, sent: Sent, random: Random) -> str:
        right = throws_in(self.right or "doubles")
        one_way_round = {throw for throw in right if throw[0] <= throw[1]} or right
        one_too_many = right | {random.choice(THROWS)}
        return _written(random.choice([right, right, right, one_way_round, one_too_many]))
