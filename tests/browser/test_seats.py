from tests.rosters.steps import cards, import_roster
from tests.tab import NARROW


def test_the_questions_on_a_shared_phone(site, new_tab, teacher):
    card = cards(import_roster(teacher, "Al Ng"))["Al Ng"]
    shared = teacher.student("W" * 30).open("/seat").press("Play alone").press("Start", name="Bo")
    tab = new_tab(site, viewport=NARROW).signed_in_as(shared)
    for path in ("/new-player", f"/join/{teacher.code}", "/recover", "/recover/used"):
        tab.open(path).is_accessible()

    tab.open(f"/card/{card}").shows("will forget WWW")
    tab.page.get_by_text("This browser also keeps").click()
    tab.is_accessible()
    with tab.page.expect_popup() as opened:
        tab.page.get_by_role("link", name="Show the recovery code of Bo").click()
    assert opened.value.locator("code").inner_text() == shared.recovery_code()

    tab.page.get_by_label("Forget Bo").check()
    tab.press("Take my seat").shows("Hello, Al Ng")
    opened.value.get_by_text("Hello, Al Ng").wait_for()  # Bo's code does not stay on show
