"""How a rehearsal's simulated students play and paint."""

from random import Random

from webapp.analysis.contest import grid
from webapp.analysis.contest.entry import ContestEntry
from webapp.engine.game import Action
from webapp.engine.vingt_et_un import HOUSE_STAYS_FROM
from webapp.play.move import Move
from webapp.play.vingt_et_un import Decide, NewGame
from webapp.views.lessons.steps import Student
from webapp.views.lessons.strategy.slides import FIRST

USUAL_STAYS = range(HOUSE_STAYS_FROM - 2, HOUSE_STAYS_FROM + 3)
NOTICING = 0.35  # the chance of seeing through a kind of mistake unaided
LEARNING = 0.75  # and of mending one that has been on the projector
MAX_SLIPS = 4  # squares painted on a whim


def play(student: Student, random: Random) -> Move:
    state = student.seat.state
    if not (state.vingt_et_un and state.in_vingt_et_un):
        return NewGame()
    game = state.vingt_et_un.game
    stays = game.player >= max(random.choice(USUAL_STAYS), game.house)
    return Decide(Action.STAY if stays else Action.ROLL, to_the_end=stays, real_choices_only=True)


def first_entry(student: Student, random: Random) -> str:
    start = ContestEntry.staying_at(random.choice(USUAL_STAYS), student.seat.settings.house_rules)
    return _revised(start, NOTICING, random).code


def second_entry(student: Student, random: Random) -> str:
    first = ContestEntry.from_code(student.answer(FIRST) or first_entry(student, random))
    return _revised(first, LEARNING, random).code


def _revised(entry: ContestEntry, chance: float, random: Random) -> ContestEntry:
    kinds = grid.kinds_of_mistake(entry.rules)
    seen = [kind for kind in sorted(set(kinds.values())) if random.random() < chance]
    mended = {square for square in grid.mistakes(entry) if kinds[square] in seen}
    slips = set(random.sample(grid.SQUARES, random.randint(0, MAX_SLIPS)))
    return grid.painted(set(grid.rolling_squares(entry)) ^ mended ^ slips, entry.rules)
