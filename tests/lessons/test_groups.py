"""Who takes a lesson, and where each group is in it."""

import pytest

from tests.lessons.room import FOUR_STEPS, Room, read, with_steps
from webapp.engine.game import IllegalMove
from webapp.gradebook import editing
from webapp.lessons import assigning, pacing, taking_part
from webapp.lessons.audiences import Audience
from webapp.lessons.catalog import LESSONS
from webapp.play.audit import audit
from webapp.play.craps import PlaceWager, Roll

ONE_QUESTION = read(with_steps('key = "only"; ask = "Well?"'), "short")
ONE_TASK = read(with_steps('key = "only"; play = "craps"; games = 1'), "task")


@pytest.fixture
def room(database):
    yield Room(database).enrol(A="Ann Al", B="Bo Bea")
    assert audit(database).problems == []


def test_a_section_s_lesson_reaches_only_that_section(room):
    room.start(FOUR_STEPS, "A")
    assert [room.step_of(name) for name in ("Ann", "Bo", "Stranger")] == ["hello", None, None]
    assert not room.read_seat("Ann").settings.shows("odds")
    assert room.read_seat("Bo").settings == room.classroom.settings


def test_whoever_comes_into_the_section_during_its_lesson_is_in_it(room):
    room.start(FOUR_STEPS, "A").enrol(A="New").move_to_section("Bo", "A").match("Al", "By name")
    assert [room.step_of(name) for name in ("New", "Bo", "By name")] == ["hello"] * 3


def test_named_students_take_it_alone(room):
    room.seat("Stranger")
    chosen = Audience(students=room.named("Bea", "Stranger"))
    assigning.start(room.database, room.code, FOUR_STEPS, chosen)
    assert [room.step_of(name) for name in ("Bea", "Stranger", "Bo")] == ["hello", "hello", None]


def test_a_section_that_has_not_had_the_lesson_joins_its_run(room):
    def teach(*sections, student, **options):
        room.start(FOUR_STEPS, *sections, **options).go_to("guess").answer(**{student: "6"}).end()
        return room.groups[-1].run_id

    assert teach("A", student="Ann") == 1
    assert teach("B", student="Bo") == 1
    assert teach("A", student="Ann") == 2  # they have had it
    assert teach("B", student="Bo", new_run=True) == 3
    assert teach(student="Bo") == 4


def test_a_false_start_does_not_make_a_second_column(room):
    room.start(FOUR_STEPS, "A").end().start(FOUR_STEPS, "A")
    assert len(room.runs) == 1


def test_a_second_live_group_is_refused_and_a_second_press_is_not(room):
    room.start(FOUR_STEPS, "A").next().start(FOUR_STEPS, "A")
    with pytest.raises(IllegalMove, match="already running"):
        room.start(FOUR_STEPS, "B")
    assert (len(room.groups), room.step_of("Ann")) == (1, "guess")


def test_the_same_homework_is_not_set_twice(room):
    room.set_homework(FOUR_STEPS, "A").set_homework(FOUR_STEPS, "A")
    with pytest.raises(IllegalMove, match="to move a due time"):
        room.set_homework(FOUR_STEPS, "A", due_at=4e9)
    assert len(room.groups) == 1


def test_an_unknown_section_starts_nothing(room):
    with pytest.raises(IllegalMove, match="no section of that name"):
        room.start(FOUR_STEPS, "Z")
    assert room.runs == []


def test_homework_waits_during_a_live_lesson(room):
    room.set_homework(FOUR_STEPS).go_on("Ann", "Bo").start(ONE_QUESTION, "A")
    assert (room.step_of("Ann"), room.step_of("Bo")) == ("only", "guess")
    assert room.end().step_of("Ann") == "guess"


def test_a_student_chooses_among_homeworks_and_each_keeps_its_place(room):
    room.set_homework(FOUR_STEPS).set_homework(ONE_QUESTION).go_on("Ann")
    taking_part.open_homework(room.database, room.seat("Ann"), room.runs[1].id)
    assert room.step_of("Ann") == "only"
    assert room.answer(Ann="Yes").step_of("Ann") == "guess"


@pytest.mark.parametrize(
    "lesson", [FOUR_STEPS, ONE_QUESTION, ONE_TASK], ids=["slide", "ask", "play"]
)
def test_whoever_has_finished_has_the_class_s_own_settings(room, lesson):
    room.set_homework(lesson)
    for _ in lesson.steps:
        if room.simulate("Ann").step_of("Ann"):
            room.go_on("Ann")
    assert room.read_seat("Ann").settings == room.classroom.settings
    assert not room.read_seat("Al").settings.shows("odds")
    assert room.scores()["Ann"] == [1000]


