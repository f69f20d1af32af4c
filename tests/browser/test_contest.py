"""The strategy lesson and a rehearsal, in real browsers."""

import csv
import io

from playwright.sync_api import expect

from bench.servers import TEACHER_KEY
from tests.tab import DESKTOP
from webapp.analysis.contest import grid
from webapp.analysis.contest.entry import ContestEntry
from webapp.engine.vingt_et_un import HouseRules
from webapp.lessons.catalog import LESSONS

KEYS = [step.key for step in LESSONS["strategy"].steps]
LIKE_THE_HOUSE = ContestEntry.staying_at(17, HouseRules())
BEST = grid.best_entry(HouseRules())


def square(tab, name):
    return tab.page.locator(f'[name=roll][value="{name}"]')


def drag(tab, start, end):
    for name, then in ((start, tab.page.mouse.down), (end, tab.page.mouse.up)):
        box = square(tab, name).bounding_box()
        tab.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        then()


def test_the_strategy_lesson(site, new_tab):
    teacher = new_tab(site, viewport=DESKTOP)
    code = teacher.create_class()
    teacher.page.select_option("#lesson", "strategy")
    teacher.press("Start lesson")
    wall = new_tab(site, viewport=DESKTOP, storage_state=teacher.page.context.storage_state())
    teacher.page.goto("about:blank")  # its polls would only slow the test
    wall.open(f"/teach/{code}/projector")
    ann = new_tab(site).open(f"/join/{code}").press("Join", name="Ann")
    bo = new_tab(site, java_script_enabled=False).open(f"/join/{code}").press("Join", name="Bo")

    def go_to(key):
        while int(*wall.values("data-step")) <= KEYS.index(key):
            step = int(*wall.values("data-step"))
            wall.press("Next").page.locator(f'[data-step="{step + 1}"]').wait_for()
            assert wall.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        ann.follows_to(KEYS.index(key) + 1)
        bo.open("/lesson")

    go_to("entry")
    # Ann paints best play: stay while the house rolls, and then chase it.
    ann.page.get_by_role("link", name="Stay at 14").click()
    drag(ann, "0-0", "0-16"), drag(ann, "11-0", "11-16")
    for you, house in ((14, 17), (15, 17), (16, 17), (17, 17), (18, 19), (19, 20)):
        drag(ann, f"{you}-{house}", f"{you}-21")
    square(ann, "20-20").focus()
    ann.page.keyboard.press("ArrowRight"), ann.page.keyboard.press("Space")
    ann.open("/lesson").is_accessible().press("Send").shows("Sent")
    bo.press("Send").shows("Sent")
    drag(ann, "21-21", "21-21")  # and never sends this

    go_to("exact")
    ann.shows("expected score is +23.2, in place 1 of 2")
    bo.shows("expected score is −0.6, in place 2 of 2")
    leaders = [row.split() for row in wall.page.locator(".leaders tbody tr").all_inner_texts()]
    assert [row[:3] for row in leaders] == [["1.", "Ann", "+23.2"], ["2.", "Bo", "−0.6"]]
    ann.shows(f"you scored {leaders[0][3]}."), bo.shows(f"you scored {leaders[1][3]}.")
    expect(wall.page.locator(".plot circle")).to_have_count(2)

    go_to("second-entry")
    expect(square(ann, "21-21")).to_be_checked()
    ann.press("Send").shows("Sent")
    bo.follow("Stay at 18")
    square(bo, "18-19").check()
    bo.press("Send").shows("Sent")

    go_to("best-play")
    wall.shows("best play wins about 23 more than it loses")
    data = teacher.page.request.get(f"{site}/teach/{code}/answers.csv").body().decode("utf-8-sig")
    rows = csv.DictReader(io.StringIO(data))
    entries = {
        (row["player"], row["question"]): ContestEntry.from_code(row["answer"]) for row in rows
    }
    assert (entries["Ann", "entry"], entries["Bo", "entry"]) == (BEST, LIKE_THE_HOUSE)
    assert [each.name for each in grid.mistakes(entries["Ann", "second-entry"])] == ["21-21"]
    assert [entries["Bo", "second-entry"].action(18, house) for house in (19, 20)] == [
        "roll",
        "stay",
    ]


def test_a_rehearsal(site, new_tab):
    teacher = new_tab(site, viewport=DESKTOP)
    teacher.open("/teach").press("Sign in", key=TEACHER_KEY).do(
        teacher.page.locator("[name=lesson][value=strategy]").click
    )
    teacher.shows("All 25 students are simulated")
    wall, phone = (
        teacher.page.frame_locator(f"#{name}-frame iframe") for name in ("wall", "phone")
    )

    for number, key in enumerate(KEYS[: KEYS.index("exact") + 1], 1):
        for screen in (wall, phone):
            expect(screen.locator("[data-step]")).to_have_attribute("data-step", str(number))
        if key == "games":
            expect(wall.locator("main")).to_contain_text("24 of 25 have finished", timeout=90_000)
        if key == "entry":
            phone.get_by_role("button", name="Send").click()
            expect(phone.locator("main")).to_contain_text(LIKE_THE_HOUSE.code)
        if key == "exact":
            expect(phone.locator("main")).to_contain_text("Your expected score is −0.6")
        else:
            teacher.press("Next").shows(f"step {number + 1} of")

    teacher.press("Finish rehearsal").shows("The rehearsal is over")
