"""A workbook is read as its owner sees it."""

import io
import re
import zipfile
from datetime import date

import pytest
import xlsxwriter

from tests.rosters.files import NAMES, as_workbook, rows_of, with_sheet_xml
from tests.rosters.readings import found, names, notes, question, sections
from webapp.rosters.reading import read
from webapp.rosters.reading.rows import MAX_UNPACKED_BYTES, Refused


def test_a_workbook_cannot_expand_entities_or_understate_its_size():
    workbook = as_workbook(A=[["Al"]])
    entities = with_sheet_xml(workbook, lambda xml: b'<!DOCTYPE a [<!ENTITY e "x">]>' + xml)
    padded = bytearray(with_sheet_xml(workbook, lambda xml: xml + b" " * MAX_UNPACKED_BYTES))
    size_at = padded.rindex(b"xl/worksheets/sheet1.xml") - 22  # in the zip's directory
    padded[size_at : size_at + 4] = (100).to_bytes(4, "little")
    for data in (entities, bytes(padded)):
        with pytest.raises(Refused, match="damaged"):
            read(data)


def test_a_workbooks_numbers_are_read_as_they_are_shown():
    formats = ["General", "0.00", "00000", "000\\-000", '"S"0000', "@", "#,##0", "00"]

    def set_formats(book):
        for row, number_format in enumerate(formats, start=2):
            book["A"].cell(row, 2).number_format = number_format

    ids = [123456789012, 7.0, 123, 4567, 89, "12E4", 1234, 555]
    data = as_workbook(set_formats, A=[["Name", "ID"], *(["Al", each] for each in ids)])
    shown = ["123456789012", "7", "00123", "004-567", "S0089", "12E4", "1234", "555"]
    assert [each for _, each in found(data)] == shown
    assert "rounded" in question(as_workbook(A=[["Name", "ID"], ["Al", 1.2345678901234567e17]]))


@pytest.mark.parametrize("declared", [b"A1", b"A1:B2", b"A1:XFD1048576"])
def test_a_sheets_declared_size_is_not_believed(declared):
    workbook = as_workbook(A=rows_of("hand_made.csv"))
    data = with_sheet_xml(workbook, lambda xml: re.sub(b'(?<=dimension ref=")[^"]*', declared, xml))
    assert names(data) == NAMES


def test_several_sheets():
    one, two, notes = [["Name"], ["Al"]], [["Name"], ["Bo"]], [["Bring dice"]]
    assert names(as_workbook(Notes=notes, Two=two)) == ["Bo"]
    assert "Only the sheet Two was read" in read(as_workbook(Notes=notes, Two=two)).notes[0]
    both = as_workbook(One=one, Two=two)
    assert question(both) == "Which sheet has the roster? There are One and Two."
    assert names(both, sheet="two") == names(both, sheet="2") == ["Bo"]
    hidden = as_workbook(
        lambda book: setattr(book["Two"], "sheet_state", "hidden"), One=one, Two=two
    )
    assert names(hidden) == ["Al"]


def test_escapes_and_formatted_runs_are_read_as_text():
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Name", "ID"])
        sheet.write_row(1, 0, ["Al\r\nNg", "007\r"])
        sheet.write_rich_string(2, 0, "B", book.add_format({"bold": True}), "o Ng")
        sheet.write(2, 1, "_x0041_")
        sheet.write_formula(3, 0, "=A9", value="Cy Ng")
    assert found(saved.getvalue()) == [("Al Ng", "007"), ("Bo Ng", "_x0041_"), ("Cy Ng", None)]


def test_a_merged_cell_reaches_every_row_that_it_covers():
    rows = [["Section", "Name"], ["A", "Al"], [None, "Bo"], [None, "Cy"], [None, "Di"]]
    data = as_workbook(lambda book: book["A"].merge_cells("A2:A4"), A=rows)
    assert sections(data) == [["A"], ["A"], ["A"], []]


def test_hidden_rows_are_left_out_and_named():
    def hide(book):
        book["A"].row_dimensions[3].hidden = True

    data = as_workbook(hide, A=[["Name"], ["Al"], ["Bo"]])
    assert (names(data), notes(data)) == (["Al"], "Left out row 3 (Bo): hidden in the workbook.")
    assert names(data, put_back={3}) == ["Al", "Bo"]


def test_strict_open_xml():
    usual, strict = as_workbook(A=rows_of("hand_made.csv")), io.BytesIO()
    namespaces = rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006"
    with zipfile.ZipFile(io.BytesIO(usual)) as old, zipfile.ZipFile(strict, "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(namespaces, rb"purl.oclc.org/ooxml/\1", old.read(name)))
    assert names(strict.getvalue()) == NAMES


def test_cells_need_no_addresses_and_elements_may_have_a_prefix():
    def rewritten(xml):
        xml = re.sub(rb' r="\w+"', b"", xml).replace(b"xmlns=", b"xmlns:x=")
        return re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml)

    data = with_sheet_xml(as_workbook(A=[["Name", "ID"], ["Al", 7]]), rewritten)
    assert found(data) == [("Al", "7")]


def test_a_date_is_no_id():
    assert found(as_workbook(A=[["Al Ng", date(2010, 3, 4)]])) == [("Al Ng", None)]


def test_formatted_empty_rows_do_not_count_towards_a_limit(monkeypatch):
    monkeypatch.setattr("webapp.rosters.reading.workbook.MAX_ELEMENTS", 1_000)
    empty = b"".join(b'<row r="%d"><c r="A%d" s="0"/></row>' % (n, n) for n in range(3, 2_000))
    data = with_sheet_xml(
        as_workbook(A=[["Name"], ["Al"]]),
        lambda xml: xml.replace(b"</sheetData>", empty + b"</sheetData>"),
    )
    assert names(data) == ["Al"]
