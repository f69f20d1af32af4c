"""Scores when the teacher or a student leaves the script. Each is worked out by hand."""

import time

import pytest

from tests.lessons.room import FOUR_STEPS, Room, read, with_steps
from webapp.engine.game import IllegalMove
from webapp.gradebook import book, course_sites, editing, make_ups
from webapp.lessons import assigning, pacing
from webapp.lessons.audiences import Audience
from webapp.lessons.locking import locked
from webapp.play.audit import audit
from webapp.play.craps import PlaceWager
from webapp.storage.gradebook_edits import Points

NOON = 4_000_000_020  # the start of a minute


@pytest.fixture
def room(database):
    yield Room(database).enrol(A="Ann Al Amy", B="Bo Bea")
    assert audit(database).problems == []


def first(room, *names):
    return [room.scores()[name][0] for name in names]


def teach_two_steps(room, section, *present):
    """Ask the guess, jump the task, ask the vote, and stop."""
    room.start(FOUR_STEPS, section).next().answer(**dict.fromkeys(present, "6")).next()
    return room.go_to("vote").answer(**dict.fromkeys(present, "No")).end()


def set_points(room, *amounts, excused=()):
    with locked(room.database, room.code) as held:
        (column,) = book.columns(*held)
        editing.set_points(held, column, Points(*amounts, excused_sections=list(excused)))


def test_steps_that_the_teacher_pressed_through_do_not_count(room):
    room.start(FOUR_STEPS, "A").next().answer(Ann="6", Al="6").next().next()
    room.make("Ann", PlaceWager(1))  # a wager alone is no play
    room.next().next().answer(Ann="No").next().next().end()
    assert first(room, "Ann", "Al", "Amy") == [1000, 500, 0]


def test_the_teacher_can_tick_any_step_in_or_out(room):
    teach_two_steps(room, "A", "Ann")
    group = room.groups[0].id
    editing.tick_steps(room.database, room.code, group, {"try": True, "why": True})
    assert first(room, "Ann") == [500]
    editing.tick_steps(room.database, room.code, group, {"why": False, "guess": False})
    assert first(room, "Ann") == [500]
    with pytest.raises(IllegalMove, match="not one of"):
        editing.tick_steps(room.database, room.code, group, {"hello": True})


def test_sections_share_a_column_and_each_is_scored_on_its_own_steps(room):
    teach_two_steps(room, "A", "Ann")
    assert room.statuses()["Bo"] == "not set"
    assert first(room, "Bo") == [None]
    room.start(FOUR_STEPS, "B").go_to("try").play(Bo=4, Bea=3).end()
    assert room.scores() == {"Ann": [1000], "Al": [0], "Amy": [0], "Bo": [1000], "Bea": [750]}


def test_a_group_that_met_no_marked_question_can_still_earn_every_point(room):
    room.start(FOUR_STEPS, "A").next().answer(Ann="6", Al="5").end()
    room.start(FOUR_STEPS, "B").go_to("try").play(Bo=4, Bea=2).end()
    set_points(room, 1000, 500)
    assert first(room, "Ann", "Al", "Bo", "Bea") == [1500, 1000, 1500, 750]


def test_whoever_is_added_later_has_no_score(room):
    teach_two_steps(room, "A", "Ann").enrol(A="New").seat("Stranger")
    assert first(room, "New", "Stranger") == [None, None]


def test_whoever_is_added_after_homework_is_set_has_a_score_only_if_they_begin(room):
    room.set_homework(FOUR_STEPS, "A").enrol(A="Idle Keen").go_on("Keen").answer(Keen="6")
    assert first(room.end(room.groups[0]), "Idle", "Keen", "Al") == [None, 250, 0]


