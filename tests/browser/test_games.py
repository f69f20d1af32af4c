import pytest
from playwright.sync_api import expect

with_and_without_script = pytest.mark.parametrize(
    "script", [True, False], ids=["script", "no script"]
)


@with_and_without_script
def test_craps(site, new_tab, dice, script):
    tab = new_tab(site, java_script_enabled=script).sit_down().follow("Play Craps")
    place = tab.button("Place wager").bounding_box()
    tab.press("Place wager", wager="1.000").shows("ambiguous")
    assert tab.button("Place wager").bounding_box() == place
    tab.page.get_by_label("Wager 50", exact=True).click()
    expect(tab.page.locator("[name=wager]")).to_have_value("50")

    dice("13 56 22")
    tab.press("Place wager").press("Roll").shows("Your point is 4")
    expect(tab.button("Roll")).to_be_focused()
    for part in (
        tab.page.locator("[data-balance]"),
        tab.page.locator(".thrown"),
        tab.button("Roll"),
    ):
        expect(part).to_be_in_viewport(ratio=1)
    assert tab.button("Roll").bounding_box() == pytest.approx(place, abs=1)
    tab.press("Roll to the end").shows("You win!!")
    assert tab.values("data-throw") == ["1 3", "5 6", "2 2"]
    expect(tab.page.locator("[name=wager]")).to_have_value("50")

    dice("66")
    tab.press("Place wager", wager="$1,050").press("Roll").shows("Sorry, you're broke!")
    tab.press("Start over").shows("initial bank balance is $1000").press("Quit").shows(
        "Goodbye, Zoë"
    )


@with_and_without_script
def test_vingt_et_un(site, new_tab, dice, script):
    tab = new_tab(site, java_script_enabled=script).sit_down().follow("Play Vingt-et-un")
    tab.page.get_by_text("House rules").click()
    tab.page.get_by_label("If both go bust").select_option("tie")
    dice("66 44 44 45")
    tab.press("New game").shows("both going bust is a tie").press("Roll").shows("12 to 8")
    tab.do(tab.page.get_by_role("switch", name="Coach").click).shows("Stay. The house")
    tab.press("Roll").press("Stay to the end").shows("Winner! Your 20 beats the house's 17.")
    tab.follow("Review this game").follow("Start").shows("At the start").follow("Next").shows(
        "Round 1 of 3: your turn"
    )


@with_and_without_script
def test_all_three_games_by_keyboard_alone(site, new_tab, dice, script):
    tab = new_tab(site, java_script_enabled=script).open("/")
    keys = tab.page.keyboard

    def enter(expected):
        tab.do(lambda: keys.press("Enter")).shows(expected)
        if tab.page.locator("[autofocus]").count():  # it takes effect with a later frame
            expect(tab.page.locator("body :focus")).to_have_count(1)

    def tab_to(selector, key="Tab"):
        for _ in range(40):
            if tab.page.locator(f"{selector}:focus").count():
                return
            keys.press(key)
        pytest.fail(f"{selector} cannot be reached")

    expect(tab.page.locator("#name")).to_be_focused()
    keys.type("Al")
    enter("Hello")
    tab_to("a.choice[href='/craps']")
    enter("What is your wager?")
    tab_to("[name=wager]", "Shift+Tab")
    keys.type("25")
    dice("22 22")
    for expected in ("let's play", "Your point is 4", "$1025"):
        enter(expected)

    tab_to(".brand", "Shift+Tab")
    enter("Hello")
    tab_to("a.choice[href='/vingt-et-un']")
    dice("66 66 66")
    for expected in ("Start a new game", "You go first", "12 to 12"):
        enter(expected)
    tab_to("[value=stay]")
    enter("Winner!")

    tab_to(".brand", "Shift+Tab")
    enter("Hello")
    tab_to("main a[href='/table']")
    enter("Pick a chip")
    tab_to("[value=Field]", "Shift+Tab")
    enter("$10 down")
    tab_to("[value=roll]")
    dice("11")
    enter("won $20")


@with_and_without_script
def test_the_table_on_a_phone(seated_tab, dice, script):
    tab = seated_tab(java_script_enabled=script, has_touch=True).open("/table")
    tab.page.get_by_role("radio", name="5", exact=True).tap()
    dice("24 44")
    tab.bet("Pass").bet("Pass").shows("$10 down").press("Roll").shows("The point is 6")
    tab.bet("Place 8").shows("multiples of $6").press("Bet $6 on Place 8").shows("$16 down")
    tab.page.get_by_text("Hardways").tap()
    tab.bet("Hard 8").shows("$21 down")
    expect(tab.page.locator("[name=bet][value='Hard 8']")).to_be_visible()
    expect(tab.button("Roll")).to_be_in_viewport()
    tab.press("Roll").shows("Hard 8 ($5) wins $45: the 8 came as 4 and 4.")
    tab.press("Take down Place 8").press("Repeat bets").shows("$15 down")
    assert tab.values("data-balance") == ["1052"]


def test_taps_on_a_spot_all_count_on_a_slow_network(seated_tab):
    tab = seated_tab().open("/table")
    tab.page.locator("[value=Field]").evaluate("(spot) => [1, 2, 3, 4].forEach(() => spot.click())")
    tab.shows("$40 down")


def test_the_chosen_chip_is_marked_without_has(seated_tab):
    tab = seated_tab().open("/table")
    tab.page.evaluate(
        """() => { for (const sheet of document.styleSheets)
            for (let at = sheet.cssRules.length; at--; )
                if (sheet.cssRules[at].selectorText?.includes(":has(")) sheet.deleteRule(at); }"""
    )
    rings = tab.page.locator(".pick .chip").evaluate_all(
        "(chips) => chips.map((chip) => getComputedStyle(chip).boxShadow.includes('0px 5px'))"
    )
    assert rings == [False, False, True, False, False]
