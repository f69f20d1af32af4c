"""What simulated students answer and play in a rehearsal."""

import math
from random import Random

from webapp.analysis.contest import grid
from webapp.analysis.contest.entry import ContestEntry
from webapp.engine.dice import FACES
from webapp.engine.game import Action
from webapp.engine.loaded_die import FAIR, LOADED, chi_square, expected_count, is_called_loaded
from webapp.engine.vingt_et_un import HOUSE_STAYS_FROM
from webapp.lessons.figures import systems
from webapp.lessons.named import CRAPS_TASK, DIE_TASK, Named
from webapp.lessons.questions import (
    ChoiceQuestion,
    NumberQuestion,
    Question,
    Sent,
    StrategyQuestion,
)
from webapp.lessons.results import Participant
from webapp.lessons.steps import Ask, Lesson, Play
from webapp.play.bankroll import StartOver
from webapp.play.craps import PlaceWager, Roll
from webapp.play.loaded_die import LOADED_DIE, ThrowDie, face_counts
from webapp.play.move import Move
from webapp.play.vingt_et_un import Decide, NewGame
from webapp.storage.state import State
from webapp.storage.totals import CRAPS
from webapp.text import number

WAGER = 10
KNOWING = 0.5  # the chance of knowing a right answer, rather than guessing
TEXTS = ("I think it is just luck.", "It depends on the dice.", "We need more games.", "Not sure.")

USUAL_STAYS = range(HOUSE_STAYS_FROM - 2, HOUSE_STAYS_FROM + 3)
NOTICING = 0.35  # the chance of seeing through a kind of mistake unaided
LEARNING = 0.75  # and of mending one that has been on the projector
MAX_SLIPS = 4  # squares painted on a whim


def answer(lesson: Lesson, step: Ask, who: Participant, random: Random) -> str:
    """Return what a simulated student types."""
    if isinstance(step.question, StrategyQuestion):
        first = who.answer(lesson.step(step.start_from)) if step.start_from else None
        return _strategy(who, first, random).code
    blank = Sent(
        {}, who.seat.number or 0, None, lambda count: tuple(random.choices(FACES, k=count))
    )
    if text := step.question.rehearsed(blank, random):
        return text
    if step.rehearse and isinstance(step.rehearse, tuple):
        return step.question.as_typed(random.choice(step.rehearse))
    if named := ANSWERING.get(str(step.rehearse)):
        try:
            return step.question.as_typed(
                step.question.read(named.work_out(who, random, *lesson.sources(step)))
            )
        except ValueError:  # its answer is not one that this question takes
            pass
    return step.question.as_typed(_guess(step.question, random))


def move(lesson: Lesson, task: Play, who: Participant, random: Random) -> Move:
    """Return a simulated student's next move."""
    if named := PLAYING.get(task.rehearse):
        return named.work_out(who, *lesson.sources(task))
    if task.game == LOADED_DIE:
        return ThrowDie(task.target)
    state = who.seat.state
    return _craps_move(state, WAGER) if task.game == CRAPS else _vingt_et_un_move(state, random)


def _guess(question: Question, random: Random) -> str:
    if question.right is not None and random.random() < KNOWING:
        return question.right
    if isinstance(question, ChoiceQuestion):
        return random.choice(list(question.options))
    if not isinstance(question, NumberQuestion):
        return random.choice(TEXTS)
    low, high = float(question.low), float(question.high)
    right = None if question.right is None else float(question.right)
    if question.is_open_ended:
        likely = min(max(right or 0, low), high)
        low, high = max(low, likely - abs(likely) - 10), min(high, likely + abs(likely) + 10)
    guess = random.triangular(low, high, right)
    places = 0 if question.whole or high - low >= 10 else 2 - math.floor(math.log10(high - low))
    return f"{min(max(round(guess, places), low), high):.4f}"


def _craps_move(state: State, wager: int) -> Move:
    if state.open_wager:
        return Roll(to_the_end=True)
    return PlaceWager(min(wager, state.free)) if state.balance else StartOver()


def _vingt_et_un_move(state: State, random: Random) -> Move:
    if not (state.vingt_et_un and state.in_vingt_et_un):
        return NewGame()
    game = state.vingt_et_un.game
    stays = game.player >= max(random.choice(USUAL_STAYS), game.house)
    return Decide(Action.STAY if stays else Action.ROLL, to_the_end=stays, real_choices_only=True)


def _strategy(who: Participant, first: str | None, random: Random) -> ContestEntry:
    """Start from a first entry or a simple rule, mend some of its mistakes, and add a few slips."""
    simple = ContestEntry.staying_at(random.choice(USUAL_STAYS), who.seat.settings.house_rules)
    entry, chance = (ContestEntry.from_code(first), LEARNING) if first else (simple, NOTICING)
    kinds = grid.kinds_of_mistake(entry.rules)
    seen = [kind for kind in sorted(set(kinds.values())) if random.random() < chance]
    mended = {square for square in grid.mistakes(entry) if kinds[square] in seen}
    slips = set(random.sample(grid.SQUARES, random.randint(0, MAX_SLIPS)))
    return grid.painted(set(grid.rolling_squares(entry)) ^ mended ^ slips, entry.rules)


def _judge_by_eye(who: Participant, random: Random, task: Play) -> str:
    sixes = face_counts(who.counts(task))[-1]
    is_suspect = sixes >= expected_count(task.target) + random.randint(2, 5)
    return LOADED.name if is_suspect else FAIR.name


def _work_out_chi_square(who: Participant, random: Random, task: Play) -> str:
    counts, slip = face_counts(who.counts(task)), random.choice([0, 0, 0, 0, 0.8])
    return number(chi_square(counts) + slip, 1) if any(counts) else "0"


def _judge_by_test(who: Participant, _: Random, task: Play) -> str:
    counts = face_counts(who.counts(task))
    return LOADED.name if any(counts) and is_called_loaded(counts) else FAIR.name


def _follow_the_system(who: Participant, task: Play, system: Ask) -> Move:
    return _craps_move(who.seat.state, systems.wanted_wager(who, task, system))


# What `rehearse` can name, in a question and in a task.
ANSWERING: dict[str, Named[str]] = {
    "judge-by-eye": Named(_judge_by_eye, DIE_TASK),
    "work-out-chi-square": Named(_work_out_chi_square, DIE_TASK),
    "judge-by-test": Named(_judge_by_test, DIE_TASK),
}
PLAYING: dict[str, Named[Move]] = {
    "follow-the-system": Named(_follow_the_system, CRAPS_TASK, systems.SYSTEM),
}
