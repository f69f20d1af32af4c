"""Phones follow the teacher. Their clocks are moved on by one poll, which is 3 seconds."""

import pytest
from playwright.sync_api import expect

from tests.tab import DESKTOP

TRANSLATE = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    while (texts.nextNode()) if (texts.currentNode.data.trim()) found.push(texts.currentNode);
    for (const text of found) {
        const font = document.createElement("font");
        font.textContent = `«${text.data}»`;
        text.replaceWith(font);
    }
}"""


@pytest.fixture
def phone(site, new_tab, teacher, monkeypatch):
    monkeypatch.setattr("webapp.views.lessons.poll.class_state.seconds", 1e-9)
    tab = new_tab(site)
    tab.page.clock.install()
    return tab.signed_in_as(teacher.student("Sam"))


def poll(phone):
    with phone.page.expect_request("**/follow/*"):
        phone.page.clock.fast_forward(3000)
    return phone


def to_the_first_question(teacher):
    teacher.at().press("Start lesson", lesson="craps")
    while not teacher.student("Scout").open("/lesson").page.find("input", {"name": "answer"}):
        teacher.at().press("Next")


def test_a_pause_a_reveal_and_a_new_round_arrive_and_keep_what_is_typed(phone, teacher):
    phone.open("/craps").page.fill("#wager", "37")
    teacher.at().press("Pause play")
    poll(phone).shows("paused play")
    teacher.press("Resume play").at("/new-round").press("Start the new round")
    poll(phone).shows("Round 2 has begun")
    expect(phone.page.locator("#wager")).to_have_value("37")

    teacher.at().press("Hide the odds")
    phone.open("/odds").shows("hidden the odds")
    teacher.press("Reveal the odds")
    poll(phone).shows("244/495")


def test_a_locked_wager_is_played_out_before_the_phone_moves_on(phone, teacher, dice):
    phone.open("/craps").press("Place wager", wager="10")
    teacher.at().press("Start lesson", lesson="craps")
    poll(phone).shows("may finish")
    dice("34")
    phone.press("Roll").shows("You win!!")
    poll(phone).shows("You win!!")
    expect(phone.page.locator("[data-step]")).to_have_attribute("data-step", "1")


def test_an_unsent_answer_is_shown_on_the_next_step_and_returns_with_back(phone, teacher):
    to_the_first_question(teacher)
    phone.open("/lesson").page.fill("[name=answer]", "48,5")
    teacher.at().press("Next")
    poll(phone).shows("before you sent this: “48,5”")
    teacher.at().press("Back")
    expect(poll(phone).page.locator("[name=answer]")).to_have_value("48,5")


def test_a_phone_that_lost_the_network_catches_up(phone, teacher):
    phone.open("/history").page.context.set_offline(True)
    teacher.at().press("Start lesson", lesson="craps").at().press("Next")
    poll(phone).shows("Reconnecting")
    phone.page.context.set_offline(False)
    expect(phone.page.locator("[data-step]")).to_have_attribute("data-step", "2")


def test_a_refresh_keeps_the_translation_of_what_has_not_changed(site, new_tab, teacher):
    wall = new_tab(site, viewport=DESKTOP)
    wall.page.clock.install()
    wall.signed_in_as(teacher).open(f"/teach/{teacher.code}/projector").page.evaluate(TRANSLATE)
    teacher.student("Sam")
    wall.page.clock.fast_forward(2000)
    wall.shows("1 here").shows("«No games yet»").shows("«Exact »").shows("«Freeze»")
    expect(wall.page.locator("main")).not_to_contain_text("0 here")


def test_a_paused_wager_does_not_strand_the_phone_and_a_resumed_lesson_is_followed(phone, teacher):
    phone.open("/craps").press("Place wager", wager="10")
    teacher.at().press("Pause play")
    poll(phone).shows("paused")
    teacher.at().press("Start lesson", lesson="craps")
    expect(poll(phone).page.locator("[data-step]")).to_have_attribute("data-step", "1")

    teacher.at().press("End lesson")
    phone.open("/history")
    teacher.at().press("Take it up again")
    expect(poll(phone).page.locator("[data-step]")).to_have_attribute("data-step", "1")


def test_a_choice_that_was_never_sent_is_not_dropped_in_silence(phone, teacher):
    teacher.at().press("Start lesson", lesson="craps")
    for _ in range(6):
        teacher.at().press("Next")
    phone.open("/lesson").page.get_by_role("radio").first.check()
    teacher.at().press("Next")
    poll(phone).shows("before you sent what you had chosen")
