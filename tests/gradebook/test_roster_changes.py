"""What several sections and a merge of two lines do to scores."""

from tests.lessons.room import FOUR_STEPS, Room
from webapp.gradebook import book, editing
from webapp.lessons.locking import locked
from webapp.rosters import merging
from webapp.storage.gradebook_edits import Points


def test_a_student_in_two_sections_stays_excused_while_either_is(database):
    room = Room(database).enrol(A="Ann", B="Bo", C="Cy").move_to_section("Bo", "B", "C")
    room.start(FOUR_STEPS).next().answer(Ann="6").end()
    for sections in (["B", "C"], ["B"]):
        with locked(database, room.code) as held:
            (column,) = book.columns(*held)
            editing.set_points(held, column, Points(excused_sections=sections))
    assert room.statuses() == {"Ann": "done", "Bo": "excused", "Cy": "absent"}


def test_a_merge_keeps_a_mark_for_paper_and_a_make_up(database):
    room = Room(database).enrol(A="Ann Bo Bob")
    room.start(FOUR_STEPS).next().answer(Ann="6").end()
    editing.set_on_paper(database, room.code, room.runs[0].id, room.named("Bob"), True)
    room.start(FOUR_STEPS).next().answer(Ann="6").end().make_up("Bob")
    merger = merging.plan(room.students()["Bo"].line, room.students()["Bob"].line)
    with locked(database, room.code) as held:
        merging.carry_out(*held, merger)
    assert list(room.marks()) == ["Ann", "Bob"]
    assert [mark.status for mark in room.marks()["Bob"]] == ["on paper", "making up"]
