"""The one move of the loaded die: throwing it. The first throw of a task deals the die."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from webapp.engine.dice import FACES, Throw
from webapp.engine.game import IllegalMove
from webapp.engine.loaded_die import DICE, FAIR, LOADED, Counts, Die
from webapp.play.dice import Dice
from webapp.play.move import Move, Step
from webapp.storage.lesson_state import LessonPlace
from webapp.storage.parts import Part
from webapp.storage.records import Json
from webapp.storage.seats import Seat
from webapp.storage.state import State
from webapp.storage.totals import Totals

LOADED_DIE = "loaded-die"

# The names of its counts in a task, from which a lesson's slides are drawn.
FACE_TOTALS = tuple(f"{LOADED_DIE}.face.{face}" for face in FACES)
_DEALT_LOADED = f"{LOADED_DIE}.loaded"

_BY_NAME = {die.name: die for die in DICE}


def face_counts(totals: Totals) -> Counts:
    return [totals[name] for name in FACE_TOTALS]


def die_dealt(totals: Totals) -> Die | None:
    """Return the die that a seat was dealt, from its task counts. Only a reveal may show it."""
    if not any(face_counts(totals)):
        return None
    return LOADED if totals[_DEALT_LOADED] else FAIR


@dataclass(frozen=True)
class DealtDie:
    """A seat's die in one task."""

    die: Die  # the secret
    counts: Counts = (0,) * len(FACES)
    latest: Throw = ()

    def after(self, faces: Throw) -> "DealtDie":
        counts = [count + faces.count(face) for face, count in zip(FACES, self.counts, strict=True)]
        return DealtDie(self.die, counts, faces)


@dataclass(frozen=True)
class DealtDice:
    """Every die that a seat has been dealt, since a teacher can go back to any task."""

    by_task: Mapping[str, DealtDie] = field(default_factory=dict)
    at_stake = 0

    def to_json(self) -> Json:
        return {
            task: {"die": hand.die.name, "counts": list(hand.counts), "latest": list(hand.latest)}
            for task, hand in self.by_task.items()
        }

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(
            {
                task: DealtDie(_BY_NAME[hand["die"]], hand["counts"], tuple(hand["latest"]))
                for task, hand in data.items()
            }
        )


_PART = Part(LOADED_DIE, DealtDice)


def hands(state: State) -> Mapping[str, DealtDie]:
    return (_PART.read(state) or DealtDice()).by_task


def present_task(seat: Seat) -> LessonPlace | None:
    """The seat's place in its lesson, if that is a task with this die."""
    return seat.place if seat.place and seat.place.rules.game == LOADED_DIE else None


def task_name(place: LessonPlace) -> str:
    return f"{place.run}.{place.rules.key}"


@dataclass(frozen=True)
class ThrowDie(Move):
    name = "loaded-die-throw"
    throws: int
    # The lesson fills these in.
    task: str = ""
    limit: int = 0  # the test's rates hold only if nobody can throw on until they like the result

    def for_seat(self, seat: Seat) -> Self:
        if not (place := present_task(seat)):
            raise IllegalMove("There is no die to throw just now.")
        return replace(self, task=task_name(place), limit=place.rules.target)

    def apply(self, state: State, dice: Dice) -> Step:
        held, counts = hands(state), Totals()
        if not (hand := held.get(self.task)):
            (pick,) = dice.draw(range(len(DICE)), 1)
            hand = DealtDie(DICE[pick])
            if hand.die == LOADED:
                counts[_DEALT_LOADED] = 1

        left = self.limit - sum(hand.counts)
        if left <= 0:
            raise IllegalMove(f"You have made all {self.limit} throws.")
        faces = dice.draw(hand.die.tickets, min(self.throws, left))
        for face in faces:
            counts[FACE_TOTALS[FACES.index(face)]] += 1
        state = _PART.write(state, DealtDice({**held, self.task: hand.after(faces)}))
        return Step(state, task_counts=counts)
