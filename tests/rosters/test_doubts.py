"""Whatever is unsure about a class list is asked or said."""

import pytest

from tests.rosters.readings import found, names, notes, question, sections, students
from webapp.rosters.reading.layout import ColumnRole
from webapp.rosters.reading.rows import Refused


@pytest.mark.parametrize(
    ("text", "school_id", "note"),
    [
        ("Student Name,Student ID,Student SIS ID\nAl,5101,007", "007", ""),
        ("Name,Student ID,Student SIS ID\nAl,5101,", "5101", "B (Student ID) is Canvas's own"),
        ("OrgDefinedId,Last Name,First Name\n#007,_,Al", "007", ""),
        ("sourcedId,givenName\n7001,Al", "7001", "A (sourcedId) was taken as the ID, but"),
        ("sourcedId,Name,identifier\n7001,Al,007", "007", "though it may be A (sourcedId)"),
        ("ID,Name,Student ID\n4,Al,007", "007", "though it may be A (ID)"),
        ("Name,Kennung\nAl,s123456", None, "No column was taken as the ID, though it may be B"),
        ("Identifier,Full name\nParticipant 12,Al", None, "it may be A (Identifier)"),
        ("ID,Name\n1,Al\n2,Bo\n3,Cy", "1", "may only number the rows"),
        ("Name,Born,Phone number,Mark\nAl,2010-03-04,5550100,85", None, ""),
    ],
)
def test_the_id(text, school_id, note):
    assert found(text)[0] == ("Al", school_id)
    assert note in notes(text) if note else notes(text) == ""


def test_canvass_own_number_is_kept_only_as_that():
    (al,) = students("Student Name,Student ID,Student SIS ID\nAl,5101,007")
    assert al.identifiers == {"sis_user_id": "007", "canvas_id": "5101", "canvas_name": "Al"}


@pytest.mark.parametrize(
    ("text", "own", "note"),
    [
        ("Name,Section,Lab 1 (41),Lab total\nAl,A,9,9", ["A"], ""),
        ("Name,Class\nAl,7b", ["7b"], "B (Class) was taken as the section, but"),
        ("Name,Class\nAl,Junior", [], "No column was taken as the section, though it may be B"),
        ("Name,Section,Group\nAl,A,Red", ["A"], "though it may be C (Group)"),
        ("Name,Lab section\nAl,L1", [], "though it may be B (Lab section)"),
    ],
)
def test_the_section(text, own, note):
    assert sections(text) == [own]
    assert note in notes(text) if note else notes(text) == ""


def test_a_doubt_is_said_while_another_is_asked():
    assert "D (Class) was taken as the section" in notes("Name,SID,ID number,Class\nAl,1,2,7b")


def test_an_address_under_an_unknown_heading_is_pointed_out():
    assert "it may be B (Contact)" in notes("Name,Contact\nAl,al@x.example")


def test_a_column_that_the_teacher_chose_is_in_no_doubt():
    chosen = {ColumnRole.SECTION: "Class"}
    assert sections("Name,Class\nAl,Junior", columns=chosen) == [["Junior"]]
    assert notes("Name,Class,Group\nAl,Junior,Red", columns=chosen) == ""


@pytest.mark.parametrize(
    ("heading", "stays", "goes"),
    [
        ("Role", "Student", "Instructor"),
        ("Roles", "Student", "Non-editing teacher"),
        ("type", "StudentEnrollment", "TaEnrollment"),
        ("Rolle", "Schüler/in", "Lehrer"),
        ("Registration Status", "**Web Registered**", "Drop/Delete"),
        ("Status", "", "W"),
        ("enrollment_state", "active", "inactive"),
        ("Status", "Enrolled", "Not enrolled"),
        ("Availability", "Yes", "No"),
    ],
)
def test_staff_and_withdrawn_students_are_left_out_and_named(heading, stays, goes):
    text = f"Name,{heading}\nAl,{stays}\nBo,{goes}"
    assert names(text) == ["Al"]
    assert notes(text).startswith("Left out row 3 (Bo): ")
    assert goes in notes(text)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Name,Status\nAl,Enrolled\nBo,Audit", "Nobody was left out for “Audit”."),
        ("Name,ELL status\nAl,Y\nBo,N", "Nobody was left out for “N”."),
        ("Name,Notes\nAl,front row\nBo,dropped in May", "It was not used, so check row 3."),
        ("Name,Drop date\nAl,\nBo,4 May", "It was not used, so check row 3."),
    ],
)
def test_a_role_or_status_that_is_unclear_is_said(text, note):
    assert names(text) == ["Al", "Bo"]
    assert notes(text).endswith(note)


