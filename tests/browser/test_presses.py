"""Every meant press counts, and a double press is one. The test controls each tab's clock."""

import pytest
from playwright.sync_api import expect

from tests.tab import DESKTOP

HOWS = ["mouse", "touch", "Enter", "Space", "key"]


@pytest.fixture
def tab(seated_tab):
    return seated_tab(has_touch=True)


@pytest.fixture
def animated(seated_tab):
    return seated_tab(has_touch=True, reduced_motion="no-preference")


def presser(tab, how, label):
    """Return a function that presses where this button is now, whatever has taken its place."""
    x, y = tab.middle_of(label)
    x -= 40  # so that it is on Roll when Stay is beside it

    def letter():
        return tab.page.locator("#main-button").get_attribute("data-key-press")

    return {
        "mouse": lambda: tab.page.mouse.click(x, y),
        "touch": lambda: tab.page.touchscreen.tap(x, y),
        "key": lambda: tab.page.keyboard.press(letter()),
    }.get(how, lambda: tab.page.keyboard.press(how))


def sends(tab, press):
    """Make a press that must count, and wait for its reply but not for its reveal."""
    with tab.page.expect_response(lambda reply: reply.request.method == "POST", timeout=10_000):
        press()
    tab.page.locator("html.revealing, main:not([aria-busy])").first.wait_for()


def after(tab, milliseconds):
    tab.page.clock.run_for(milliseconds)


@pytest.mark.parametrize("how", HOWS)
def test_a_repeat_within_500_ms_is_ignored_and_never_lengthens_the_rest(tab, dice, how):
    dice("22 22")
    tab.open("/craps").press("Place wager", wager="10").stop_the_clock()
    press = presser(tab, how, "Roll")
    tab.do(press).shows("Your point is 4")
    for wait in (100, 200, 200):
        after(tab, wait)
        press()
    expect(tab.button("Roll")).to_be_disabled()
    assert tab.posts == 2  # the wager and one throw
    after(tab, 20)
    tab.do(press).shows("You win!!")


@pytest.mark.parametrize("how", ["mouse", "touch", "Enter"])
def test_a_double_press_on_roll_never_places_the_next_wager(tab, dice, how):
    dice("34")
    tab.open("/craps").press("Place wager", wager="10").stop_the_clock()
    press = presser(tab, how, "Roll")
    tab.do(press).shows("You win!!")
    after(tab, 400)
    press()
    assert tab.posts == 2


@pytest.mark.parametrize("how", ["touch", "Enter", "key"])
@pytest.mark.parametrize(("gap", "is_quick"), [(1000, False), (550, True)])
def test_a_steady_press_always_counts(animated, dice, how, gap, is_quick):
    tab = animated.open("/craps?wager=10")
    tab.page.get_by_label("Quick play").set_checked(is_quick)
    tab.stop_the_clock()
    for path, label, script, presses, ending in (
        ("/craps?wager=10", "Place wager", "22 33 22 34", 6, "$1020"),
        ("/vingt-et-un", "New game", "66 44 44 45 6 66 66 66 66", 7, "both went bust"),
    ):
        dice(script)
        tab.open(path).page.locator("#main-button").focus()
        press = presser(tab, how, label)
        for _ in range(presses):
            sends(tab, press)
            after(tab, gap)
            tab.page.locator("main:not([aria-busy])").wait_for()
        tab.shows(ending)


def test_a_different_button_or_key_counts_at_once(tab, dice):
    dice("66 44 11 45")
    tab.open("/").stop_the_clock().follow("Play Vingt-et-un")
    x, y = tab.middle_of("New game")
    tab.do(lambda: tab.page.mouse.click(x + 70, y))
    tab.page.mouse.click(x + 70, y)  # but not Stay, which has just appeared under the pointer
    assert tab.posts == 1
    tab.do(lambda: tab.page.mouse.click(x - 70, y)).shows("12 to 8")
    for key in "se":
        tab.do(lambda key=key: tab.page.keyboard.press(key))
    tab.shows("Loser!")
    assert tab.posts == 4


