import pytest

from tests.tab import DESKTOP, NARROW
from tests.views.teaching.gradebook.conftest import add_line, teach_two_questions


@pytest.fixture
def gradebook(teacher):
    ann, bo = teacher.student("Ann"), teacher.student("W" * 40)
    for _ in range(3):
        teach_two_questions(teacher, both=[ann], first=[bo])
    add_line(teacher, "Ann Örn", "00123", "Period 1", seat=1, sis_user_id="00123")
    add_line(teacher, "Di", section="Period 2, " + "long " * 15)
    return f"/teach/{teacher.code}/gradebook"


@pytest.mark.parametrize("viewport", [NARROW, DESKTOP], ids=["phone", "desktop"])
def test_every_page(site, new_tab, teacher, gradebook, viewport):
    tab = new_tab(site, viewport=viewport).signed_in_as(teacher)
    tab.open(gradebook.removesuffix("/gradebook")).is_accessible()
    tab.follow("Gradebook").is_accessible().follow("3. Can a system win?").follow("Points")
    tab.press("Save points", taking_part="x").shows("one number").is_accessible()
    tab.press("Save points", taking_part="7,5").follow("Ann Örn").is_accessible()
    tab.follow("Change the score").press("Save score", score="6").follow("6*").is_accessible()
    tab.open(f"{gradebook}/export").shows("Canvas goes by the name").is_accessible()


def test_on_a_phone_without_scripts_the_names_stay_in_view(site, new_tab, teacher, gradebook):
    tab = new_tab(site, java_script_enabled=False).signed_in_as(teacher).open(gradebook)
    tab.page.select_option("[name=section]", "Period 1")
    tab.press("Find").shows("1 student")
    total, name = tab.page.locator("tbody td").last, tab.page.locator("tbody th")
    assert total.bounding_box()["x"] > 360
    total.scroll_into_view_if_needed()
    assert 0 < name.bounding_box()["x"] < total.bounding_box()["x"] < 360

    with tab.follow("Export").page.expect_download() as saved:
        tab.page.get_by_role("link", name="All data (Excel)").click()
    assert saved.value.suggested_filename == "Period-1-Period-1-data.xlsx"
