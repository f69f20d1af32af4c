"""Slow, lost and repeated requests, and a second tab."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def tab(seated_tab):
    return seated_tab()


@pytest.fixture
def wagered(tab):
    return tab.open("/craps").press("Place wager", wager="10")


def test_a_waiting_tap_bets_the_chip_that_was_chosen_for_it(tab):
    held = []
    tab.open("/table").page.route("**/table", lambda route: held.append(route), times=1)
    field = tab.page.locator("[value=Field]")
    field.click()
    field.click()
    tab.page.get_by_role("radio", name="100").check()
    field.click()
    tab.page.get_by_role("radio", name="25").check()
    held[0].continue_()
    tab.shows("$120 down")
    expect(tab.page.get_by_role("radio", name="25")).to_be_checked()


def test_the_game_stays_without_a_network_and_the_move_goes_when_it_returns(wagered, dice):
    wagered.page.context.set_offline(True)
    wagered.button("Roll").click()
    wagered.shows("Reconnecting").shows("let's play")
    dice("22")
    wagered.page.context.set_offline(False)
    wagered.shows("Your point is 4")
    expect(wagered.page.locator("main")).not_to_contain_text("Reconnecting")


@pytest.mark.parametrize("fate", ["lost", "never comes", "bad gateway", "Wi-Fi sign-in"])
def test_a_move_whose_reply_fails_shows_its_result_and_counts_once(wagered, dice, fate):
    def spoil(route):
        route.fetch()
        stored.append(route.request.post_data)
        if fate == "lost":
            route.abort()
        elif fate == "bad gateway":
            route.fulfill(status=502, body="Bad Gateway")
        elif fate == "Wi-Fi sign-in":
            route.fulfill(status=200, content_type="text/html", body="<main id=main>Sign in</main>")

    stored = []
    dice("22")
    wagered.stop_the_clock().page.route("**/craps", spoil, times=1)
    wagered.button("Roll").click()
    while not stored:
        wagered.page.wait_for_timeout(20)
    if fate == "Wi-Fi sign-in":
        wagered.shows("Reconnecting… The Wi-Fi may want you to sign in.")
    with wagered.page.expect_request("**/craps") as again:
        wagered.page.clock.run_for(3000)
    wagered.shows("Your point is 4")
    assert again.value.post_data == stored[0]
    assert (wagered.values("data-throw"), wagered.page.get_by_role("alert").count()) == (["2 2"], 0)


def test_a_failing_replace_state_sends_nothing_twice(tab):
    tab.open("/table").page.evaluate(
        "() => { history.replaceState = () => { throw new Error('often') } }"
    )
    tab.bet("Field").shows("$10 down")
    other = tab.page.context.new_page()
    other.goto(tab.page.url)
    other.locator("[value=Pass]").click()
    expect(other.locator("main")).to_contain_text("$20 down")
    tab.bet("Field").shows("nothing changed").shows("$20 down")
    assert tab.posts == 2


def test_a_move_in_one_game_leaves_another_games_tab_usable(tab):
    tab.open("/craps").page.fill("#wager", "37")
    other = tab.page.context.new_page()
    other.goto(tab.url + "/table")
    other.locator("[value=Field]").click()
    expect(other.locator("main")).to_contain_text("$10 down")
    tab.press("Place wager").shows("Wager $37").press("Change wager")
    expect(tab.page.locator("#wager")).to_have_value("37")


def test_a_move_that_leads_to_another_page_brings_its_message(site, new_tab, teacher):
    tab = new_tab(site).open(f"/join/{teacher.code}").press("Join", name="Sam").open("/craps")
    teacher.at("/seats/1").press("Reset seat")
    tab.press("Place wager", wager="5").shows("What is your name?").shows("has reset")


@pytest.mark.parametrize("script", [True, False], ids=["script", "no script"])
def test_back_after_a_refused_form_shows_the_form(site, new_tab, script):
    tab = (
        new_tab(site, java_script_enabled=script).open("/").press("Start", name=" ").shows("empty")
    )
    tab.follow("Join a class").page.go_back()
    tab.shows("What is your name?")


def test_new_player_clears_the_last_persons_other_tabs(tab):
    other = tab.page.context.new_page()
    other.goto(tab.url + "/seat/code")
    tab.open("/new-player").press("New player")
    expect(other.locator("main")).to_contain_text("What is your name?")


def test_taps_behind_a_refused_one_are_reported(tab):
    tap = "(ids) => ids.forEach((id) => document.getElementById(id).click())"
    tab.open("/table").page.evaluate(tap, ["spot-Come", "spot-Pass", "spot-Field"])
    tab.shows("Closed until a point is on").shows("The 2 taps after that one were not placed.")


@pytest.mark.parametrize("script", ["this release's", "release 1.0's"])
def test_a_page_left_open_over_an_upgrade_is_loaded_afresh(wagered, dice, script):
    # Release 1.0 fetched with no header of its own, and put the reply's <main> on the page.
    old_script = """async () => {
        const body = new URLSearchParams(new FormData(document.forms[0]));
        body.set("move", "roll");
        const text = await (await fetch("/craps", { method: "POST", body })).text();
        const page = new DOMParser().parseFromString(text, "text/html");
        document.querySelector("main").replaceWith(page.querySelector("main"));
    }"""
    dice("22")
    wagered.page.evaluate("document.getElementById('main').dataset.static = 'older'")
    with wagered.page.expect_event("load"):
        if script == "release 1.0's":
            wagered.page.evaluate(old_script)
        else:
            wagered.button("Roll").click()
    wagered.shows("Your point is 4")
