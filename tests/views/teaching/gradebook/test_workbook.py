import io
import tempfile
import zipfile
from datetime import datetime

import openpyxl
import pytest

from tests.views.lessons.conftest import go_to_step
from tests.views.teaching.gradebook.conftest import add_line, answer, download
from webapp.views.shared import workbooks
from webapp.views.teaching.gradebook import exporting


def sheets_of(data):
    book = openpyxl.load_workbook(io.BytesIO(data))
    return {sheet.title: list(sheet.values) for sheet in book}


def column(sheet, name):
    return [row[sheet[0].index(name)] for row in sheet[1:]]


def written(rows):
    file = io.BytesIO()
    workbooks.write([workbooks.SheetData("Turns", ["x"], ({"x": each} for each in rows))], file)
    return file.getvalue()


def test_numbers_are_numbers_and_names_and_ids_are_text(teacher, dice):
    formula, number = teacher.student("=1+1"), teacher.student("007")
    dice("22 34")
    formula.play_craps()
    teacher.at().press("Start lesson", lesson="craps")
    go_to_step(teacher, "prediction")
    answer(formula, "49,3")
    go_to_step(teacher, "why")
    answer(number, "=SUM(A1)"), answer(formula, "12")
    teacher.at().press("End lesson")
    add_line(teacher, "#N/A", "00123", "A", seat=1)
    add_line(teacher, "Di", "12E4", "B")

    data = download(teacher, "/data.xlsx")
    sheets = sheets_of(data)
    assert list(sheets) == ["Gradebook", "Students", "Answers", "Games", "Turns"]
    assert [row[:2] + row[6:] for row in sheets["Gradebook"][1:]] == [
        ("#N/A", "00123", 10, 10, 10, "done"),
        ("Di", "12E4", None, 0, None, "not set"),
        ("007", None, 5, 10, 5, "partly done"),
    ]
    assert column(sheets["Students"], "player") == ["=1+1", "007"]
    assert column(sheets["Answers"], "answer") == [49.3, "12", "=SUM(A1)"]
    assert column(sheets["Games"], "balance_after") == [900]
    assert column(sheets["Turns"], "total") == [None, 4, 7]
    assert isinstance(column(sheets["Turns"], "time_utc")[0], datetime)
    with zipfile.ZipFile(io.BytesIO(data)) as parts:
        xml = b"".join(parts.read(name) for name in parts.namelist() if "worksheets" in name)
    assert b"<f>" not in xml
    assert b't="e"' not in xml

    short = sheets_of(download(teacher, "/gradebook.xlsx"))
    assert short == {title: sheets[title] for title in ("Gradebook", "Students", "Answers")}

    narrowed = sheets_of(download(teacher, "/data.xlsx", section="B"))
    assert [len(sheet) - 1 for sheet in narrowed.values()] == [1, 0, 0, 0, 0]


def test_characters_that_xml_forbids_are_replaced_and_escapes_are_escaped():
    rows = sheets_of(written(["a\x00\x0b\uffff\ud800", "李雷 <&> 🎲", "_x0041_", "=\n1"]))["Turns"]
    assert column(rows, "x") == ["a" + "\ufffd" * 4, "李雷 <&> 🎲", "_x005F_x0041_", "=\n1"]


@pytest.mark.parametrize(
    ("length", "expected"),
    [
        (0, {"Turns": []}),
        (3, {"Turns": [0, 1, 2]}),
        (7, {"Turns": [0, 1, 2], "Turns 2": [3, 4, 5], "Turns 3": [6]}),
    ],
)
def test_a_long_table_goes_on_in_further_sheets(monkeypatch, length, expected):
    monkeypatch.setattr(workbooks, "MAX_ROWS", 4)
    sheets = sheets_of(written(range(length)))
    assert {title: column(rows, "x") for title, rows in sheets.items()} == expected


def test_a_failure_leaves_no_rows_on_the_disk(monkeypatch, tmp_path):
    def failing():
        yield from range(2 * workbooks.ROWS_MEASURED)
        assert list(tmp_path.iterdir())
        raise LookupError

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(LookupError):
        written(failing())
    assert list(tmp_path.iterdir()) == []


def test_only_behind_a_proxy_is_a_slow_workbook_refused(taught, make_app, monkeypatch):
    monkeypatch.setattr(exporting, "PROXY_SECONDS", -1)
    assert len(sheets_of(download(taught, "/data.xlsx"))["Gradebook"]) == 4
    taught.move_to(make_app(DICEHALL_PROXIES="1"))
    assert "Choose a section" in taught.at("/data.xlsx").alert
    assert not exporting._one_workbook.locked()


def test_a_worker_makes_one_workbook_at_a_time(taught, monkeypatch):
    monkeypatch.setattr(exporting, "QUEUE_SECONDS", 0)
    with exporting._one_workbook:
        assert "another workbook" in taught.at("/data.xlsx").alert
