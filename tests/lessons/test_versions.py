"""A lesson's short version, and what each built-in lesson offers a syllabus."""

import pytest

from tests.lessons.room import read, with_steps
from webapp.lessons.catalog import LESSONS
from webapp.lessons.versions import short_version

LESSON = read(
    with_steps(
        'key = "first"; ask = "How many?"; range = [0, 9]; fixed_at = "both"',
        'key = "extra"; ask = "And now?"; range = [0, 9]; optional = true',
        'key = "both"; show = "Ours"; results_of = "extra"',
        'key = "last"; ask = "At last?"; range = [0, 9]; start_from = "extra"',
    )
)


def test_what_draws_on_an_optional_step_goes_with_it(room):
    room.start(short_version(LESSON)).answer(Ann="1", Bo="2").next().answer(Ann="3").end()
    assert [step.key for step in room.lesson.steps] == ["first", "last"]
    assert room.scores() == {"Ann": [1000], "Bo": [500]}


def test_only_sections_with_the_same_version_share_a_column(room):
    room.enrol(A="Ann", B="Bo", C="Cy")
    room.start(LESSON, "A").end()
    room.start(short_version(LESSON), "B").end()
    room.start(LESSON, "C").end()
    assert [(run.lesson, run.length) for run in room.runs] == [("own", 4), ("own", 2)]
    assert [group.run_id for group in room.groups] == [1, 2, 1]


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_it_opens_with_dice_and_fits_its_time(lesson):
    assert lesson.for_whom and lesson.needs and lesson.goals and lesson.steps[0].dice
    wanted = (25, 25) if lesson.id == "two-dice" else (45, 20)
    assert (lesson.minutes, short_version(lesson).minutes) == wanted


def test_the_lessons_name_the_ideas_of_a_syllabus():
    slides = [step for each in LESSONS.values() for step in each.steps if step.kind == "show"]
    assert {idea.partition(":")[0] for slide in slides for idea in slide.ideas} >= {
        *("Sample space", "Relative frequency", "Independent", "Conditional probability"),
        *("The law of large numbers", "Expected value", "Null hypothesis", "p-value"),
        *("Type I error", "Type II error", "Power"),
    }
