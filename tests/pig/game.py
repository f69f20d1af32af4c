"""Pig, for a stake of $10: roll a die as often as you dare. A 1 loses, and 10 or more wins."""

from dataclasses import asdict, dataclass, replace

from webapp.engine.bankroll import check_wager, winnings
from webapp.engine.game import IllegalMove, Result
from webapp.play.games.registration import Registration, dice_columns
from webapp.play.move import Move, Step, check_open
from webapp.storage.history import Entry
from webapp.storage.parts import Part
from webapp.storage.totals import Totals

PIG, STAKE, TARGET = "pig", 10, 10


@dataclass(frozen=True)
class Pig:
    faces: list[int]

    @property
    def result(self):
        return Result.LOSS if 1 in self.faces else Result.WIN if sum(self.faces) >= TARGET else None

    @property
    def at_stake(self):
        return 0 if self.result else STAKE

    def to_json(self):
        return asdict(self)

    @classmethod
    def from_json(cls, data):
        return cls(**data)


PART = Part(PIG, Pig)


@dataclass(frozen=True)
class Begin(Move):
    name = "pig-begin"

    def in_class(self, settings):
        check_open(PIG, settings)
        return self

    def apply(self, state, dice):
        if PART.at_stake(state):
            raise IllegalMove("Finish this game first.")
        check_wager(STAKE, state.free)
        return Step(PART.write(state, Pig([])))


@dataclass(frozen=True)
class Roll(Move):
    name = "pig-roll"

    def apply(self, state, dice):
        if not PART.at_stake(state):
            raise IllegalMove("Begin a game first.")
        pig = Pig([*PART.read(state).faces, *dice(1)])
        state, counts = PART.write(state, pig), Totals()
        if not pig.result:
            return Step(state)
        counts.count_result(PIG, pig.result)
        state = replace(state, balance=state.balance + winnings(STAKE, pig.result))
        return Step(state, Entry(PIG, pig.to_json(), pig.result), counts)


def turn_rows(before, step):
    faces = PART.read(step.state).faces
    yield dice_columns(faces[-1:]) | {"action": "roll" if faces else "wager", "pot": sum(faces)}


GAME = Registration(
    name=PIG,
    title="Pig",
    moves=(Begin, Roll),
    entry_kinds=(PIG,),
    at_stake=PART.at_stake,
    unfinished=lambda state: {PIG: PART.at_stake(state)},
    clear=PART.clear,
    finished_row=lambda record: {"wager": STAKE, "turns": len(record["faces"])},
    turn_rows=turn_rows,
    student_row=lambda state: {"pig_wins": state.totals.results(PIG, Result.WIN)},
    more_columns={"turns": "pot"},
    pages="tests.pig.pages:PAGES",
)