def test_a_change_of_section_changes_no_past_score(room):
    before = teach_two_steps(room, "A", "Ann").scores()
    room.move_to_section("Ann", "B").move_to_section("Al", "B").move_to_section("Bo", "A")
    assert room.scores() == before
    room.enrol(B="Ben Bill").start(FOUR_STEPS, "B").go_to("try").play(Bea=4).end()
    assert first(room, "Ann", "Bo", "Bea") == [1000, None, 1000]


def test_an_excused_section_is_its_students_at_the_time(room):
    room.start(FOUR_STEPS).next().answer(Ann="6", Bea="6").end()
    set_points(room, 1000, 0, excused=["B"])
    room.move_to_section("Bo", "A").move_to_section("Al", "B")
    assert list(room.statuses().values()) == ["done", "absent", "absent", "excused", "done"]


def test_a_make_up_gives_the_absent_their_classmates_steps_and_no_more(room):
    teach_two_steps(room, "A", "Ann", "Amy")
    assert (room.make_up(), room.make_up()) == (["Al"], [])
    assert [room.step_of(name) for name in ("Ann", "Bo")] == [None, None]
    assert room.statuses()["Al"] == "making up"

    seen = []
    while key := room.step_of("Al"):
        seen.append(key)
        if key == "guesses":
            assert room.slide(key, "Al").remarks[0].startswith("We gave 3 answers.")
        if room.simulate("Al").step_of("Al"):
            room.go_on("Al")
    assert seen == ["hello", "guess", "guesses", "vote"]
    assert room.scores() == {
        "Ann": [1000],
        "Al": [1000],
        "Amy": [1000],
        "Bo": [None],
        "Bea": [None],
    }


def test_absentees_of_two_sections_each_make_up_their_own_section_s_steps(room):
    teach_two_steps(room, "A", "Ann", "Amy")
    room.start(FOUR_STEPS, "B").go_to("try").play(Bo=4).next().end()
    assert room.make_up() == ["Al", "Bea"]
    assert [group.given for group in room.groups[2:]] == [(1, 2, 3, 6), (1, 4, 5)]


def test_a_make_up_for_a_latecomer_keeps_what_they_have(room):
    room.start(FOUR_STEPS, "A").next().answer(Ann="6").go_to("vote").answer(
        Ann="No", Al="Yes"
    ).end()
    assert room.make_up("Al") == ["Al"]
    assert first(room, "Al") == [500]
    room.go_on("Al").answer(Al="6").go_on("Al")
    with pytest.raises(IllegalMove, match="cannot change now"):
        room.answer(Al="No")
    assert (room.go_on("Al").step_of("Al"), first(room, "Al")) == (None, [1000])


def test_a_lesson_taken_up_after_the_bell_stays_in_one_column(room):
    room.start(FOUR_STEPS, "A").next().answer(Ann="6", Al="6").end()
    pacing.resume(room.database, room.code, room.groups[0].id)
    room.go_to("vote").answer(Ann="No", Amy="No").end()
    assert [room.scores()[name] for name in ("Ann", "Al", "Amy")] == [[1000], [500], [500]]


def test_two_seats_are_combined_step_by_step(room):
    room.start(FOUR_STEPS).next().answer(ann="6").go_to("try").play(ann=1, Ann=3)
    room.go_to("vote").answer(Ann="No").end()
    assert first(room, "Ann", "ann") == [583, 417]  # 1 3/4 and 1 1/4, of three steps
    assert first(room.match("Ann", "ann"), "Ann") == [1000]


def test_homework_goes_on_from_what_another_seat_has_done(room):
    room.set_homework(FOUR_STEPS).go_on("ann").answer(ann="6").seat("Ann")
    assert room.match("Ann", "ann").go_on("Ann", "Ann").step_of("Ann") == "guesses"


