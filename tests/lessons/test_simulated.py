"""Each kind of question can be rehearsed, with no code of its own."""

from collections import Counter
from fractions import Fraction
from random import Random
from types import SimpleNamespace

import pytest

from tests.lessons.room import read, with_steps
from webapp.analysis.contest.entry import ContestEntry
from webapp.lessons import simulated

ASK = 'key = "it"; ask = "Well?"'
ANYONE = SimpleNamespace(seat=SimpleNamespace(number=1))


def stored_answers(keys):
    """Count what is stored of 400 simulated answers. One that is refused fails the test."""
    lesson, random = read(with_steps(f"{ASK}; {keys}")), Random(1)
    (step,) = lesson.steps
    typed = (simulated.answer(lesson, step, ANYONE, random) for _ in range(400))
    return Counter(map(step.question.read, typed))


@pytest.mark.parametrize(
    ("keys", "low", "high"),
    [
        ("range = [0, 36]", "0", "36"),
        ("range = [-5, 5]", "-5", "5"),
        ("range = [0, 1]", "0", "1"),
        ("range = [0.001, 0.005]", "0.001", "0.005"),
        ("range = [0.5, 5000.125]", "0.5", "5000.125"),
        ("range = [-1000000000, 1000000000]", "-1000000000", "1000000000"),
        ("percentage = true", "0", "100"),
    ],
)
def test_numbers_spread_over_the_range(keys, low, high):
    values, low, high = sorted(map(Fraction, stored_answers(keys))), Fraction(low), Fraction(high)
    assert low <= values[0] < (low + high) / 2 < values[-1] <= high
    assert len(values) >= 10


def test_counts_are_whole():
    assert set(stored_answers("range = [0, 3]; whole = true")) == {"0", "1", "2", "3"}


def test_every_choice_is_chosen():
    assert set(stored_answers('choices = { y = "Yes", n = "No" }')) == {"y", "n"}


def test_texts_vary():
    assert len(stored_answers("minutes = 1")) == 4


@pytest.mark.parametrize(
    ("keys", "right"),
    [
        ("range = [0, 5000]; right = 1.125", "1.125"),
        ('percentage = true; right = "0.5%"', "0.5"),
        ('choices = ["A", "B", "C", "D"]; right = "C"', "C"),
        ('right = "Luck"', "Luck"),
    ],
)
def test_some_know_the_right_answer_and_some_do_not(keys, right):
    assert 160 <= stored_answers(keys)[right] <= 290  # half know it, and a few more guess it


def test_a_files_own_answers_replace_the_usual_ones():
    assert set(stored_answers('percentage = true; rehearse = [25, "1/2"]')) == {"25", "50"}


def test_strategies_differ_from_student_to_student(room):
    room.start(read(with_steps(f'{ASK}; widget = "strategy-grid"'))).simulate("Ann", "Bo", "Cy")
    assert len({ContestEntry.from_code(row["answer"]).code for row in room.answer_rows()}) == 3


def test_a_named_way_to_rehearse_that_does_not_suit_its_question_falls_back(room):
    question = f'{ASK}; choices = ["Yes", "No"]; results_of = "die"; rehearse = "judge-by-eye"'
    room.start(read(with_steps('key = "die"; play = "loaded-die"; throws = 30', question)))
    (row,) = room.simulate("Ann").next().simulate("Ann").answer_rows()
    assert row["answer"] in ("Yes", "No")
