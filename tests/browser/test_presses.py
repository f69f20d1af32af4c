"""One press is one move. These tabs keep a person's pace, on a clock that the test controls."""

import pytest
from playwright.sync_api import expect

from tests.tab import DESKTOP


@pytest.fixture
def tab(seated_tab):
    return seated_tab(has_touch=True)


@pytest.mark.parametrize("how", ["mouse", "touch", "Enter", "Space", "r"])
def test_presses_600_ms_apart_make_one_move(tab, dice, how):
    tab.open("/craps").press("Place wager", wager="10").stop_the_clock()
    x, y = tab.middle_of("Roll")
    press = {
        "mouse": lambda: tab.page.mouse.click(x, y),
        "touch": lambda: tab.page.touchscreen.tap(x, y),
    }.get(how, lambda: tab.page.keyboard.press(how))

    dice("22")
    tab.do(press).shows("Your point is 4")
    tab.page.clock.run_for(600)
    expect(tab.button("Roll")).to_be_disabled()
    expect(tab.button("Roll")).to_have_css("opacity", "0.6")
    press()
    assert tab.posts == 2  # the wager and one throw

    dice("22")
    tab.page.clock.run_for(50)
    tab.do(press).shows("You win!!")
    press()
    assert tab.posts == 3


def places(tab):
    return tab.page.locator("main button:visible").evaluate_all(
        """(buttons) => Object.fromEntries(buttons.map((button) => {
            const box = button.getBoundingClientRect();
            return [button.id || button.value, [box.x, box.y].map(Math.round)];
        }))"""
    )


def test_no_button_moves_into_anothers_place(tab, dice):
    dice("22 22 66 44 66 24")
    for path, presses in {
        "/craps": ["Place wager", "Roll to the end"],
        "/vingt-et-un": ["New game", "Roll", "Stay to the end"],
    }.items():
        tab.open(path + "?wager=5")
        seen = places(tab)
        for label in presses:
            now = places(tab.press(label))
            assert {name: seen.get(name, place) for name, place in now.items()} == now, label
            seen |= now

    tab.open("/table").bet("Pass").press("Roll").bet("Field").bet("Come").bet("Place 5")
    tab.page.get_by_text("Hardways").click()
    tab.button("Take down Come").scroll_into_view_if_needed()
    before = places(tab)
    for label in ("Take down Come", "Take down Field"):
        now = places(tab.press(label))
        assert now["Place 5"] == before["Place 5"]


def test_a_double_press_takes_down_one_bet(tab):
    tab.open("/table").bet("Field").bet("Pass").stop_the_clock()
    x, y = tab.middle_of("Take down Field")
    tab.do(lambda: tab.page.mouse.click(x, y))
    tab.page.clock.run_for(1000)
    tab.page.mouse.click(x, y)
    assert tab.posts == 3
    tab.shows("$10 down")


def test_a_double_press_never_lands_on_the_next_page(site, new_tab):
    """Every press is made twice, the second time once the next page is showing."""
    tab = new_tab(site, viewport=DESKTOP)
    code = tab.create_class()
    tab.open(f"/join/{code}").press("Join", name="Sam").stop_the_clock()

    def twice(role, label, then):
        target = tab.page.get_by_role(role, name=label, exact=True).first
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        tab.do(lambda: tab.page.mouse.click(*place)).shows(then)
        posts = tab.posts
        tab.page.mouse.click(*place)
        tab.page.locator("main button:visible").evaluate_all(
            "(all) => all.forEach((each) => each.click())"
        )
        assert tab.posts == posts, label
        tab.shows(then).page.clock.run_for(700)

    tab.open(f"/teach/{code}")
    twice("button", "Pause play", "Play is paused")
    twice("button", "Close joining", "Joining is closed")
    twice("button", "Hide the odds", "are hidden")
    twice("link", "New round", "Start round 2?")
    twice("button", "Start the new round", "Round 2 has begun")
    tab.open(f"/teach/{code}/settings")
    twice("button", "End class", "has ended")
    tab.open("/")
    twice("button", "Quit", "Goodbye")
    twice("link", "New player", "will forget Sam")
    twice("button", "New player, and sign out", "What is your name?")


def test_without_the_script_a_new_page_keeps_the_pointer_off_its_buttons(seated_tab):
    tab = seated_tab(java_script_enabled=False).open("/craps")
    expect(tab.button("Place wager")).to_have_css("animation-name", "rest")
    expect(tab.button("Place wager")).to_have_css("pointer-events", "auto")
