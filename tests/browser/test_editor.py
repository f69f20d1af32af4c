"""The lesson editor in Chromium: by keyboard, with axe-core, and on the projector."""

import pytest
from playwright.sync_api import expect

from tests.lessons.room import with_steps
from tests.tab import DESKTOP, NARROW
from tests.views.teaching.test_library import add

FOCUSED = "document.activeElement.getAttribute('aria-label') || document.activeElement.innerText"


def tab_to(tab, text):
    for _ in range(120):
        tab.page.keyboard.press("Tab")
        if text in (tab.evaluate("document.activeElement.id"), tab.evaluate(FOCUSED).strip()):
            return tab
    raise AssertionError(f"the keyboard never reaches {text}")


def enter(tab, text):
    return tab_to(tab, text).do(lambda: tab.page.keyboard.press("Enter"))


def test_copy_reword_add_and_rehearse_by_keyboard_alone(site, new_tab, teacher):
    tab = new_tab(site, viewport=DESKTOP).signed_in_as(teacher).open("/teach/lessons")
    keyboard = tab.page.keyboard
    enter(tab, "Copy").shows("Is it fair? (copy)")
    tab.page.locator("#step-prediction > a").focus()
    tab.do(lambda: keyboard.press("Enter"))
    tab_to(tab, "box-ask"), keyboard.press("Control+A"), keyboard.type("Will you win?")
    enter(tab, "Save").shows("The step is saved.")
    for screen in ("The projector", "A student's phone"):
        frame = tab.page.get_by_title(screen).content_frame
        expect(frame.locator("h1")).to_have_text("Will you win?")

    enter(tab, "A question")
    keyboard.type("Best total?")
    tab_to(tab, "Choice 1"), keyboard.type("Seven")
    tab_to(tab, "Choice 2"), keyboard.type("Two")
    enter(tab, "Add step").shows("47 minutes")
    enter(tab, "All the steps")
    enter(tab, "Move up: Best total?")
    expect(tab.page.locator("#outline li").nth(1)).to_contain_text("Best total?")
    assert tab.evaluate(FOCUSED) == "Move up: Best total?"
    tab.press("Rehearse").press("Next").shows("Best total?")


@pytest.mark.parametrize("viewport", [NARROW, DESKTOP], ids=["phone", "desktop"])
def test_every_page_is_accessible(site, new_tab, teacher, viewport):
    lesson = f"/teach/lessons/{add(teacher)}"
    tab = new_tab(site, viewport=viewport).signed_in_as(teacher)
    tab.open("/teach/lessons").press("Add lesson").is_accessible()
    for path in ("", "/steps/vote", "/add/task", "/add/results", "/steps/guess/drop", "/file"):
        tab.open(lesson + path).is_accessible()


def test_leaving_unsaved_typing_asks_first(site, new_tab, teacher):
    tab = new_tab(site).signed_in_as(teacher).open(f"/teach/lessons/{add(teacher)}/steps/guess")
    tab.page.get_by_label("Question").press_sequentially("Oh")
    asked = []
    tab.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    tab.page.get_by_role("link", name="All the steps").click()
    assert asked == ["beforeunload"]
    assert "Oh" in tab.page.get_by_label("Question").input_value()


def test_the_longest_texts_fit_the_projector(site, new_tab, teacher):
    prompt = "\\n".join(["A long line about dice and odds"] * 12)
    choices = ", ".join(f'"{number} {"word " * 30}"' for number in range(12))
    text = with_steps(
        f'key = "q"; ask = "{prompt}"; choices = [{choices}]',
        f'key = "r"; show = "{prompt}"; results_of = "q"',
    )
    teacher.at().press("Start lesson", lesson=add(teacher.tab(), text))
    wall = new_tab(site, viewport={"width": 1024, "height": 768}).signed_in_as(teacher)
    wall.open(f"/teach/{teacher.code}/projector")
    hidden = "[document.documentElement, document.querySelector('.sheet')]"
    hidden += ".map((it) => it.scrollHeight - it.clientHeight > 1)"
    assert wall.evaluate(hidden) == wall.press("Next").evaluate(hidden) == [False, False]