def test_lateness_follows_the_due_time_for_all_or_for_one(room, monkeypatch):
    room.set_homework(FOUR_STEPS, "A", due_at=NOON)
    for name, seconds in (("Ann", 59), ("Al", 60), ("Amy", 600)):
        monkeypatch.setattr(time, "time", lambda seconds=seconds: NOON + seconds)
        while room.simulate(name).step_of(name):
            room.go_on(name)

    def late():
        in_file = {row["player"] for row in room.answer_rows() if row["late"]}
        assert in_file == {name for name, status in room.statuses().items() if status == "late"}
        return in_file

    assert late() == {"Al", "Amy"}
    editing.set_own_due(room.database, room.code, 1, room.named("Amy"), NOON + 600)
    assert late() == {"Al"}
    editing.set_due(room.database, room.code, 1, NOON - 60)
    assert late() == {"Ann", "Al"}
    editing.set_own_due(room.database, room.code, 1, room.named("Amy"), None)
    editing.set_due(room.database, room.code, 1, None)
    assert late() == set()
    with pytest.raises(IllegalMove, match="Bo does not have this lesson as homework"):
        editing.set_own_due(room.database, room.code, 1, room.named("Bo"), NOON)


def test_taking_part_on_paper_can_be_given_and_undone_for_several(room):
    before = teach_two_steps(room, "A", "Ann").scores()
    chosen = room.named("Al", "Amy", "Bo")
    editing.set_on_paper(room.database, room.code, 1, chosen, True)
    assert first(room, "Al", "Amy", "Bo", "Bea") == [1000, 1000, 1000, None]
    assert (room.statuses()["Al"], room.make_up()) == ("on paper", [])
    editing.set_on_paper(room.database, room.code, 1, chosen, False)
    assert room.scores() == before


@pytest.mark.parametrize(
    ("title", "exported"),
    [("Unit (1) 3 (2)", "Unit (1) 3 [2]"), ("My Final Score", "My Final score")],
)
def test_a_name_that_canvas_would_misread_goes_out_in_a_form_that_it_reads(room, title, exported):
    room.start(FOUR_STEPS)
    editing.rename(room.database, room.code, 1, title)
    with room.database.reading() as connection:
        (column,) = book.every_run(connection, room.classroom)
    assert column.run.title == title
    assert course_sites.column_name(column) == f"Dice Hall 1: {exported}"


def test_a_make_up_grows_when_the_lesson_is_finished_after_the_bell(room):
    room.start(FOUR_STEPS, "A").next().answer(Ann="6", Amy="6").end()
    assert room.make_up() == ["Al"]
    assert first(room.go_on("Al").answer(Al="6"), "Al") == [1000]
    group = room.groups[0].id
    pacing.resume(room.database, room.code, group)
    room.go_to("vote").answer(Ann="No").end()
    assert [each.name for each in make_ups.renew(room.database, room.code, group)] == ["Al"]
    assert make_ups.renew(room.database, room.code, group) == []
    assert first(room, "Al") == [500]
    assert first(room.go_on("Al", "Al").answer(Al="No"), "Al") == [1000]


def test_homework_for_an_absentee_fills_their_gap_in_the_same_column(room):
    teach_two_steps(room, "A", "Ann", "Amy")
    assigning.set_homework(
        room.database, room.code, FOUR_STEPS, Audience(students=room.named("Al"))
    )
    assert len(room.runs) == 1


def test_homework_is_not_set_twice_for_anyone(room):
    room.set_homework(FOUR_STEPS, "A")
    with pytest.raises(IllegalMove, match="already have that homework"):
        room.set_homework(FOUR_STEPS)
    assert len(room.set_homework(FOUR_STEPS, "B").runs) == 1


def test_a_die_thrown_on_one_seat_can_be_judged_from_the_other(room):
    lesson = read(
        with_steps(
            'key = "die"; play = "loaded-die"; throws = 30',
            'key = "say"; ask = "Fair?"; figure = "die-counts"; results_of = "die"',
        )
    )
    room.start(lesson).simulate("Guest").seat("Ann")
    room.match("Ann", "Guest").next().answer(Ann="Yes").end()
    assert first(room, "Ann") == [1000]
