"""The plot that suits each kind of question or task, where a lesson names no slide."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from statistics import median

from webapp.chart import Axis
from webapp.engine.dice import FACES
from webapp.engine.game import Result
from webapp.lessons import numbers
from webapp.lessons.figures import craps_pieces, fair_die, shapes, strategy, two_dice
from webapp.lessons.figures.shapes import NO_ANSWER, NOBODY_ANSWERED, Quotes, Slide
from webapp.lessons.questions import ChoiceQuestion, NumberQuestion, Question, StrategyQuestion
from webapp.lessons.results import ClassResults
from webapp.lessons.steps import Ask, LessonStep, Play
from webapp.lessons.widgets.fair_die import FairDieQuestion
from webapp.lessons.widgets.point_piece import PieceQuestion
from webapp.lessons.widgets.tally import TallyQuestion
from webapp.lessons.widgets.throw_grid import ThrowGridQuestion
from webapp.play.loaded_die import FACE_TOTALS, LOADED_DIE
from webapp.storage.totals import CRAPS, result_name
from webapp.text import plural

MAX_STACKS, MAX_TICKS = 40, 5

_WIDGET_PLOTS: dict[type[Question], Callable[[ClassResults, Ask], Slide]] = {
    ThrowGridQuestion: two_dice.tapped,
    TallyQuestion: two_dice.pooled_totals,
    PieceQuestion: craps_pieces.added_up,
    FairDieQuestion: fair_die.pile,
    StrategyQuestion: strategy.differences,
}


def plot(results: ClassResults, step: LessonStep) -> Slide:
    """Plot a step's results. The slide's point is a summary, which may be empty."""
    if isinstance(step, Play):
        return _throws(results, step) if step.game == LOADED_DIE else _games(results, step)
    assert isinstance(step, Ask), "only questions and tasks have results"
    if isinstance(step.question, ChoiceQuestion):
        return choices(results, step, step.question.right)
    if isinstance(step.question, NumberQuestion):
        return _numbers(results, step, step.question)
    return _WIDGET_PLOTS.get(type(step.question), _texts)(results, step)


def choices(results: ClassResults, step: Ask, right: str | None) -> Slide:
    assert isinstance(step.question, ChoiceQuestion), "the lesson's file was checked"
    answers, mine = results.answers(step), results.my_answer(step)
    return Slide(
        "" if answers else NOBODY_ANSWERED,
        shapes.choice_bars(step.question.options, answers, results.me, right),
        mine=f"You chose “{step.question.in_words(mine)}”." if mine else NO_ANSWER,
    )


def _texts(results: ClassResults, step: Ask) -> Slide:
    texts, mine, right = results.picked(step), results.my_answer(step), step.question.right
    count = len(results.answers(step))
    return Slide(
        f"We gave {plural(count, 'answer')}." if count else NOBODY_ANSWERED,
        Quotes(texts) if texts else None,
        [f"The right answer is “{right}”."] if right else [],
        f"You wrote: “{mine}”" if mine else "",
    )


def _numbers(results: ClassResults, step: Ask, question: NumberQuestion) -> Slide:
    values, mine, unit = results.numbers(step), results.my_answer(step), question.unit
    if question.is_open_ended:
        question = _fitted_to(question, results.answers(step).values())
    width = _round_size((question.high - question.low) / (20 if unit else MAX_STACKS))
    is_whole = question.whole or all(value.is_integer() for value in values.values())
    width = max(width, Fraction(1)) if is_whole and question.high - question.low >= 2 else width
    is_rounded = any(Fraction(answer) % width for answer in set(results.answers(step).values()))
    label = f"Answer, to the nearest {numbers.shown(width)}{unit}" if is_rounded else "Answer"
    marks = []
    if question.right is not None:
        marks = [(float(question.right), f"Right: {question.in_words(question.right)}")]
    across = _axis(label, question, width)
    summary = NOBODY_ANSWERED
    if values:
        middle = numbers.shown(Fraction(median(values.values())))
        summary = f"We gave {plural(len(values), 'answer')}. The median is {middle}{unit}."
    return Slide(
        summary,
        shapes.dot_plot("Our answers", values, across, results.me, float(width), marks),
        mine=f"You answered {question.in_words(mine)}." if mine else NO_ANSWER,
    )


def _fitted_to(question: NumberQuestion, answers: Iterable[str]) -> NumberQuestion:
    """Narrow a question's range to the answers that it got, for the plot's axis."""
    values = [Fraction(each) for each in (*answers, question.right) if each] or [Fraction(0)]
    low, high = min(values), max(values)
    margin = 0 if high > low else 1
    return replace(question, low=low - margin, high=high + margin)


def _axis(label: str, question: NumberQuestion, width: Fraction) -> Axis:
    step = max(_round_size((question.high - question.low) / MAX_TICKS), width)
    multiples = range(math.ceil(question.low / step), math.floor(question.high / step) + 1)
    ticks = [(float(at * step), numbers.shown(at * step) + question.unit) for at in multiples]
    return Axis(label, float(question.low - width), float(question.high + width), ticks)


def _round_size(least: Fraction) -> Fraction:
    """Return the smallest of ..., 0.1, 0.2, 0.5, 1, 2, 5, ... that is at least this large.

    >>> _round_size(Fraction(9, 10)), _round_size(Fraction(1, 40))
    (Fraction(1, 1), Fraction(1, 20))
    """
    powers = (Fraction(10) ** power for power in range(-numbers.PLACES, 12))
    return next(digit * power for power in powers for digit in (1, 2, 5) if digit * power >= least)


def _games(results: ClassResults, task: Play) -> Slide:
    counts = {each: results.total(task, result_name(task.game, each)) for each in Result}
    labels = {Result.WIN: "Won", Result.TIE: "Tied", Result.LOSS: "Lost"}
    if task.game == CRAPS:
        del labels[Result.TIE]
    own, mine = results.my_counts(task), "You finished no game."
    if played := own.games(task.game):
        mine = f"You won {own.results(task.game, Result.WIN)} of {plural(played, 'game')}."
    if not (games := sum(counts.values())):
        return Slide("No game has been finished.", mine=mine)
    return Slide(
        f"We won {counts[Result.WIN]:,} of {plural(games, 'game')}.",
        shapes.share_bars({label: counts[each] for each, label in labels.items()}),
        mine=mine,
    )


def _throws(results: ClassResults, task: Play) -> Slide:
    faces = zip(FACES, FACE_TOTALS, strict=True)
    counts = {f"Face {face}": results.total(task, name) for face, name in faces}
    if not (throws := sum(counts.values())):
        return Slide("No die has been thrown.")
    return Slide(f"We made {plural(throws, 'throw')}.", shapes.share_bars(counts))
