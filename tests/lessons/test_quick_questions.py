import pytest

from tests.lessons.room import FOUR_STEPS, Room
from webapp.gradebook import editing
from webapp.lessons import pacing, quick_questions
from webapp.lessons.audiences import Audience
from webapp.play.audit import audit
from webapp.typed import Unreadable

FIRST = "quick question 1"


@pytest.fixture
def room(database):
    yield Room(database).enrol(A="Ann Al", B="Bo")
    assert audit(database).problems == []


def ask(room, prompt="Sure?", sections=(), from_step=None, **more):
    live = room.classroom.lesson
    step = from_step or (live.step if live else 0)
    question = quick_questions.read(prompt, **more)
    quick_questions.ask(room.database, room.code, question, step, Audience(sections))
    return room


def tick(room, key=FIRST):
    editing.tick_steps(room.database, room.code, room.groups[-1].id, {key: True})
    return room


def test_it_interrupts_a_lesson_shows_its_results_and_returns(room):
    room.start(FOUR_STEPS, "A").next().answer(Ann="1")
    ask(room, choices="Yes\nNo").answer(Ann="Yes", Al="Yes").next()
    assert room.slide(f"{FIRST} results", "Ann").mine == "You chose “Yes”."
    assert room.next().step_of("Ann") == "guess"
    room.answer(Ann="6")  # the question that it interrupted is still open
    assert [(row["prompt"], row["answer"]) for row in room.answer_rows()] == [
        ("How many?", 6),
        ("Sure?", "Yes"),
        ("Sure?", "Yes"),
    ]


def test_it_earns_credit_only_when_ticked(room):
    room.start(FOUR_STEPS, "A").next().answer(Ann="6", Al="6")
    ask(room).answer(Ann="Quite").end()
    assert room.scores() == {"Ann": [1000], "Al": [1000], "Bo": [None]}
    assert tick(room).scores() == {"Ann": [1000], "Al": [500], "Bo": [None]}
    assert room.groups[0].step == 2  # the lesson ended where it had been


def test_in_free_play_it_has_no_column_until_it_is_ticked(room):
    ask(room, sections=("A",)).answer(Ann="Quite")
    assert room.step_of("Bo") is None
    room.next().next()
    assert (room.classroom.lesson, room.scores()["Ann"]) == (None, [])
    assert [(row["run"], row["answer"]) for row in room.answer_rows()] == [(None, "Quite")]
    assert tick(room).scores() == {"Ann": [1000], "Al": [0], "Bo": [None]}


def test_a_repeated_press_asks_once_and_a_second_question_aloud_is_new(room):
    room.start(FOUR_STEPS).next()
    ask(ask(room, "", from_step=2), "", from_step=2)
    assert room.step_of("Ann") == FIRST
    assert ask(room, "").step_of("Ann") == "quick question 2"
    live = room.classroom.lesson
    pacing.leave_quick_question(room.database, room.code, live.group, live.step)
    assert room.step_of("Ann") == "guess"


def test_the_next_section_is_not_asked_it(room):
    ask(room.start(FOUR_STEPS, "A").next().answer(Ann="6")).answer(Ann="Quite").end()
    room.set_homework(FOUR_STEPS, "B")
    assert room.groups[-1].given == (1, 2, 3, 4, 5, 6, 7, 8)


def test_a_number_with_no_limits_is_plotted_over_the_answers_that_came(room):
    ask(room, kind="number").answer(Ann="12", Al="15", Bo="18").next()
    slide = room.slide(f"{FIRST} results")
    assert slide.remarks == ["We gave 3 answers. The median is 15."]
    assert (slide.figure.x.low, slide.figure.x.high) == (11, 19)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ({"prompt": " "}, {"ask": quick_questions.ALOUD, "title": "Asked aloud"}),
        ({"prompt": "{{ 7*7 }} [[x]]"}, {"ask": "{{ 7*7 }} [[x]]"}),
        ({"kind": "choice"}, {"choices": {"A": "A", "B": "B", "C": "C", "D": "D"}}),
        ({"choices": " 1,5 \r\n\r\n2"}, {"choices": {"1,5": "1,5", "2": "2"}}),
        ({"kind": "number", "low": "0", "high": "1,000"}, {"range": ["0", "1000"]}),
    ],
)
def test_what_a_teacher_types(typed, read):
    assert read.items() <= quick_questions.read(**{"prompt": "Well?"} | typed).items()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"prompt": "x" * 201}, "too long"),
        ({"kind": "essay"}, "a number or a choice"),
        ({"choices": "Yes, No"}, "each on a line of its own"),
        ({"choices": "Yes\nyes"}, "the same"),
        ({"kind": "number", "choices": "1\n2"}, "both a number and a choice"),
        ({"low": "few"}, "plain numbers"),
        ({"low": "5", "high": "5"}, "less than the highest"),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(Unreadable, match=cause):
        quick_questions.read(**{"prompt": "Well?"} | typed)
