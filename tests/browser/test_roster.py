import re

import pytest

from tests.rosters.files import SAMPLES
from tests.tab import DESKTOP, NARROW


def paste(teacher, code, text):
    teacher.open(f"/teach/{code}/roster/import").page.fill("#pasted", text)
    return teacher.press("Preview")


@pytest.mark.parametrize("viewport", [NARROW, DESKTOP], ids=["phone", "desktop"])
def test_from_a_file_to_a_seat(site, new_tab, viewport):
    teacher, student = (new_tab(site, viewport=viewport) for _ in range(2))
    code = teacher.create_class()
    student.open(f"/join/{code}").press("Join", name="Sam Vale")
    teacher.follow("Students").follow("Import a roster").is_accessible()
    teacher.page.set_input_files("#file", SAMPLES / "canvas.csv")
    teacher.press("Preview").is_accessible().press("Import").shows("Added 5 students")
    paste(teacher, code, "Ng\tAl\nVale\tBo").shows("all look like names").is_accessible()
    changes = f"Name,Section\nZoë Ashgrove,Period 3\n{'W' * 200},Period 1"
    paste(teacher, code, changes).is_accessible().press("Import").is_accessible()
    teacher.follow("Match seats").is_accessible().follow("Sam Vale").is_accessible()
    for path in ("/roster/clear", "/roster/6", "/roster/cards"):
        teacher.open(f"/teach/{code}{path}").is_accessible()

    card = teacher.values("data-card")[0]
    student.open("/card").is_accessible().press("Join", code=card).is_accessible()
    student.press("Take my seat").shows("Hello, Bram O'Quill")


def test_without_scripts_and_then_back_on_a_shared_device(site, new_tab):
    teacher, student = (new_tab(site, java_script_enabled=False) for _ in range(2))
    code = teacher.create_class()
    paste(teacher, code, "Al Ng").press("Import").follow("Seat cards")
    student.open(f"/card/{teacher.values('data-card')[0]}").press("Take my seat").shows("Al Ng")
    student.open("/seat").press("New player")
    for _ in range(3):
        student.page.go_back()
        assert "Al Ng" not in student.page.content()


def test_back_after_an_import_asks_to_send_nothing_again(site, new_tab, teacher):
    tab = new_tab(site).signed_in_as(teacher)
    paste(tab, teacher.code, "Al Ng").press("Update the preview").press("Import")
    for _ in range(3):
        tab.page.go_back()
        tab.shows("Import a roster")


def test_the_pages_for_a_later_list(site, new_tab, teacher):
    tab = new_tab(site, viewport=NARROW).signed_in_as(teacher)
    first = "Name,Email,Section\nAl Ng,al@x.example,A\nBo Ng,bo@x.example,A and B"
    paste(tab, teacher.code, first).press("Import")
    paste(tab, teacher.code, "Name,Email,Role\nAl J. Ng,alan@x.example,\nGreta Fenn,,Teacher")
    tab.page.get_by_text("Put a row back").click()
    tab.page.get_by_label("Bo Ng (bo@x.example, A and B) has left").check()
    tab.is_accessible().press("Import").shows("1 student who left").is_accessible()
    tab.open(f"/teach/{teacher.code}/roster/2").is_accessible()
    tab.open(f"/teach/{teacher.code}/roster/1/merge?other=3").is_accessible()
    tab.press("Merge").shows("The two lines are now one")


def test_ten_cards_fill_a_sheet(site, new_tab, teacher):
    tab = new_tab(site).signed_in_as(teacher)
    names = "\n".join(f"Student {number} {'Longname ' * number}" for number in range(20))
    paste(tab, teacher.code, f"Name\n{names}").press("Import").follow("Seat cards")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", tab.page.pdf(format=paper))) == 2, paper