def test_each_group_has_its_own_place_and_sees_no_answer_early(room):
    room.start(FOUR_STEPS, "A").next().answer(Ann="6").next().go_to("vote").end()
    room.start(FOUR_STEPS, "B").next().answer(Bo="1").answer(Bo="6")
    assert room.answer_rows()[-1]["right"] == 1
    room.end()
    pacing.resume(room.database, room.code, room.groups[0].id)
    assert (room.step_of("Ann"), room.step_of("Bo")) == ("vote", None)


def test_a_stale_press_for_one_section_does_not_steer_the_next(room):
    room.start(FOUR_STEPS, "A").end().start(FOUR_STEPS, "B")
    stale = room.groups[0].id
    assert not pacing.move(room.database, room.code, stale, 1, 1)
    assert not pacing.go_to(room.database, room.code, stale, 5)
    assert not pacing.end(room.database, room.code, stale)
    assert room.step_of("Bo") == "hello"


def test_slides_show_this_group_or_every_group(room):
    room.start(FOUR_STEPS, "A").next().answer(Ann="2", Al="4").end()
    room.start(FOUR_STEPS, "B").next().answer(Bo="30").next()
    assert room.slide("guesses").remarks == ["We gave 1 answer. The median is 30."]
    pacing.set_pooled(room.database, room.code, room.groups[-1].id, True)
    assert room.slide("guesses").remarks == ["We gave 3 answers. The median is 4."]


def test_a_slide_whose_data_was_skipped_says_so(room):
    slide = room.start(FOUR_STEPS).go_to("guesses").slide("guesses")
    assert slide.skipped == "The class skipped “How many?”, so its results are missing here."
    assert not room.next(-1).answer(Ann="6").slide("guesses").skipped


def test_an_answer_after_the_reveal_earns_no_mark_for_being_right(room):
    room.start(FOUR_STEPS).next().answer(Ann="6").next().next(-1).answer(Bo="6")
    assert [row["right"] for row in room.answer_rows()] == [1, None]
    with pytest.raises(IllegalMove, match="cannot change now"):
        room.answer(Bo="7")


def test_a_question_that_was_jumped_is_still_open_when_the_class_comes_back_to_it(room):
    room.start(FOUR_STEPS).go_to("why").go_to("guess").answer(Ann="1").answer(Ann="6")
    assert room.answer_rows()[0]["right"] == 1


def test_whoever_moves_section_cannot_change_an_answer_whose_reveal_they_saw(room):
    room.start(FOUR_STEPS, "A").next().answer(Ann="1").next().end()
    room.enrol(B="Ben").move_to_section("Ann", "B").start(FOUR_STEPS, "B").next()
    with pytest.raises(IllegalMove, match="cannot change now"):
        room.answer(Ann="6")


def test_a_latecomer_with_no_die_sends_no_verdict(room):
    room.start(LESSONS["loaded-die"]).go_to("first-throws").simulate("Ann").next()
    room.answer(Ann="fair")
    with pytest.raises(IllegalMove, match="no die"):
        room.answer(Bo="fair")
    assert [row["player"] for row in room.answer_rows()] == ["Ann"]


def test_a_game_begun_before_a_task_is_no_part_of_it(room, dice):
    dice("22 22 34")
    room.make("Ann", PlaceWager(5)).make("Ann", Roll())
    room.start(FOUR_STEPS).go_to("try").make("Ann", Roll()).play(Ann=1)
    assert room.slide("try").point == "We won 1 of 1 game."


def test_deleting_a_live_run_frees_its_students_and_keeps_the_other_numbers(room):
    for _ in range(2):
        room.start(FOUR_STEPS).next().answer(Ann="6").end()
    room.start(FOUR_STEPS).go_to("try").play(Ann=1)
    stale = room.read_seat("Ann")
    for run in (room.runs[0], room.runs[2]):
        editing.delete_run(room.database, room.code, run.id)
    assert ([run.number for run in room.runs], room.step_of("Ann")) == ([2], None)
    room.read_seat = lambda _: stale  # a move that crosses with the deletion
    room.make("Ann", PlaceWager(1))


def test_homework_that_nobody_has_begun_can_be_withdrawn(room):
    room.set_homework(FOUR_STEPS, "A").set_homework(FOUR_STEPS, "B").go_on("Ann").answer(Ann="6")
    begun, untouched = room.groups
    editing.withdraw(room.database, room.code, untouched.id)
    with pytest.raises(IllegalMove, match="has begun"):
        editing.withdraw(room.database, room.code, begun.id)
    assert (room.step_of("Bo"), room.end(begun).scores()["Bo"]) == (None, [None])
