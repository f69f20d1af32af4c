"""A question that takes the tally of two real dice, or throws them on the phone instead."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb
from random import Random
from typing import NamedTuple

from webapp import typed
from webapp.engine.dice import TOTALS, Throw
from webapp.lessons.questions import Question, Sent
from webapp.lessons.widgets.throw_grid import THROWS, ways_to_throw
from webapp.text import plural

TYPED, PHONE = "typed", "phone"
MAX_BOX_LENGTH = 40
# Honest dice are refused for about one tally in a million.
TOO_UNLIKELY = Fraction(1, 10**7)

CHANCES = {total: Fraction(len(ways_to_throw(total)), len(THROWS)) for total in TOTALS}


class DiceTally(NamedTuple):
    source: str  # TYPED or PHONE
    counts: tuple[int, ...]  # for each total, from 2
    throws: tuple[Throw, ...] = ()  # known only if the phone made them


@lru_cache(maxsize=4096)
def tally_in(answer: str) -> DiceTally:
    """Unpack a stored answer.

    >>> tally_in("phone: 11 12 21").counts[:3], tally_in("typed: 1;0;2").counts
    ((1, 2, 0), (1, 0, 2))
    """
    source, _, rest = answer.partition(": ")
    if source == TYPED:
        return DiceTally(TYPED, tuple(map(int, rest.split(";"))))
    throws = tuple(tuple(map(int, faces)) for faces in rest.split())
    totals = list(map(sum, throws))
    return DiceTally(PHONE, tuple(map(totals.count, TOTALS)), throws)


def _typed(boxes: Sequence[object]) -> str:
    return f"{TYPED}: " + ";".join(str(box)[:MAX_BOX_LENGTH].replace(";", ",") for box in boxes)


def from_boxes(form: Mapping[str, str]) -> str:
    """Join what was typed in the eleven boxes into the text that a TallyQuestion reads."""
    return _typed([form.get(f"total-{total}", "") for total in TOTALS])


def _count(box: str, total: int) -> int:
    """Read one box. An empty one is 0, and strokes are counted."""
    marks = "".join(box.split())
    if set(marks) <= set("|/") or marks == "-":
        return len(marks.strip("-"))
    count = typed.whole_number(box, f"The count for {total}")
    if count < 0:
        raise typed.Unreadable(f"The count for {total} cannot be less than 0.")
    return count


def _chance_of_at_least(count: int, throws: int, chance: Fraction) -> Fraction:
    hits, misses = chance.numerator, chance.denominator - chance.numerator
    ways = (comb(throws, n) * hits**n * misses ** (throws - n) for n in range(count, throws + 1))
    return Fraction(sum(ways), chance.denominator**throws)


@dataclass(frozen=True, kw_only=True)
class TallyQuestion(Question):
    """Its answer is "typed: " and eleven counts, or "phone: " and the throws themselves."""

    widget = "tally"
    keys = ("throws",)
    gathers_data = True
    lengths = range(10, 181)
    other_button = "No dice? Throw on the phone"

    throws: int = 30

    def text_of(self, sent: Sent) -> str:
        if "instead" not in sent.fields:
            return from_boxes({name: sent.field(name) for name in sent.fields})
        # A second press must not throw again, or wipe out real throws.
        throws = ("{}{}".format(*sent.dice(2)) for _ in range(self.throws))
        return sent.earlier or f"{PHONE}: {' '.join(throws)}"

    def boxes(self, text: str) -> dict[int, str]:
        """Return what each total's box holds, for an answer or a refused text."""
        source, _, rest = text.partition(": ")
        return dict(zip(TOTALS, rest.split(";"), strict=False)) if source == TYPED else {}

    def read(self, text: str) -> str:
        if text.startswith(f"{PHONE}: "):
            return text
        boxes = self.boxes(text)
        counts = {total: _count(boxes.get(total, ""), total) for total in TOTALS}
        self._check_sense(counts)
        return _typed(list(counts.values()))

    def _check_sense(self, counts: dict[int, int]) -> None:
        """Allow for a slow thrower, or one who lost count, but not for a slip or an invention."""
        made = sum(counts.values())
        if not made:
            raise typed.Unreadable("Type how many times each total came up, then press Send.")
        if not self.throws // 2 <= made <= self.throws + self.throws // 5:
            raise typed.Unreadable(
                f"These counts add up to {made:,}, but the task is {self.throws} throws. "
                "Check each box."
            )
        for total, count in counts.items():
            if _chance_of_at_least(count, made, CHANCES[total]) < TOO_UNLIKELY:
                raise typed.Unreadable(
                    f"Real dice almost never make {total} as often as {count} times in {made} "
                    "throws. Check that box."
                )

    def in_words(self, answer: str) -> str:
        tally = tally_in(answer)
        throws = plural(sum(tally.counts), "throw")
        return f"{throws}, typed in" if tally.source == TYPED else f"{throws} on the phone"

    def exported(self, answer: str) -> str:
        tally = tally_in(answer)
        return f"{tally.source}: {' '.join(map(str, tally.counts))}"

    def columns(self, answer: str) -> dict[str, object]:
        tally = tally_in(answer)
        counts = {f"total_{total}": n for total, n in zip(TOTALS, tally.counts, strict=True)}
        return {"source": tally.source, "throws": sum(tally.counts), **counts}

    def rehearsed(self, sent: Sent, random: Random) -> str:
        thrown = self.text_of(sent._replace(fields={"instead": ["y"]}))
        return random.choice([thrown, _typed(tally_in(thrown).counts)])
