"""Which line of the roster each student in a file is taken for."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rosters.files import sample
from webapp.rosters.importing import Answers, plan
from webapp.rosters.reading import read
from webapp.rosters.reading.students import ListedStudent
from webapp.storage.roster_lines import RosterLine


def students(text):
    reading = read(text.encode() if isinstance(text, str) else text)
    assert not reading.questions
    return reading.students


def after(lines, planned):
    changed = {line.id: details for line, details in planned.changed}
    everyone = [changed.get(line.id, line.details) for line in lines] + planned.added
    return [
        RosterLine(**vars(details), id=number, class_id=1, seat_id=None, card_code="")
        for number, details in enumerate(everyone, start=1)
    ]


def roster(*files, moved=None):
    lines = []
    for file in files:
        lines = after(lines, plan(lines, students(file), Answers(moved)))
    return lines


def summary(*files, moved=None):
    return [(line.name, line.school_id, line.section) for line in roster(*files, moved=moved)]


def test_an_id_outranks_a_name():
    before, swapped = "Name,ID\nAl Ng,1\nBo Ng,2", "Name,ID\nAl Ng,2\nCy Ng,1"
    assert summary(before, swapped) == [("Cy Ng", "1", ""), ("Al Ng", "2", "")]
    assert plan(roster(before), students("Name,ID\nCy Fox,1\nBob Ng,2")).renamed == ["Al Ng"]


def test_two_of_one_name_stay_two():
    assert len(roster("Sam Vale\nSam Vale", "Sam Vale", "sam vale\nSam Vale")) == 2
    assert len(roster("Sam Vale", "Sam Vale\nSam Vale")) == 2
    for column, one, other in (("ID", "1", "2"), ("Email", "a@x.example", "b@x.example")):
        planned = plan(roster(f"Name,{column}\nSam,{one}"), students(f"Name,{column}\nSam,{other}"))
        assert (len(planned.added), len(planned.likely_pairs)) == (1, 1)


def test_files_from_different_sites_add_up():
    lines = roster(*map(sample, ["canvas.csv", "moodle_grades.csv", "google_classroom.csv"]))
    assert [(line.school_id, line.section, line.identifiers["email"]) for line in lines[2:]] == [
        ("00456", "Period 1", "sam@school.example"),
        ("00457", "Period 2", "sam2@school.example"),
        (None, "Period 2", "ines@school.example"),
    ]
    assert lines[4].identifiers["canvas_id"] == "9005"


def test_canvass_own_id_is_never_taken_for_the_schools():
    with_sis = "Student,ID,SIS User ID,SIS Login ID\nAl,1,2,al\nBo,2,1,bo"
    without = "Student,ID,SIS Login ID\nAl,1,al\nBo,2,bo"
    expected = [("Al", "2", ""), ("Bo", "1", "")]
    assert summary(with_sis, without) == summary(without, with_sis) == expected


def test_zeros_that_a_spreadsheet_dropped_are_kept():
    assert summary("Name,ID\nAl,00123", "Name,ID\nAl,123") == [("Al", "00123", "")]
    assert summary("Name,ID\nAl,123", "Name,ID\nAl,00123") == [("Al", "00123", "")]


def test_an_id_that_has_lost_its_zeros_still_finds_its_student():
    before = "Name,ID,Class\nZoë Müller,00123,9A\nSam Vale,00124,9A"
    assert summary(before, "Name,ID,Class\nZoë Müller-Li,123,9B\nAl Ng,124,9B") == [
        ("Zoë Müller-Li", "00123", "9B"),
        ("Sam Vale", "00124", "9A"),
        ("Al Ng", "124", "9B"),
    ]


def test_an_address_matches_unless_both_the_id_and_the_name_differ():
    first = "Name,ID,Email\nAl Ng,1,home@x.example"
    assert summary(first, "Name,ID,Email\nAl Ng,7,HOME@x.example") == [("Al Ng", "7", "")]
    assert len(roster(first, "Name,ID,Email\nBo Ng,7,home@x.example")) == 2


def test_namesakes_who_gain_ids_are_paired_by_section_or_else_with_a_warning():
    ids = "Name,ID,Section\nSam,1,B\nSam,2,A"
    assert summary("Name,Section\nSam,A\nSam,B", ids) == [("Sam", "2", "A"), ("Sam", "1", "B")]
    assert plan(roster("Name,Section\nSam,A\nSam,B"), students(ids)).paired_in_order == []
    assert plan(roster("Sam\nSam"), students(ids)).paired_in_order == ["Sam"]


def test_a_name_in_another_section_is_put_to_the_teacher():
    first, second = "Name,Section\nSam,A\nAl,A", "Name,Section\nSam,B\nBo,B\nCy,B"
    assert plan(roster(first), students(second)).in_other_section == ["Sam"]
    assert len(roster(first, second)) == 5
    assert len(roster(first, second, moved=True)) == 4
    assert len(roster(first, second + "\nAl,A")) == 4  # it covers A, and Sam is not there
    assert len(roster(first, first.replace(",A", ",Period A"))) == 2


@pytest.mark.parametrize(
    ("new", "is_offered"),
    [
        ("Tilda Marsh", True),
        ("Tilda J. Marsh", True),
        ("Tilda Marsh-Quill", True),
        ("Til Marsh", True),
        ("MARSH Tilda", True),
        ("Greta Marsh", False),
        ("Tilda", False),
    ],
)
def test_a_likely_pair_is_offered_and_is_one_student_only_if_the_teacher_says(new, is_offered):
    lines = roster("Name,Email\nTilda Marsh,old@x.example")
    file = students(f"Name,Email\n{new},new@x.example")
    unanswered, answered = plan(lines, file), plan(lines, file, Answers(same={1}))
    assert (len(unanswered.likely_pairs), len(unanswered.added)) == (is_offered, 1)
    addresses = [line.identifiers["email"] for line in after(lines, answered)]
    assert addresses == (["new@x.example"] if is_offered else ["old@x.example", "new@x.example"])


def test_sections_are_replaced_unless_the_teacher_keeps_them():
    lines, file = roster("Name,ID,Section\nAl,1,Lecture 1"), students("Name,ID,Section\nAl,1,Lab A")
    assert plan(lines, file).losing_sections == ["Al"]
    assert after(lines, plan(lines, file))[0].sections == {"Lab A"}
    assert (
        after(lines, plan(lines, file, Answers(keep_sections=True)))[0].section
        == "Lab A and Lecture 1"
    )


def test_a_section_in_another_case_is_the_rosters_own():
    assert summary("Name,Section\nAl,Blue", "Name,Section\nAl,BLUE\nBo,BLUE") == [
        ("Al", None, "Blue"),
        ("Bo", None, "Blue"),
    ]


def test_a_name_with_no_id_is_found_in_any_of_its_sections():
    assert len(roster("Name,Section\nAl,A; B", "Name,Section\nAl,B; C", moved=False)) == 1


@st.composite
def files(draw):
    ids, emails = (draw(st.permutations([*"123", None, None, None])) for _ in range(2))
    names, sections = (
        st.sampled_from(["Al", "al", "Bo"]),
        st.sampled_from([[], ["A"], ["B"], ["A", "B"]]),
    )
    return [
        ListedStudent(
            at, draw(names), ids[at], draw(sections), {"email": emails[at]} if emails[at] else {}
        )
        for at in range(draw(st.integers(1, 4)))
    ]


@given(st.lists(files(), min_size=1, max_size=3))
def test_nobody_is_lost_no_id_is_shared_and_a_repeat_adds_nobody(imports):
    lines = []
    for file in imports:
        before, lines = lines, after(lines, plan(lines, file))
        ids = [line.school_id for line in lines if line.school_id]
        assert len(lines) >= max(len(before), len(file))
        assert len(ids) == len(set(ids))
        assert plan(lines, file).added == []
