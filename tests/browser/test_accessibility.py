import pytest

from tests.tab import DESKTOP, NARROW


@pytest.mark.parametrize("viewport", [NARROW, DESKTOP], ids=["phone", "desktop"])
def test_every_page(site, new_tab, dice, viewport):
    tab = new_tab(site, viewport=viewport)
    tab.open("/teach").is_accessible()
    code = tab.create_class()
    tab.open("/").is_accessible().press("Start", name="").is_accessible()
    tab.open(f"/join/{code}").is_accessible().press("Join", name="W" * 40).is_accessible()

    dice("22 34")
    tab.open("/craps").press("Place wager", wager="x").is_accessible()
    tab.press("Place wager", wager="10").press("Roll").is_accessible().press("Roll").is_accessible()
    dice("66 44 44 45")
    tab.open("/vingt-et-un").is_accessible().press("New game").press("Roll").press("Roll")
    tab.do(tab.page.get_by_role("switch", name="Coach").click).is_accessible().press(
        "Stay"
    ).is_accessible()
    tab.follow("Review this game").is_accessible()
    dice("24")
    tab.open("/table").is_accessible().bet("Pass").bet("Field").press("Roll").bet("Place 6")
    dice("44")
    tab.bet("Come").press("Roll")
    tab.page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    tab.is_accessible()

    tab.open("/lab").is_accessible().press("Run").is_accessible()
    for path in (
        "/history",
        "/history/4",
        "/rules",
        "/about",
        "/learn",
        "/odds",
        "/seat",
        "/seat/code",
        "/join",
        "/recover",
    ):
        tab.open(path).is_accessible()
    for path in ("/new-player", f"/join/{code}", "/goodbye", "/worksheet", "/nowhere", "/teach"):
        tab.open(path).is_accessible()
    for path in (
        "",
        "/students",
        "/assign",
        "/settings",
        "/new-round",
        "/delete",
        "/unused-seats",
        "/projector?simulate=1",
        "/seats/1",
    ):
        tab.open(f"/teach/{code}{path}").is_accessible()
    tab.follow("/recover/").is_accessible()