def test_the_role_student_is_not_taken_for_a_heading():
    text = "Al Ng,Student\nBo Ng,Student\nCy Ng,Teacher"
    assert "all look like names" in question(text)


def test_a_remark_after_a_name_can_leave_it_out():
    assert names("Al Ng (Ali)\nBo Ng (dropped)\nCy Ng (instructor)") == ["Al Ng (Ali)"]


def test_any_row_can_be_put_back_or_left_out():
    text = "Name,ID,Role\nAl,1,Student\nBo,2,Teacher\n,3,Student"
    assert names(text, leave_out={2}, put_back={3, 4}) == ["Bo"]
    assert "Left out row 2 (Al): your choice." in notes(text, leave_out={2}, put_back={3})
    assert "An ID is repeated" in question("Name,ID\nAl,7\nBo,7")
    assert names("Name,ID\nAl,7\nBo,7", leave_out={3}) == ["Al"]


def test_a_row_for_each_section_is_one_student():
    text = "Name,ID,Section,Status\nAl,1,Lecture,\nAl,1,Lab A,Dropped\nAL,1,Lab B,\nAl,2,Lab A,"
    assert sections(text) == [["Lecture", "Lab B"], ["Lab A"]]
    assert "read as one student: Al (rows 2 and 4)" in notes(text)
    assert "Kept as different students: Al (rows 2 and 3)" in notes("Name,Section\nAl,A\nAl,B")


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("Lab A and Lecture 1", ["Lab A", "Lecture 1"]),
        ("Lab A, Lab B, and Lecture 1", ["Lab A", "Lab B", "Lecture 1"]),
        ("Red; Green", ["Red", "Green"]),
        ("Blue, Green", ["Blue", "Green"]),
        ("Probability and Statistics 01", ["Probability and Statistics 01"]),
        ("101 Probability and Statistics", ["101 Probability and Statistics"]),
    ],
)
def test_sections_that_are_joined_in_one_cell(cell, expected):
    text = f'Name,Section\nAl,"{cell}"\nBo,Blue'
    assert sections(text)[0] == expected
    assert cell in notes(text)


def test_the_teacher_says_whether_a_cell_has_several_sections():
    assert sections("Name,Section\nAl,Red and Blue", several_sections=True) == [["Red", "Blue"]]
    assert sections("Name,Section\nAl,A and B", several_sections=False) == [["A and B"]]


def test_sections_that_differ_only_in_case_are_one():
    assert sections("Name,Section\nAl,BLUE\nBo,Blue\nCy,Blue; blue\nDi,Blue") == [["Blue"]] * 4


MEETING = """1. Summary
Meeting title,Stats

2. Participants
Name,First Join,Email,Role
Al Ng,9:00,al@x.example,Attendee
Greta Fenn,9:00,greta@x.example,Organizer

3. Activities
{}
"""


@pytest.mark.parametrize(
    "more",
    [
        "Name,Join Time,Email,Role\nAl Ng,9:00,al@x.example,Attendee",
        "Name,Join Time,Leave Time,Duration,Email\nAl Ng,9:00,9:10,10m,al@x.example",
        "Name,Engagement,Time\nAl Ng,Raised a hand,9:05",
    ],
)
def test_a_further_table_adds_no_copy_of_a_student(more):
    assert names(MEETING.format(more)) == ["Al Ng"]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1250", "Łucja Wąsik"),
        ("cp1251", "Иван Петров"),
        ("cp932", "山田 太郎"),
        ("mac-roman", "Zoë Ng"),
    ],
)
def test_a_file_that_is_not_unicode_says_so_and_can_be_read_in_another_encoding(encoding, name):
    data = f"Name;ID\nAl Ng;1\n{name};2".encode(encoding)
    assert "not Unicode, and was read as Western European" in notes(data)
    assert names(data, encoding=encoding) == ["Al Ng", name]
    assert notes(data, encoding=encoding).endswith(f"if these look wrong: {name}.")


@pytest.mark.parametrize("name", ["Zoë", "José", "Müller", "Šimon"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "cp1252"])
def test_one_accented_name_is_enough_however_late_it_comes(encoding, name):
    data = ("Name,Notes\n" + f"Al,{'x' * 1000}\n" * 210 + f"{name},").encode(encoding)
    assert names(data)[-1] == name
    assert ("not Unicode" in notes(data)) == (encoding == "cp1252")


def test_a_letter_that_cannot_be_read_is_pointed_out():
    assert "lacks a letter that is in row 2" in question("Name\nŤomáš".encode("cp1250"))
    assert "A letter in row 2 was lost" in notes("Name\nJos\ufffd")


@pytest.mark.parametrize("encoding", ["klingon", "hex", "idna", "a\0"])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(Refused, match="There is no encoding called"):
        names("Al", encoding=encoding)
