import pytest
from playwright.sync_api import expect

from tests.tab import DESKTOP

NARROW = {"width": 320, "height": 640}
FINAL_STAY = "/odds/vingt-et-un?stay_is_final=y&you=18&house=15"


def make_two_mistakes(tab, dice):
    dice("66 44 44 45 6")
    return tab.open("/vingt-et-un").press("New game").press("Roll").press("Roll").press("Roll")


@pytest.mark.parametrize(("viewport", "theme"), [(NARROW, "light"), (DESKTOP, "dark")])
def test_the_study_pages_are_accessible(seated_tab, dice, viewport, theme):
    tab = seated_tab(viewport=viewport, color_scheme=theme)
    for path in ("/odds", "/odds/craps", FINAL_STAY, "/odds/table"):
        tab.open(path).is_accessible()
    make_two_mistakes(tab, dice).open("/history/vingt-et-un").is_accessible()
    tab.follow("Practise these").press("Stay").is_accessible().press("Next").is_accessible()


def test_a_square_shows_its_reason_by_keyboard_without_script(site, new_tab):
    tab = new_tab(site, java_script_enabled=False).open("/odds/vingt-et-un")
    square = tab.page.get_by_role("link", name="Roll on 18 against 19")
    tab.do(lambda: square.press("Enter")).shows("Staying loses for certain, and 3 faces in 6")
    expect(tab.page.locator(".coach-reason")).to_be_in_viewport(ratio=1)
    expect(square).to_be_in_viewport()


def test_practice_by_keys_fits_a_phone_and_no_button_takes_anothers_place(seated_tab, dice):
    tab = seated_tab()
    make_two_mistakes(tab, dice).open("/practice")
    roll = tab.button("Roll").bounding_box()
    expect(tab.button("Roll")).to_be_focused()
    expect(tab.button("Stay")).to_be_enabled()
    tab.do(lambda: tab.page.keyboard.press("s")).shows("Right!")
    expect(tab.button("Next")).to_be_focused()
    expect(tab.button("Next")).to_be_in_viewport(ratio=1)
    assert tab.button("Next").bounding_box()["y"] >= roll["y"] + roll["height"]
    tab.press("Next").shows("You have 12 and the house has 8")
    expect(tab.button("Roll")).to_be_focused()
    assert tab.button("Roll").bounding_box() == roll
