"""Correcting, clearing, resetting and erasing the students on a roster."""

import pytest

from webapp.engine.game import IllegalMove
from webapp.play.aliases import alias
from webapp.rosters import editing
from webapp.storage import classes, roster_lines


def with_two_seats(room):
    """Al joins by name as #1, scans his card as #2, and has both. Bo's card opens #3."""
    room.add("Al Ng\nBo Ng")
    by_name = room.join("Zorro")
    room.scan_card("Al Ng"), room.scan_card("Bo Ng")
    room.do(editing.match, [(room.line("Al Ng"), by_name)])


def seat_names(room):
    return [room.seat(number).name for number in (1, 2, 3)]


def test_a_students_seats_begin_with_the_cards_and_need_no_other_line(room, monkeypatch):
    with_two_seats(room)
    al = room.line("Al Ng")
    monkeypatch.delattr(roster_lines, "seat_ids")
    monkeypatch.delattr(roster_lines, "every")
    assert [seat.number for seat in room.call(editing.seats_of, al)] == [2, 1]


def test_a_new_name_reaches_the_seat_that_had_the_old_one_but_no_nickname(room):
    with_two_seats(room)
    room.correct("Al Ng", name="Alan Ng")
    assert seat_names(room) == ["Zorro", "Alan Ng", "Bo Ng"]


def test_an_id_cannot_be_shared_and_its_copies_follow_it(room):
    room.add("Name,ID number,Username\nAl,101,al\nBo,102,bo")
    with pytest.raises(editing.IdTaken, match="Bo already has that ID"):
        room.correct("Al", school_id="102")
    for school_id in ("101", "103"):
        room.correct("Al", school_id=school_id)
        assert room.line("Al").identifiers == {"id_number": school_id, "username": "al"}
    room.correct("Al", school_id=None)
    assert room.line("Al").identifiers == {"username": "al"}


def test_a_surname_is_forgotten_when_the_name_no_longer_has_it(room):
    room.add("Ng, Al")
    room.correct("Al Ng", name="Alan Ng")
    assert room.line("Alan Ng").surname == "Ng"
    room.correct("Alan Ng", name="Alan Fox")
    assert room.line("Alan Fox").surname == ""


def test_a_login_cannot_be_shared(room):
    room.add("Name,Username\nAl,al\nBo,bo")
    with pytest.raises(editing.IdTaken, match="Bo already has that login"):
        room.correct("Al", identifiers={"username": "BO"})


def test_a_corrected_canvas_id_leaves_no_old_one_to_pass_for_the_schools(room):
    room.add("Student,ID,SIS Login ID\nAl,41,al")
    room.correct("Al", identifiers={"canvas_id": "42"})
    assert room.line("Al").school_id == "42"


def test_a_typed_section_is_spelt_as_the_roster_has_it(room):
    room.add("Name,Section\nAl,Blue\nBo,Red")
    room.correct("Bo", sections=frozenset(["BLUE", "red"]))
    assert room.line("Bo").sections == {"Blue", "red"}


def test_clearing_spares_seats_other_sections_and_later_imports(room):
    room.add("Name,Section\nAl,A\nBo,A\nCy,B")
    room.scan_card("Al")
    shown = room.do(editing.seatless_lines, None)
    assert [line.name for line in shown] == ["Bo", "Cy"]
    room.add("Name,Section\nDi,A")
    assert room.do(editing.clear_seatless_lines, "A", shown[-1].id) == 1
    assert list(room.seat_numbers()) == ["Al", "Cy", "Di"]


def test_an_unmatched_seat_gives_up_the_students_name_but_no_nickname(room):
    with_two_seats(room)
    for number in (2, 1):
        room.do(editing.unmatch, room.line("Al Ng"), room.seat(number))
    assert room.seat_numbers()["Al Ng"] == []
    assert seat_names(room) == ["Zorro", alias(1, 2), "Bo Ng"]


def test_roster_seats_follow_the_switch_for_aliases(room):
    def switch(connection, before, aliases):
        after = before.with_settings(aliases=aliases)
        classes.save(connection, after)
        editing.follow_aliases(connection, before, after)

    with_two_seats(room)
    room.do(switch, True)
    assert seat_names(room) == [alias(1, number) for number in (1, 2, 3)]
    room.do(switch, False)
    assert seat_names(room) == ["Al Ng", "Al Ng", "Bo Ng"]


def test_resetting_a_seat_ends_its_students_card_and_every_code_of_theirs(room):
    def codes():
        recovery_codes = [room.seat(number).recovery_code for number in (1, 2, 3, 4)]
        return [room.line("Al Ng").card_code, *recovery_codes]

    with_two_seats(room)
    unmatched, before = room.join("Cy"), codes()
    assert room.call(editing.reset_seat, room.seat(1)) is True
    assert room.call(editing.reset_seat, unmatched) is False
    changed = [old != new for old, new in zip(before, codes(), strict=True)]
    assert changed == [True, True, True, False, True]


def test_erasing_by_one_seat_erases_the_line_and_the_other_seat(room):
    with_two_seats(room)
    room.call(editing.erase_student, room.seat(1))
    assert room.seat_numbers() == {"Bo Ng": [3]}
    assert seat_names(room) == ["Anonymous", "Anonymous", "Bo Ng"]


def test_a_removed_seat_cannot_return_to_a_full_class(room, monkeypatch):
    monkeypatch.setattr(editing, "MAX_SEATS", 1)
    room.do(editing.set_removed, room.join("Al"), True)
    room.join("Bo")
    with pytest.raises(IllegalMove, match="The class is full"):
        room.do(editing.set_removed, room.seat(1), False)
    room.do(editing.set_removed, room.seat(2), True)
    room.do(editing.set_removed, room.seat(1), False)
    assert [room.seat(number).removed for number in (1, 2)] == [False, True]