def test_a_key_pressed_before_its_button_has_come_counts(tab, dice):
    held = []
    tab.open("/craps").page.fill("#wager", "25")
    tab.stop_the_clock().page.route("**/craps", lambda route: held.append(route), times=1)
    tab.page.keyboard.press("w")
    tab.page.keyboard.press("r")
    dice("34")
    while not held:
        tab.page.wait_for_timeout(20)
    held[0].continue_()
    tab.shows("$1025")


def test_impatience_on_a_slow_network_makes_no_second_move(tab, dice):
    held = []
    dice("34")
    tab.open("/craps").press("Place wager", wager="10").stop_the_clock()
    tab.page.route("**/craps", lambda route: held.append(route), times=1)
    press = presser(tab, "touch", "Roll")
    for _ in range(3):
        press()
        after(tab, 700)
    press()
    while not held:
        tab.page.wait_for_timeout(20)
    held[0].continue_()
    tab.shows("You win!!")
    after(tab, 200)
    press()  # Place wager has just appeared under the finger
    assert tab.posts == 2


@pytest.mark.parametrize("how", ["touch", "Enter", "key"])
def test_a_press_before_the_totals_skips_to_them_and_the_next_counts(animated, dice, how):
    dice("66 44 11 11")
    tab = animated.open("/vingt-et-un").press("New game").stop_the_clock()
    press = presser(tab, how, "Roll")
    sends(tab, press)
    after(tab, 600)
    expect(tab.page.locator("#house-total")).to_have_text("0")
    press()
    tab.shows("12 to 8")
    assert tab.posts == 2
    after(tab, 100)
    sends(tab, press)
    after(tab, 1000)
    tab.shows("14 to 10")


def test_a_double_tap_that_skips_does_not_land_on_the_next_wager(animated, dice):
    dice("22 33 44 22")
    tab = animated.open("/craps").press("Place wager", wager="10").stop_the_clock()
    skip = presser(tab, "touch", "Roll")
    sends(tab, tab.button("Roll to the end").click)
    after(tab, 600)
    skip()
    tab.shows("You win!!")
    after(tab, 150)
    skip()
    assert tab.posts == 2


def test_a_button_that_changes_while_it_is_held_down_is_not_pressed(animated, dice):
    dice("34")
    tab = animated.open("/craps").press("Place wager", wager="10").stop_the_clock()
    place = tab.middle_of("Roll")
    sends(tab, lambda: tab.page.keyboard.press("r"))
    tab.page.mouse.move(*place)
    tab.page.mouse.down()
    after(tab, 600)
    tab.shows("You win!!").page.mouse.up()
    assert tab.posts == 2


def test_quit_counts_even_during_a_reveal(animated, dice):
    dice("34")
    tab = animated.open("/craps").press("Place wager", wager="10").stop_the_clock()
    sends(tab, tab.button("Roll").click)
    tab.button("Quit").click()
    tab.shows("Congratulations")


def test_every_key_in_the_rules_works_after_a_click_on_the_margin(seated_tab, dice):
    tab = seated_tab(viewport=DESKTOP)
    dice("22 22 66 44 11 66 34")
    for path, keys in {
        "/craps?wager=5": {"w": "let's play", "r": "point is 4", "e": "You win"},
        "/vingt-et-un": {"N": "go first", "r": "12 to 8", "s": "12 to 10", "e": "Winner"},
        "/table": {"u": "moved no chip", "r": "You rolled 7"},
    }.items():
        tab.open(path)
        for key, then in keys.items():
            tab.page.mouse.click(5, 400)
            tab.do(lambda key=key: tab.page.keyboard.press(key)).shows(then)


def test_an_old_wager_in_the_address_does_not_come_back(tab, dice):
    dice("34")
    tab.open("/craps?wager=500").press("Place wager", wager="20").press("Roll").page.reload()
    expect(tab.page.locator("#wager")).to_have_value("20")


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
        tab.page.clock.run_for(450)
        tab.page.mouse.click(*place)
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
