"""The order and pace of a reveal, on a clock that the test controls."""

import pytest
from playwright.sync_api import expect

from tests.tab import PHONE

SEEN = """() => {
    const text = (id) => document.getElementById(id).textContent.trim();
    const faces = (id) => [...document.querySelectorAll(`#${id} use`)].map((die) => die.href.baseVal[2]).join("");
    const result = document.querySelector("[data-result]")?.dataset.result ?? "";
    if (document.getElementById("house")) {
        const side = (id) => [faces(`${id}-dice`), text(`${id}-total`)];
        return [...side("player"), ...side("house"), result];
    }
    const balance = document.querySelector("[data-balance]").dataset.balance;
    return [faces("dice"), text("total"), document.getElementById("puck").dataset.point, result, balance];
}"""  # noqa: E501
COUNT_ANNOUNCEMENTS = """() => {
    window.announcements = 0;
    new MutationObserver(() => window.announcements++).observe(
        document.getElementById("status"), { subtree: true, childList: true, characterData: true });
}"""
COUNT_NOTES = """window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at); };"""


@pytest.fixture
def tab(seated_tab):
    return seated_tab()


def begin(tab, label):
    tab.page.emulate_media(reduced_motion="no-preference")
    tab.stop_the_clock().button(label).click()
    tab.page.locator("html.revealing").wait_for()


def watch(tab, label, limit_ms, step_ms=50):
    """Each different thing that is on show, in order. The reveal must end within the limit."""
    begin(tab, label)
    seen = []
    for _ in range(limit_ms // step_ms):
        tab.page.clock.run_for(step_ms)
        if (now := tab.page.evaluate(SEEN)) not in seen[-1:]:
            seen.append(now)
    expect(tab.page.locator("html")).not_to_have_class("revealing")
    tab.page.clock.run_for(600)
    expect(tab.page.locator("#main-button")).to_be_enabled()
    return seen


def test_a_throw_shows_its_dice_before_anything_that_follows_from_them(tab, dice):
    dice("24 15")
    tab.open("/craps").press("Place wager", wager="10").press("Roll").page.evaluate(
        COUNT_ANNOUNCEMENTS
    )
    assert watch(tab, "Roll", 400) == [
        ["15", "", "6", "", "1000"],
        ["15", "6", "off", "win", "1010"],
    ]
    assert tab.page.evaluate("announcements") == 1


def test_the_house_visibly_takes_its_turn(tab, dice):
    dice("66 44")
    tab.open("/vingt-et-un").press("New game")
    assert watch(tab, "Roll", 850) == [
        ["66", "0", "", "0", ""],
        ["66", "12", "", "0", ""],
        ["66", "12", "44", "0", ""],
        ["66", "12", "44", "8", ""],
    ]
    dice("11 23")
    assert watch(tab, "Roll", 850)[-1] == ["6611", "14", "4423", "13", ""]


def test_roll_to_the_end_plays_each_throw_within_a_second(tab, dice):
    throws = ["22", "11", "12", "23", "33", "44", "45", "55", "56", "34"]
    dice(" ".join(throws))
    seen = watch(tab.open("/craps").press("Place wager", wager="10"), "Roll to the end", 850, 25)
    assert list(dict.fromkeys(each[0] for each in seen)) == throws
    assert [each[3] for each in seen if each[3]] == ["loss"]


def test_quick_play_shows_the_result_at_once_and_is_remembered(tab, dice):
    tab.open("/craps").page.get_by_label("Quick play").check()
    tab.page.emulate_media(reduced_motion="no-preference")
    dice("34")
    tab.open("/craps").press("Place wager", wager="10").stop_the_clock().press("Roll").shows(
        "You win!!"
    )
    expect(tab.page.get_by_label("Quick play")).to_be_checked()


def test_sound_is_off_until_it_is_switched_on_and_a_teacher_can_stop_it(
    site, new_tab, teacher, dice
):
    tab = new_tab(site)
    tab.page.add_init_script(COUNT_NOTES)

    def notes_in_a_game():
        dice("34")
        tab.open("/craps").press("Place wager", wager="1").press("Roll").shows("You win!!")
        return tab.page.evaluate("notes")

    tab.open(f"/join/{teacher.code}").press("Join", name="Sam")
    assert notes_in_a_game() == 0
    tab.page.get_by_label("Sound").check()
    assert notes_in_a_game() > 0
    teacher.set(silent="y")
    assert notes_in_a_game() == 0
    tab.open("/new-player").press("New player").press("Start", name="Next")
    assert notes_in_a_game() == 0


@pytest.mark.parametrize(
    "size",
    [PHONE, {"width": 1366, "height": 768}, {"width": 640, "height": 360}],
    ids=["phone", "laptop", "on its side"],
)
def test_what_is_needed_is_in_view(seated_tab, dice, size):
    tab = seated_tab(viewport=size)
    is_laptop = size["width"] > 1000

    def in_view(*selectors):
        assert tab.page.evaluate("scrollY") == 0
        for selector in selectors:
            expect(tab.page.locator(selector)).to_be_in_viewport(ratio=0.99)

    dice("34 66 44 24")
    tab.open("/craps").press("Place wager", wager="10").press("Roll")
    in_view("#stage", "#main-button", "#quit", *["#turns", "#bankroll", "#foot"] * is_laptop)
    tab.open("/vingt-et-un").press("New game").press("Roll").do(tab.page.locator("#coach").click)
    in_view("#stage", "#stay", ".coach-reason", *["#turns", "#advice", "#foot"] * is_laptop)
    tab.open("/table").bet("Pass").press("Roll")
    in_view("#spot-Pass", "#spot-Pass-odds", "#status", "#guide", "#main-button")
