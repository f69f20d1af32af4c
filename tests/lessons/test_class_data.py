"""What a student may download of the class's results."""

from tests.lessons.room import FOUR_STEPS, read, with_steps
from webapp.lessons import class_data
from webapp.lessons.catalog import LESSONS


def data(room, name="Ann"):
    return class_data.for_seat(room.database, room.read_seat(name))


def cells(room, column, name="Ann"):
    return [row.get(column) for row in data(room, name).rows]


def test_it_holds_only_what_has_been_shown_and_is_not_being_asked(room, dice):
    room.start(FOUR_STEPS).next().answer(Ann="9", Bo="2", Cy="6")
    assert data(room).rows == []
    assert cells(room.next(), "guess") == [2, 6, 9]  # which is not the order of the seats
    assert data(room.next(-1)).rows == []

    dice("34 11 34")
    room.go_to("try").play(Ann=2, Bo=1).go_to("vote").answer(Ann="No")
    room.next().answer(Ann="I am Ann.").next().end()
    counts = ["try_games", "try_wins", "try_losses", "try_wagered", "try_gained"]
    assert data(room).columns == ["lesson", "guess", *counts]
    assert [list(row.values())[1:] for row in data(room).rows] == [
        [2, 1, 1, 0, 1, 1],
        [6],
        [9, 2, 1, 1, 2, 0],
    ]


def test_a_text_stays_out_even_once_it_is_picked(room):
    why = 'key = "why"; ask = "Why?"'
    room.start(read(with_steps(why, 'key = "whys"; show = "Ours"; results_of = "why"')))
    room.answer(Ann="I am Ann.").pick("why", "Ann", "I am Ann.").next()
    assert data(room) == ("Doubles", ["lesson"], [])


def test_in_homework_each_student_has_only_what_they_have_reached(room):
    room.set_homework(FOUR_STEPS).go_on("Ann", "Bo").answer(Ann="9", Bo="2").go_on("Ann")
    assert (cells(room, "guess"), cells(room, "guess", "Bo")) == ([2, 9], [])


def test_a_section_has_its_own_rows_and_a_student_with_two_seats_has_one(room):
    room.enrol(A="Ann", B="Bo").start(FOUR_STEPS, "B").next().answer(Bo="1").next().end()
    room.seat("Spare")
    room.seat("Ann")
    room.match("Ann", "Spare").start(FOUR_STEPS, "A").next().answer(Ann="5", Spare="5").next()
    assert (cells(room, "guess"), cells(room, "guess", "Bo")) == ([5], [1])


def test_the_secret_die_waits_for_its_reveal(room):
    room.start(LESSONS["loaded-die"]).go_to("first-throws").simulate("Ann").go_to("line")
    assert "first-throws_face_6" in data(room).columns
    assert cells(room, "first-throws_die") == [None]
    assert cells(room.go_to("first-reveal"), "first-throws_die") in (["fair"], ["loaded"])


def test_a_strategys_expected_score_waits_for_its_slide(room):
    room.start(LESSONS["strategy"]).go_to("entry").simulate("Ann").next()
    assert data(room).columns == ["lesson", "entry_score"]
    assert data(room.go_to("exact")).columns == ["lesson", "entry_score", "entry_expected"]
