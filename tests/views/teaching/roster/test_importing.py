import io
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests.rosters.files import as_workbook, sample
from tests.rosters.steps import cards, import_roster, listed, preview, sit, table
from tests.visitor import Visitor
from webapp.rosters.reading.rows import MAX_BYTES
from webapp.storage.database import Unavailable


def chosen(teacher):
    return {each.parent["name"]: each.text for each in teacher.page.select("option[selected]")}


def test_the_preview_shows_who_was_found_and_stores_nothing(teacher, make_app):
    assert "Found 5 students" in preview(teacher, sample("canvas.csv")).text
    assert table(teacher)[:2] == [
        ["Zoë Ashgrove", "00123", "Period 1"],
        ["Bram O'Quill", "12E4", "Period 1"],
    ]
    assert [chosen(teacher)[name] for name in ("name", "id", "section")] == [
        "A (Student)",
        "C (SIS User ID)",
        "E (Section)",
    ]
    assert "for the export: SIS Login ID and Canvas ID" in teacher.text
    confirm = teacher.form("Import")
    assert listed(teacher) == []
    assert "Added 5 students." in teacher.move_to(make_app()).send(confirm).text  # another worker
    assert listed(teacher, section="Period 2") == [
        ["Inés María de la Peña", "", "Period 2", "not yet"],
        ["Sam Vale", "00457", "Period 2", "not yet"],
    ]
    assert list(cards(teacher, section="Period 2")) == ["Inés María de la Peña", "Sam Vale"]
    assert len(listed(teacher, search="zoe")) == 1
    assert "5 students on the roster" in teacher.at("/students").text


def test_the_teacher_settles_an_ambiguous_list(teacher):
    assert "all look like names" in preview(teacher, "Ng\tAl\t7b\nVale\tSam\t7c").alert
    assert "Import" not in teacher.buttons
    settled = {"name": "B", "last-name": "A", "id": "none", "section": "C"}
    teacher.press("Update the preview", **settled).press("Import")
    assert table(teacher) == [["Al Ng", "7b", "not yet"], ["Sam Vale", "7c", "not yet"]]


def test_another_sheet_or_header_has_its_columns_worked_out_afresh(teacher):
    two = [["Old"], ["Name", "ID"], ["Bo", "2"], ["Cy", "3"]]
    book = as_workbook(One=[["ID", "Class", "Name"], ["1", "A", "Al"]], Two=two)
    assert "Which sheet" in preview(teacher, book).alert
    assert table(teacher.press("Update the preview", sheet="One")) == [["Al", "1", "A"]]
    assert table(teacher.press("Update the preview", sheet="Two")) == [["Bo", "2"], ["Cy", "3"]]
    teacher.press("Update the preview", header_row="3")
    assert table(teacher.press("Update the preview", name="A")) == [["Cy"]]


def test_a_workbook_is_imported(teacher):
    import_roster(teacher, as_workbook(Only=[[], ["Name", "ID"], ["Al", 7]]))
    assert table(teacher) == [["Al", "7", "not yet"]]


def test_only_what_was_shown_is_imported(teacher):
    preview(teacher, sample("hand_made.csv")).press("Import", id="A")
    assert "Nothing is imported yet" in teacher.text
    assert table(teacher)[0] == ["Zoë Ashgrove", "1", "Period 1"]
    assert table(teacher.press("Import"))[-1][:2] == ["Zoë Ashgrove", "1"]


def test_confirming_twice_or_at_once_imports_once(teacher):
    confirm = preview(teacher, "Sam Vale\nSam Vale").form("Import")
    screens = [Visitor(teacher.app) for _ in range(4)]
    for screen in screens:
        screen.cookie = teacher.cookie
    with ThreadPoolExecutor(4) as pool:
        texts = list(pool.map(lambda screen: screen.send(confirm).text, screens))
    assert sum("Added 2 students" in text for text in texts) == 1
    assert "already has these students" in teacher.send(confirm).text
    assert len(listed(teacher)) == 2


def test_a_stale_screen_is_shown_what_would_now_change(teacher):
    stale = preview(teacher, "Name,ID\nAl Ng,1\nBo Ng,2").form("Import")
    import_roster(teacher, "Name,ID\nAlan Ng,1")
    assert "1 new, 1 to update" in teacher.send(stale).text
    assert "Nothing is imported yet" in teacher.text


def test_importing_again_updates_and_loses_no_games(teacher, dice):
    import_roster(teacher, "Name,ID,Section\nAl Ng,1,A\nBo Ng,2,A\nCy Ng,3,A")
    dice("34")
    student, before = sit(teacher, "Al Ng").play_craps(), cards(teacher)
    preview(teacher, "Name,ID,Section\nAlan Ng,1,B\nBo Ng,2,A\nDi Ng,4,A")
    assert "1 new, 1 to update and 1 unchanged" in teacher.text
    assert "Name: Al Ng → Alan Ng" in teacher.text
    assert "1 student not in this list will stay" in teacher.text
    assert "Added 1 student. Updated 1 student." in teacher.press("Import").text
    assert [row[0] for row in table(teacher)] == ["Alan Ng", "Bo Ng", "Cy Ng", "Di Ng"]
    assert cards(teacher)["Alan Ng"] == before["Al Ng"]
    assert "Hello, Alan Ng" in student.open("/").text
    assert student.open("/craps").balance == 1100


