"""The widgets with dice, by touch, by keyboard and without the script."""

from playwright.sync_api import expect

from tests.tab import DESKTOP
from tests.views.lessons.conftest import go_to_step

COUNTS = (1, 2, 2, 3, 4, 7, 4, 3, 2, 1, 1)
SEVENS = [f"Red {red} and white {7 - red}" for red in range(1, 7)]


def test_tallies_and_taps_reach_the_projector(site, new_tab, teacher, dice):
    ann, bo, cy = (
        new_tab(site, **options).signed_in_as(teacher.student(name))
        for name, options in (("Ann", {}), ("Bo", {}), ("Cy", {"java_script_enabled": False}))
    )
    go_to_step(teacher.at().press("Start lesson", lesson="two-dice"), "tally", "two-dice")
    wall = new_tab(site, viewport=DESKTOP).signed_in_as(teacher)
    wall.open(f"/teach/{teacher.code}/projector").shows("Nobody has sent a tally")

    ann.open("/lesson").page.get_by_label("Total 2").focus()
    for count in COUNTS:
        ann.page.keyboard.type(str(count)), ann.page.keyboard.press("Tab")
    ann.page.get_by_label("Total 7").fill("77")
    ann.press("Send").shows("add up to 100").is_accessible()
    ann.page.get_by_label("Total 7").fill("7")
    ann.do(lambda: ann.page.keyboard.press("Enter"))  # which must not throw on the phone
    ann.shows("Sent: 30 throws, typed in")
    dice("34 " * 60)
    for phone in (bo, cy):
        phone.open("/lesson").press("No dice? Throw on the phone").shows("30 throws on the phone")
        expect(phone.page.get_by_role("img", name="3 and 4")).to_have_count(30)
    bo.is_accessible()
    wall.shows("7 came up most: 67 of 90 throws").is_accessible()

    go_to_step(teacher, "sevens", "two-dice")
    for phone, names in ((ann.follows_to(5), SEVENS), (cy.open("/lesson"), SEVENS[:3])):
        for name in names:
            phone.page.get_by_role("checkbox", name=name).check()
    bo.follows_to(5).page.get_by_role("checkbox", name=SEVENS[0]).focus()
    for key in ("Space", "Tab", "Space"):
        bo.page.keyboard.press(key)
    bo.is_accessible().press("Send").shows("Sent: 2 throws: 1+6, 2+1")
    ann.press("Send").shows("Sent: 6 throws"), cy.press("Send").shows("Sent: 3 throws")

    wall.shows("3 of 3 have answered").press("Next").shows("1 of 3 tapped just the ✓ throws")
    expect(wall.page.locator(".throws .right")).to_contain_text([f"{n}✓" for n in "322111"])
    bo.follows_to(6).shows("You found 1 of the 6, and tapped 1 other.").is_accessible()
