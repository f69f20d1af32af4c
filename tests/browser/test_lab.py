import pytest
from playwright.sync_api import expect

NARROW = {"width": 320, "height": 640}
OPEN_ALL = "document.querySelectorAll('details.card').forEach((each) => each.open = true)"


def test_the_answer_comes_first_and_the_settings_next_without_script(site, new_tab):
    tab = new_tab(site, java_script_enabled=False).open("/lab").follow("Does doubling")
    expect(tab.page.get_by_text("No: doubling loses")).to_be_in_viewport(ratio=1)
    expect(tab.page.locator("figure:visible")).to_have_count(1)
    change = tab.page.get_by_text("Change the settings")
    expect(change).to_be_in_viewport()
    change.click()
    expect(tab.page.get_by_label("Seed")).to_be_hidden()
    tab.press("Run", players="20").shows("20 players with $1000 each").shows("table limit of $500")


@pytest.mark.parametrize(
    ("query", "theme"),
    [
        ("question=5", "light"),
        ("system=martingale&system=bold&bank=999999999&wager=999999999&goal=1000000000", "dark"),
    ],
)
def test_a_result_fits_the_narrowest_phone(site, new_tab, query, theme):
    tab = new_tab(site, viewport=NARROW, color_scheme=theme).open(f"/lab?{query}")
    tab.page.evaluate(OPEN_ALL)
    tab.is_accessible()