def test_a_name_in_another_section_can_be_a_different_student(teacher):
    import_roster(teacher, "Name,Section\nSam,A")
    assert chosen(preview(teacher, "Name,Section\nSam,B"))["moved"] == "They have changed section"
    teacher.press("Update the preview", moved="no").press("Import")
    assert [row[1] for row in table(teacher)] == ["A", "B"]


def test_an_import_that_fails_half_way_stores_nothing(teacher, monkeypatch):
    def fail(*_):
        raise Unavailable("the disk is full")

    preview(teacher, "Al\nBo")
    monkeypatch.setattr("webapp.rosters.editing.update", fail)
    assert teacher.press("Import").status == 503
    assert listed(teacher) == []


def test_a_roster_cannot_outgrow_its_class(teacher, monkeypatch):
    monkeypatch.setattr("webapp.rosters.importing.MAX_SEATS", 2)
    stale = preview(teacher, "Cy\nDi").form("Import")
    import_roster(teacher, "Al")
    assert teacher.send(stale).alert == "That would make 3 students, and the most is 2."
    assert len(listed(teacher)) == 1


@pytest.mark.parametrize(
    ("roster", "reason"),
    [
        (" ", "Choose a file, or paste"),
        (b"", "it is empty"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        ("Name,ID\nAl,7\nBo,7", "An ID is repeated: 7 (rows 2 and 3)"),
        ("Name,Price\n<b>Al</b>,1,2", "more cells in row 2"),
    ],
)
def test_refusals(teacher, roster, reason):
    assert reason in preview(teacher, roster).alert
    assert (teacher.status, "Import" in teacher.buttons) == (422, False)


def test_the_teacher_chooses_another_encoding(teacher):
    preview(teacher, "Name;ID\nŁucja Wąsik;7001".encode("cp1250"))
    assert "if these look wrong: £ucja W¹sik." in teacher.text
    teacher.press("Update the preview", encoding="cp1250").press("Import")
    assert table(teacher) == [["Łucja Wąsik", "7001", "not yet"]]


def test_the_teacher_puts_one_row_back_and_leaves_another_out(teacher):
    preview(teacher, "Name,ID,Role\nAl,1,Student\nBo,1,Student\nGreta,9,Tutor")
    assert "An ID is repeated" in teacher.alert
    assert "Left out row 4 (Greta): listed as “Tutor”." in teacher.text
    teacher.press("Update the preview", leave_out="3", put_back="4").press("Import")
    assert [row[0] for row in table(teacher)] == ["Al", "Greta"]


def test_an_upload_needs_no_temporary_folder(teacher, monkeypatch, tmp_path):
    roster = b"Name,Notes\n" + b"Al,%s\n" % (b"x" * 99_000) * 10
    _, action, sent = teacher.at("/roster/import").form("Preview")
    boundary, body = encode_multipart(
        {**sent.to_dict(), "file": FileStorage(io.BytesIO(roster), "a.csv")}
    )
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    reply = teacher.client.post(
        action, data=body, content_type=f"multipart/form-data; boundary={boundary}"
    )
    assert "10 students" in reply.text


def test_a_preview_from_release_2_can_still_be_confirmed(teacher):
    preview(teacher, "Al").press("Import", carried="QWw=", shown="as it was worked out then")
    assert "Added 1 student" in teacher.press("Import").text


def test_a_refused_list_stays_in_its_box(teacher):
    teacher.at("/roster/import").press("Preview", pasted="Al", file=(io.BytesIO(b"Bo"), "a.csv"))
    assert "one at a time" in teacher.alert
    assert teacher.page.textarea.text.strip() == "Al"


@pytest.mark.parametrize(
    "field",
    ["carried", "header_row", "name", "sheet", "moved", "shown", "encoding", "leave_out", "same"],
)
def test_a_spoilt_preview_gives_no_500(teacher, field):
    for value in ("", "é\0", "-1", "9" * 30, "A"):
        assert preview(teacher, "Name,ID\nAl,7").press("Import", **{field: value}).status < 500
        teacher.at("/roster/clear")
        if teacher.buttons:
            teacher.press("Take them off")


def test_only_this_page_takes_a_large_body(teacher):
    largest = b"Name,Notes\n" + b"".join(b"S %d,%s\n" % (n, b"x" * 99_990) for n in range(52))
    largest += b"\n" * (MAX_BYTES - len(largest))
    assert len(table(import_roster(teacher, largest))) == 52
    for too_large in (largest + b"\n", largest * 2):
        assert preview(teacher, too_large).alert == "The file is too large: the most is 5 MB."
    assert teacher.at("/roster").press("roster-only", padding="x" * 70_000).status == 413
