import pandas as pd
from playwright.sync_api import expect

from tests.tab import DESKTOP


def test_a_whole_lesson(site, new_tab):
    teacher = new_tab(site, viewport=DESKTOP)
    code = teacher.create_class()
    teacher.press("Hide the odds")
    wall = new_tab(site, viewport=DESKTOP, storage_state=teacher.page.context.storage_state())
    wall.open(f"/teach/{code}/projector").shows("0 here")

    students = [new_tab(site), new_tab(site), new_tab(site, java_script_enabled=False)]
    students[0].open("/join").press("Join", code=code.lower()).press("Join", name="Sam")
    for student, name in zip(students[1:], ("Sam", "李雷"), strict=True):
        student.open(f"/join/{code}").press("Join", name=name)
    wall.shows("3 here").shows("李雷")

    results = []
    for student in students:
        student.follow("Play Craps")
    for _ in range(3):
        for student in students:
            student.press("Place wager", wager="50").shows("let's play")
        for student in students:
            student.button("Roll to the end").click(no_wait_after=True)
        results += [student.shows("Play again?").values("data-result")[0] for student in students]
    balances = [int(*student.values("data-balance")) for student in students]
    wall.shows(f"{results.count('win')} of 9 games")
    expect(wall.page.locator("main")).not_to_contain_text("244/495")

    teacher.press("Pause play")
    students[0].press("Place wager").shows("paused")
    wall.shows("Paused")
    teacher.press("Reveal the odds").press("Resume play")
    expect(students[0].page.locator("main")).not_to_contain_text("paused")
    students[1].open("/odds").shows("244/495")
    wall.shows("244/495").press("Simulate 100,000 more").shows("Simulated")
    assert wall.page.evaluate("document.documentElement.scrollHeight <= innerHeight")

    teacher.follow("Students")
    with teacher.page.expect_download() as download:
        teacher.page.get_by_role("link", name="Games (CSV)").click()
    games = pd.read_csv(download.value.path())
    assert sorted(games.result) == sorted(results)
    assert list(games.groupby("player_id").balance_after.last()) == balances
    teacher.follow("Settings").press("End class")
    students[2].press("Place wager").shows("has ended")
