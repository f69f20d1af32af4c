"""The craps lesson from start to end, with a teacher's phone, a projector and three students."""

import csv
from random import Random

from playwright.sync_api import expect

from tests.tab import DESKTOP
from tests.views.lessons.conftest import go_to_step
from webapp.lessons import simulating
from webapp.lessons.catalog import LESSONS

STEPS = LESSONS["craps"].steps


ANSWERS = {
    "prediction": ("1/4", "49,3", "60%"),
    "stars": ("better", "same", "same"),
    "why": ("Skill", "Just luck", "Streaks"),
    "point": ("3-in-36", "3-in-9", "3-in-9"),
    "second-thoughts": ("49", "49.3", "50"),
    "new-game": ("19/90", "21", "27.8"),
}
WINS = {"first-games": (14, 9, 7), "second-games": (8, 10, 11)}
# What the projector says, and what the first student's phone says.
SHOWN = {
    "predictions": ("from 25% to 60%. The median was 49.3%", "You predicted 25%"),
    "wins": ("won from 7 to 14 times", "You won 14 of 20"),
    "first-and-second": ("did worse: 14 wins, then 8", "You won 14, and then 8"),
    "reasons": ("Skill", "Luck, I think"),
    "point-answer": ("3 in 9 ✓ Right 2", "You chose “3 in 36”"),
    "minds": ("Of 3 who answered twice, 2 moved closer", "25% at the start, and 49% now"),
}


def send(phone, answer):
    if phone.page.locator("[type=radio]").count():
        phone.page.check(f"[value='{answer}']")
    else:
        phone.page.fill("#answer", answer)
    phone.press("Send").shows("Sent:")


def test_the_plots_the_phones_and_the_csv_agree(site, new_tab, database, dice):
    remote = new_tab(site)
    code = remote.create_class()
    remote.press("Start lesson")
    wall = new_tab(site, viewport=DESKTOP, storage_state=remote.page.context.storage_state())
    wall.open(f"/teach/{code}/projector")
    phones = [new_tab(site), new_tab(site), new_tab(site, java_script_enabled=False)]
    for phone, name in zip(phones, ("Ann", "Bo", "Cy"), strict=True):
        phone.open(f"/join/{code}").press("Join", name=name)
    ann = phones[0]

    for number, step in enumerate(STEPS, 1):
        expect(wall.page.locator("[data-step]")).to_have_attribute("data-step", str(number))
        for phone, answer in zip(phones, ANSWERS.get(step.key, ()), strict=False):
            send(phone.open("/lesson"), answer)
        for seat_id, won in enumerate(WINS.get(step.key, ()), 1):
            dice("34 " * won + "11 " * (20 - won))
            simulating.simulate(database, seat_id, Random(0))
        if step.key == "first-games":
            ann.open("/lesson").follow("Back to Craps").shows("20 of 20 games")
            expect(ann.button("Place wager")).to_be_in_viewport(ratio=1)
        if step.key == "why":
            remote.open(f"/teach/{code}").shows("3 of 3 have answered").is_accessible()
            remote.do(remote.button("Pick").first.click)
            ann.is_accessible().page.fill("#answer", "Luck, I think")  # and never sent
        if step.key in SHOWN:
            wall.shows(SHOWN[step.key][0])
            ann.follows_to(number).shows(SHOWN[step.key][1])
            assert ("before you sent" in ann.page.inner_text("main")) == (step.key == "reasons")
        if step.key in ("predictions", "wins"):
            assert wall.page.locator("circle").count() == ann.page.locator("circle").count() == 3
        if step.key == "point-answer":
            wall.is_accessible()
            ann.is_accessible()
        assert wall.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        if number < len(STEPS):
            wall.page.wait_for_function("() => !Moves.isBusy()")
            wall.page.evaluate("Rest.end()")
            wall.page.keyboard.press("PageDown")

    text = remote.page.request.get(f"{site}/teach/{code}/answers.csv").text()
    rows = list(csv.DictReader(text.splitlines()))
    assert [row["answer"] for row in rows[:3]] == ["25", "49.3", "60"]
    assert "".join(row["right"] for row in rows) == "011" + "110"
    remote.open(f"/teach/{code}").press("End lesson")
    wall.shows("59 of 120 games")


def test_a_sent_answer_is_no_draft_and_a_late_one_stays_on_show(site, new_tab, teacher):
    go_to_step(teacher.at().press("Start lesson"), "prediction")
    phone = new_tab(site).open(f"/join/{teacher.code}").press("Join", name="Ann")
    send(phone, "1/4")
    expect(phone.page.locator("#answer")).to_have_value("25")

    phone.page.route("**/*", lambda route: route.abort() if is_poll(route) else route.continue_())
    teacher.press("Next")
    phone.page.fill("#answer", "33")
    phone.button("Send").click()
    phone.shows("You wrote: “33%”")
    assert phone.values("data-step-key") == ["1.3"]  # so it has no step left to follow to


def is_poll(route):
    return route.request.headers.get("dicehall-swap") == "poll"


def test_a_due_time_is_set_and_read_in_each_persons_own_zone(site, new_tab):
    teacher = new_tab(site, timezone_id="Asia/Kolkata")
    code = teacher.create_class()
    teacher.page.get_by_text("Or set it as homework").click()
    day = teacher.page.evaluate("new Date(Date.now() + 3 * 864e5).toISOString().slice(0, 10)")
    teacher.is_accessible().press("Set as homework", due=f"{day}T16:00")
    student = new_tab(site, timezone_id="Asia/Tokyo", locale="en-GB")
    student.open(f"/join/{code}").press("Join", name="Ann").shows("19:30")
