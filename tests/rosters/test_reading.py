import csv
import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rosters.files import IDS, NAMES, as_text, as_workbook, rows_of, sample, with_sheet_xml
from tests.rosters.readings import found, names, question
from webapp.rosters.reading import Choices, read
from webapp.rosters.reading.layout import ColumnRole
from webapp.rosters.reading.rows import MAX_BYTES, MAX_UNPACKED_BYTES, Refused
from webapp.storage.roster_lines import Identifier

LAYOUTS = {
    "canvas.csv": IDS,
    "canvas_split_names.csv": IDS,
    "moodle_grades.csv": IDS,
    "moodle_participants_de.csv": IDS,
    "google_classroom.csv": [None] * 5,
    "hand_made.csv": IDS,
    "names.txt": [None] * 5,
}
SAVINGS = {
    "commas": as_text,
    "semicolons in Windows-1252": lambda rows: as_text(rows, ";", "cp1252"),
    "tabs in UTF-16": lambda rows: as_text(rows, "\t", "utf-16"),
    "UTF-16 with no mark": lambda rows: as_text(rows, "\t", "utf-16-le"),
    "big-endian UTF-16": lambda rows: as_text(rows, ",", "utf-16-be"),
    "a mark and quotes": lambda rows: as_text(rows, ",", "utf-8-sig", quoting=csv.QUOTE_ALL),
    "old Mac line ends": lambda rows: as_text(rows, line_end="\r"),
    "doubled line ends": lambda rows: as_text(rows, line_end="\r\r\n"),
    "a word processor's line ends": lambda rows: as_text(rows, line_end="\u2028"),
    "Excel's hint": lambda rows: b"sep=;\r\n" + as_text(rows, ";"),
    "a title": lambda rows: as_text([["Statistics 101, autumn"], [], *rows]),
    "a title and semicolons": lambda rows: as_text([["Class list"], *rows], ";"),
    "empty rows": lambda rows: as_text(each for row in rows for each in ([" "] * len(row), row)),
    "stray spaces": lambda rows: as_text(
        [f" {cell}\u200b ".replace(" ", "\xa0 ") for cell in row] for row in rows
    ),
    "columns reversed": lambda rows: as_text(row[::-1] for row in rows),
    "a total": lambda rows: as_text([*rows, [], ["Total: 5"]]),
    "xlsx": lambda rows: as_workbook(Roster=rows),
    "xlsx away from the corner": lambda rows: as_workbook(
        Roster=[["Period 3"], [], *([None, *row] for row in rows)], Empty=[]
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_however_it_was_saved(layout):
    expected = list(zip(NAMES, LAYOUTS[layout], strict=True))
    assert found(sample(layout)) == expected
    for way, save in SAVINGS.items():
        assert found(save(rows_of(layout))) == expected, way


def test_only_what_an_export_needs_is_kept():
    canvas, split, moodle, google, own = (
        read(sample(f"{name}.csv")).students[0]
        for name in (
            "canvas",
            "canvas_split_names",
            "moodle_grades",
            "google_classroom",
            "hand_made",
        )
    )
    assert canvas.identifiers == {
        Identifier.CANVAS_ID: "9001",
        Identifier.CANVAS_NAME: "Ashgrove, Zoë",
        Identifier.SIS_USER_ID: "00123",
        Identifier.SIS_LOGIN_ID: "zashgrove",
    }
    assert split.identifiers == canvas.identifiers
    assert google.identifiers == {Identifier.EMAIL: "zoe@school.example"}
    assert moodle.identifiers == google.identifiers | {Identifier.ID_NUMBER: "00123"}
    assert (own.identifiers, own.sections, canvas.sections) == ({}, ["Period 1"], ["Period 1"])
    assert read(b"Name,Username\nAl Ng,ang").students[0].identifiers == {Identifier.USERNAME: "ang"}


def test_canvas_without_the_schools_ids_gives_its_own():
    without = [row[:2] + row[3:] for row in rows_of("canvas.csv")]
    assert found(as_text(without)) == [(name, str(at)) for at, name in enumerate(NAMES, 9001)]


def test_canvas_is_known_without_its_logins():
    for kept in ((0, 1, 2, 4), (0, 1, 4)):
        rows = [[row[column] for column in kept] for row in rows_of("canvas.csv")]
        assert names(as_text(rows)) == NAMES


def test_only_a_likely_id_is_taken():
    assert found("No.,Name\n4,Al\n2,Bo") == [("Al", None), ("Bo", None)]
    assert found("No.,Name\n4001,Al") == [("Al", "4001")]
    assert "it may be B (Locker ID)" in read(b"Name,Locker ID\nAl,4001").notes[0]


def test_a_real_student_is_not_taken_for_canvass_test_student():
    header = "Student,ID,SIS User ID,SIS Login ID,Section\n"
    assert names(header + '"Student, Test",1,77,ts,A\n"Student, Test",2,,x,A') == ["Test Student"]
    hashed_logins = f'"Ng, Al",1,,{"a" * 40},A\n"Ng, Bo",2,,{"b" * 40},A'
    assert names(header + hashed_logins) == ["Al Ng", "Bo Ng"]


@pytest.mark.parametrize(
    "text",
    [
        "STUDENT_ID,FULL NAME\n007,Al Ng",
        "Surname;Forename;Admission No.\nNg;Al;007",
        "Name,Surname,ID\nAl,Ng,007",
        "Name,Last name,ID\nAl Ng,Ng,007",
        "Name,Vorname,Matrikelnummer\nNg,Al,007",
        "Nom,Prénom,Numéro d\u2019identification\nNg,Al,007",
        "Nombre,Apellido(s),Número de ID\nAl,Ng,007",
        "First name:Last name:ID number\nAl:Ng:007",
        '"Name (Last, First)",ID,Student ID\n"Ng, Al",4,007',
        "Student,First name,Last name,ID\nx,Al,Ng,007",
        "Students\nName:,Ms Quill\nName,ID\nAl Ng,007\nName,ID",
        'Name,ID\nAl Ng,="007"',
        "Name,ID\nAl Ng,'007",
        'Name, ID, Notes\n"Ng, Al", 007, "two\nlines"',
        "| Name | ID |\n|---|---|\n| Al Ng | 007 |",
        "Student Last,Student First Middle,Perm #\nNg,Al,007",
        'name,sortable_name,sis_user_id\nAl Ng,"Ng, Al",007',
        "What is your full name?,Your student number\nAl Ng,007",
        "Al Ng\t007",
        "1,007,Al Ng",
        "Ng, Al;007",
    ],
)
def test_other_ways_to_write_one_student(text):
    assert found(text) == [("Al Ng", "007")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ng, Al\nVale, Sam", ["Al Ng", "Sam Vale"]),
        ("Name\nNg,Al\nSam Vale", ["Al Ng", "Sam Vale"]),
        ("Al Ng, Jr.\nVale, Sam, III\nCy Fox", ["Al Ng, Jr.", "Sam Vale, III", "Cy Fox"]),
        ("1. Al Ng\n2) Sam Vale\n- Cy", ["Al Ng", "Sam Vale", "Cy"]),
        ("Al Ng\n\nSam Vale\nCy Fox", ["Al Ng", "Sam Vale", "Cy Fox"]),
        ("Ms Quill's lot\n\nAl Ng\nCy Fox", ["Al Ng", "Cy Fox"]),
        ("Student 1\nStudent 2", ["Student 1", "Student 2"]),
        ("```text\n李雷\nनील कुमार\n```", ["李雷", "नील कुमार"]),
        ("Name\n<b>Al</b>\n=1+1\nNA\nNull\nMax", ["<b>Al</b>", "=1+1", "NA", "Null", "Max"]),
        ("Last name,First name,Email\nDate,Aki,\nCher,,c@x.example", ["Aki Date", "Cher"]),
        (
            "Apellidos,Nombre,Correo,Tarea\nFecha,,,1 mar\nPuntos,,,10\nNg,Al,a@x.example,9",
            ["Al Ng"],
        ),
    ],
)
def test_lists_of_names(text, expected):
    assert names(text) == expected


def test_what_was_assumed_or_left_out_is_said():
    notes = read('Dice\nName,ID\n"Peña, Inés",1\n,2\nTotal,2'.encode("cp1252")).notes
    assert [note.partition(". ")[0] for note in notes] == [
        "The file is not Unicode, and was read as Western European (Windows-1252)",
        "Left out row 1: a title, above the list.",
        "Names with a comma were read as “Last, First”.",
        "Left out row 4: no name.",
        "Left out row 5 (Total): not a student.",
    ]
    assert read(b"Period 3\nAl\nBo").notes == ["Left out row 1: a title, above the list."]
    assert "If row 1 is a title" in read(b"Biology\n\nAl\nBo").notes[0]
    assert names("Ng, Al", keep_commas=True) == ["Ng, Al"]


@pytest.mark.parametrize(
    ("text", "reason", "columns", "student"),
    [
        (
            "Ng,Al\nVale,Sam",
            "all look like names",
            {"name": "B", "last-name": "a"},
            ("Al Ng", None),
        ),
        ("Name,Name\nAl,Bo", "A (Name) and B (Name)", {"name": "2"}, ("Bo", None)),
        ("Name,Student ID,ID number\nAl,1,2", "be the ID", {"id": "id number"}, ("Al", "2")),
        ("Name,Class,Group\nAl,7b,Red", "be the section", {"section": "Class"}, ("Al", None)),
        ("Uczeń,Kod\nAl,101\nBo,102", "No heading says", {"name": "A", "id": "B"}, ("Al", "101")),
        ("Al Ng,85\nBo Ng,90", "an ID, a section or a mark", {"id": "none"}, ("Al Ng", None)),
        ("Name,ID\nAl,7\nBo,8\n\nCy,7", "7 (rows 2 and 5)", {"id": "none"}, ("Al", None)),
        ("Name,ID\nAl,1.23457E+11", "rounded the ID in row 2", {"id": "none"}, ("Al", None)),
    ],
)
def test_an_ambiguous_file_gets_the_reason_and_can_be_settled(text, reason, columns, student):
    assert reason in question(text)
    chosen = {ColumnRole(role): column for role, column in columns.items()}
    assert found(text, columns=chosen)[0] == student


def test_an_id_that_was_saved_as_a_quantity_loses_its_point():
    assert found("Name,ID\nAl,1001.0\nBo,N/A\nCy,N/A") == [
        ("Al", "1001"),
        ("Bo", None),
        ("Cy", None),
    ]


def test_the_header_can_be_chosen():
    assert names("Biology\nAl Ng\nBo Ng", header_row=1) == ["Al Ng", "Bo Ng"]
    assert names("Nome\nAl Ng", header_row=0) == ["Nome", "Al Ng"]


def test_a_shared_address_identifies_nobody():
    siblings = read(b"Name,Email\nAl Ng,home@x.example\nBo Ng,Home@x.example")
    assert [each.identifiers for each in siblings.students] == [{}, {}]
    assert "(rows 2 and 3)" in siblings.notes[0]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Product,Price\nApples,1.20\nPears,0.90", "may not be a roster"),
        ("date,rain\n2026-01-01,3\n2026-01-02,0", "may not be a roster"),
        ("1,2,3\n4,5,6", "does not look like a roster"),
        ("def roll():\n    return 4\n\nprint(roll())", "does not look like a roster"),
        ('{\n  "students": 3\n}', "does not look like a roster"),
        ("The dice were thrown all through the long afternoon.", "does not look like a roster"),
        ("Hello\nthese are just some notes\nabout the next lesson", "does not look like a roster"),
        ("Al Ng, Bo Vale, Cy Fox, Di Ash", "a line of their own"),
        ("Name,ID\n,7\n,8", "Column A (Name) is empty"),
        ("Student,Mark\n1001,7", "Column A (Student) has numbers or codes"),
        ("Name,ID\nNg, Al,7", "more cells in row 2"),
        ("Name\n" + "x" * 201, "Row 2: The name is too long"),
        ("Name\nAl\x1b[31m", "control character"),
    ],
)
def test_a_file_that_is_no_roster_yields_nobody(text, reason):
    assert reason in question(text)


