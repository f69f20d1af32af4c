"""Suggesting whose a seat is, and making the matches that a teacher chose."""

import pytest

from tests.rosters.classroom import line
from webapp.engine.game import IllegalMove
from webapp.rosters import matching
from webapp.rosters.matching import MAX_SUGGESTIONS, ChosenMatch, NameIndex
from webapp.storage.class_students import SeatLabel, Student

NAMES = ["Sam Vale", "Sam Vale Jr", "Sam Wu", "Zoë O'Quill"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("vale, sam", ["Sam Vale"]),
        ("Sam V.", ["Sam Vale", "Sam Vale Jr"]),
        ("Sam", NAMES[:3]),
        ("zoe oquill", ["Zoë O'Quill"]),
        ("Sam Ng", []),
        ("S V", []),
        ("?!", []),
    ],
)
def test_a_typed_name_finds_similar_ones(typed, found):
    index = NameIndex([line(*each) for each in enumerate(NAMES)])
    assert [each.name for each in index.similar_to(typed)] == found


def first_suggestion(roster, typed, seat_id=None):
    """For the first seat: how many lines are offered, and whether one is chosen already."""
    students = [Student(line(*each, seat_id=seat_id), None) for each in enumerate(roster)]
    students += [Student(None, SeatLabel(at, at, name, False)) for at, name in enumerate(typed)]
    first = matching.suggest(students, matching.unmatched_seats(students)[:1])[0]
    return len(first.lines), first.is_sure


def test_a_suggestion_is_sure_only_for_a_whole_name_that_nobody_else_has():
    assert first_suggestion(["Al Ng"], ["ng, al"]) == (1, True)
    assert first_suggestion(["Al Ng"], ["Al"]) == (1, False)
    assert first_suggestion(["Al Ng"], ["Al", "al"]) == (1, False)
    assert first_suggestion(["Al Ng"], ["Al Ng", "al ng"]) == (1, False)
    assert first_suggestion(["Al Ng", "Al Ng"], ["Al Ng"]) == (2, False)
    assert first_suggestion(["Al Ng"], ["Al Ng"], seat_id=9) == (1, False)


def test_too_many_suggestions_are_left_out():
    assert first_suggestion(["Al Ng"] * MAX_SUGGESTIONS, ["Al"]) == (MAX_SUGGESTIONS, False)
    assert first_suggestion(["Al Ng"] * (MAX_SUGGESTIONS + 1), ["Al"]) == (0, False)


def test_each_line_is_in_one_group_of_candidates():
    seated, other, similar = line(1, "Al Ng", seat_id=5), line(2, "Bo Ng"), line(3, "Al Wu")
    assert matching.candidates([seated, other, similar], "Al") == ([similar], [other], [seated])


def chosen(room, seat, name):
    return ChosenMatch(seat.number, room.line(name).id, room.line(name).seat_id or 0)


def test_a_repeated_match_counts_as_made(room):
    room.add("Al Ng")
    match = chosen(room, room.join("Zorro"), "Al Ng")
    assert [room.do(matching.match_chosen, [match]) for _ in range(2)] == [0, 0]
    assert room.seat_numbers() == {"Al Ng": [1]}
    assert room.seat(1).name == "Zorro"


def test_a_stale_match_is_counted_and_the_others_are_made(room):
    room.add("Al Ng\nBo Ng\nCy Ng\nDi Ng")
    first, second, third = map(room.join, "abc")
    matches = [
        chosen(room, *each) for each in [(first, "Al Ng"), (second, "Bo Ng"), (third, "Cy Ng")]
    ]
    matches += [ChosenMatch(99, room.line("Bo Ng").id, 0), ChosenMatch(first.number, 99, 0)]
    room.scan_card("Al Ng")
    room.do(matching.match_chosen, [chosen(room, second, "Di Ng")])
    assert room.do(matching.match_chosen, matches) == 4
    assert room.seat_numbers() == {"Al Ng": [4], "Bo Ng": [], "Cy Ng": [3], "Di Ng": [2]}


def test_no_seat_or_line_can_be_chosen_twice_at_once(room):
    room.add("Al Ng\nBo Ng")
    first, second = map(room.join, "ab")
    for clash in (chosen(room, second, "Al Ng"), chosen(room, first, "Bo Ng")):
        with pytest.raises(IllegalMove, match="only one seat at a time"):
            room.do(matching.match_chosen, [chosen(room, first, "Al Ng"), clash])
    assert room.seat_numbers() == {"Al Ng": [], "Bo Ng": []}