def zipped(**parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in parts.items():
            archive.writestr(name, contents)
    return saved.getvalue()


OLD_OFFICE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(500)
REFUSED = {
    "it is empty": lambda: b" \n,,\n",
    "nothing comes after row 1": lambda: b"Name,ID\n",
    "old .xls": lambda: OLD_OFFICE,
    "has a password": lambda: OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"),
    "a PDF": lambda: b"%PDF-1.7",
    "a web page": lambda: b"<html><table><tr><td>Al</td></tr></table>",
    "neither .xlsx nor text": lambda: bytes(range(256)),
    "not an .xlsx workbook": lambda: zipped(mimetype="an OpenDocument spreadsheet"),
    "damaged": lambda: as_workbook(A=[["Al"]])[:-100],
    "Line 2 has a quotation mark": lambda: b'Name,ID\n"Ng, Al,1\n"Ng, Bo",2\n',
    "the most is 5 MB": lambda: b"a" * (MAX_BYTES + 1),
    "too many rows": lambda: b"Al\n" * 10_001,
    "over 100,000 lines": lambda: b"Al" + b"\n" * 100_000 + b"Bo",
    "over 2,000,000 cells": lambda: (b"Name,ID" + b"," * 998 + b"\n") * 2_002,
    "too many cells or styles": lambda: with_sheet_xml(
        as_workbook(A=[["Al"]]), lambda xml: xml.replace(b"</row>", b"<c/>" * 500_000 + b"</row>")
    ),
    "5,001 students": lambda: b"Al\n" * 5_001,
    "too many columns": lambda: b"Name" + b",x" * 1_000,
    "Row 1 has too many columns": lambda: as_workbook(A=[["x"] * 1_001]),
    "too large unpacked": lambda: with_sheet_xml(
        as_workbook(A=[["Al"]]), lambda xml: xml + b" " * MAX_UNPACKED_BYTES
    ),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_refusals_name_their_cause(reason):
    with pytest.raises(Refused, match=reason):
        read(REFUSED[reason]())


PIECES = [*',;\t"\n\n\r :@1é\0', "Name", "ID", "Last name", "Email", "Al Ng", "SIS Login ID", "007"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.none() | st.integers(0, 3))
def test_any_text_gives_students_a_question_or_a_refusal(text, header_row):
    with suppress(Refused):
        reading = read(text.encode(), Choices(header_row=header_row))
        assert bool(reading.students) != bool(reading.questions)


def test_a_million_empty_rows_at_the_end_are_no_matter():
    assert names("Name,ID\nAl,7\n" + ",\r\n" * 1_000_000) == ["Al"]


def test_a_heading_within_a_list_is_no_student():
    reading = read(b"Period 1\nAnn Lee\nBo Chan\n\nPeriod 2\nCy Diaz")
    assert [each.name for each in reading.students] == ["Ann Lee", "Bo Chan", "Cy Diaz"]
    assert "Left out row 5 (Period 2): not a student." in reading.notes


def test_a_note_names_eight_rows_and_counts_the_rest():
    reading = read(b"Name,ID\nAl,100\n" + b",200\n" * 10)
    assert reading.notes == ["Left out rows 3, 4, 5, 6, 7, 8, 9, 10 and 2 more: no name."]
