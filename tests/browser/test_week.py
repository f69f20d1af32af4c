"""A teacher's week in Chromium: two sections, a jump, a quick question, the bell and a make-up."""

import csv
import io

import openpyxl
from playwright.sync_api import expect

from bench.servers import wait_until
from tests.rosters.steps import import_roster, sit
from tests.tab import DESKTOP, POLL_UNLESS_LEAVING

ROSTER = "Name,ID,Section\nAnn Lee,1,A\nAl Roy,2,A\nAmy Fox,3,A\nBo Kim,4,B\nBea Ito,5,B\n"
COLUMN = "Dice Hall 1: Is it fair?"


def send(phone, answer):
    if phone.page.locator("[type=radio]").count():
        phone.page.check(f"[value='{answer}']")
    else:
        phone.page.fill("#answer", answer)
    return phone.press("Send")


def start(remote, section):
    remote.page.select_option("#section", section)
    return remote.press("Start lesson")


def jump(remote, step):
    remote.page.select_option("#to", str(step))
    return remote.press("Go to step").shows(f"step {step} of 23")


def comes_to(phone, path):
    def is_there():
        phone.evaluate(POLL_UNLESS_LEAVING)
        phone.page.wait_for_timeout(100)
        return phone.evaluate("location.pathname") == path

    wait_until(is_there, 20)
    phone.page.wait_for_load_state()
    return phone


def test_every_export_has_the_scores_worked_out_by_hand(site, new_tab, teacher, dice):
    import_roster(teacher, ROSTER)
    ann, al, bo = (
        new_tab(site).signed_in_as(sit(teacher, name)).open("/")
        for name in ("Ann Lee", "Al Roy", "Bo Kim")
    )
    remote = new_tab(site).signed_in_as(teacher).open(f"/teach/{teacher.code}")

    # Monday, section A. Amy is away. Short of time, the teacher jumps from step 3 to step 14.
    start(remote, "A").press("Next").shows("0 of 3 have answered").is_accessible()
    send(ann.follows_to(2), "50"), send(al.follows_to(2), "40")
    assert bo.open("/lesson").values("data-step") == []
    remote.press("Next")
    dice("34 " * 5)
    ann.follows_to(3).follow("Play Craps")
    for _ in range(5):
        ann.press("Place wager", wager="1").press("Roll")

    remote.page.check("[name=kind][value=choice]")
    remote.page.fill("#choices", "Lucky\nUnlucky")
    remote.press("Ask now", prompt="How do you feel?").shows("Quick question")
    send(ann.follows_to(24), "Lucky").shows("Sent: Lucky")
    remote.press("Next")
    ann.follows_to(25).shows("You chose “Lucky”")
    remote.press("Next").shows("step 3 of 23")
    comes_to(ann, "/craps").shows("5 of 20 games")

    jump(remote, 14)
    send(ann.follows_to(14), "3-in-9"), send(al.follows_to(14), "3-in-36")
    remote.follow("Grid").shows("Amy Fox").shows("5/20").is_accessible()
    expect(remote.follow("Hide the names").page.locator("main")).not_to_contain_text("Amy")
    remote.open(f"/teach/{teacher.code}").press("End lesson")  # the bell

    # Section B, straight after. It does the prediction, and both of its tasks are pressed through.
    start(remote, "B").press("Next")
    send(bo.open("/lesson"), "45")
    remote.press("Next").press("Next").press("End lesson")

    # Tuesday. Going on comes first, and A does one more question.
    remote.open(f"/teach/{teacher.code}").is_accessible()
    expect(remote.page.locator("main h2").first).to_contain_text("Go on with “Is it fair?”")
    remote.do(remote.page.locator("#unfinished-1 button").click)
    jump(remote, 20)
    send(ann.open("/lesson"), "49.3")
    remote.press("Next").press("End lesson").shows("2 students missed “Is it fair?”")

    # Bea makes up B's one step. Amy makes up only the first of A's four.
    remote.press("Set make-up").shows("A make-up is set for Amy Fox and Bea Ito.")
    amy, bea = (
        new_tab(site).signed_in_as(sit(teacher, name)).open("/") for name in ("Amy Fox", "Bea Ito")
    )
    bea.shows("Make-up: Is it fair?").is_accessible().press("Begin").press("Next")
    send(bea, "30").press("Next").shows("You have finished")
    bea.follow("Go to the menu").shows("Done ✓")
    send(amy.press("Begin").press("Next"), "60").shows("Sent: 60%")
    remote.open(f"/teach/{teacher.code}/runs/1").is_accessible()

    # A had two questions before the bell, one after it, and a task. Each is worth 2.5.
    by_hand = {"Ann Lee": 8.13, "Al Roy": 5, "Amy Fox": 2.5, "Bo Kim": 10, "Bea Ito": 10}

    def download(name):
        return remote.page.request.get(f"{site}/teach/{teacher.code}/{name}").body()

    def rows(name):
        return list(csv.DictReader(io.StringIO(download(name).decode("utf-8-sig"))))

    canvas = rows("gradebook/canvas.csv")
    assert list(canvas[0])[5:] == [COLUMN]
    assert {row["Student"]: float(row[COLUMN]) for row in canvas[1:]} == by_hand
    assert {row["Full name"]: float(row[COLUMN]) for row in rows("gradebook/moodle.csv")} == by_hand
    assert {row["name"]: float(row["total"]) for row in rows("gradebook.csv")} == by_hand
    sheet = openpyxl.load_workbook(io.BytesIO(download("data.xlsx")))["Gradebook"]
    assert {row[0]: row[8] for row in list(sheet.values)[1:]} == by_hand
    quick = [row for row in rows("answers.csv") if row["prompt"] == "How do you feel?"]
    assert [(row["player"], row["answer"]) for row in quick] == [("Ann Lee", "Lucky")]


def test_a_question_in_free_play_reaches_a_locked_wager_and_gives_the_game_back(
    site, new_tab, teacher, dice
):
    dice("22")
    sam = new_tab(site).signed_in_as(teacher.student()).open("/craps")
    sam.press("Place wager", wager="5").press("Roll")
    remote = new_tab(site, viewport=DESKTOP).signed_in_as(teacher).open(f"/teach/{teacher.code}")
    remote.press("Ask now").shows("0 of 1 have answered")
    send(sam.follows_to(1).shows("asks aloud"), "Seven").shows("Sent: Seven")
    remote.press("Back to free play").shows("Teach a lesson")
    assert comes_to(sam, "/craps").values("data-throw") == ["2 2"]


def test_presses_made_offline_go_through_and_the_latest_answer_counts(site, new_tab, teacher):
    teacher.at().press("Set as homework", lesson="craps")
    sam = new_tab(site).signed_in_as(teacher.student()).open("/lesson")

    sam.page.context.set_offline(True)
    sam.button("Next").click()
    sam.shows("Reconnecting").page.context.set_offline(False)
    sam.shows("step 2 of 23").page.context.set_offline(True)
    for answer in ("nonsense", "30", "45"):
        sam.page.locator("#answer").fill(answer)
        sam.button("Send").click()
    sam.page.context.set_offline(False)
    sam.shows("Sent: 45%")
    assert [row["answer"] for row in teacher.export("answers")] == ["45"]


def test_an_open_phone_hears_of_a_rename_a_removal_a_reset_and_a_deletion(site, new_tab, teacher):
    sam, ida = (
        new_tab(site).signed_in_as(teacher.student(name)).open("/rules") for name in ("Sam", "Ida")
    )

    def sees(phone, text):
        def is_shown():
            phone.evaluate(POLL_UNLESS_LEAVING)
            phone.page.wait_for_timeout(100)
            return text in phone.evaluate("document.body?.innerText ?? ''")

        wait_until(is_shown, 20)

    teacher.at("/seats/1").press("Rename", name="Samuel")
    sees(sam, "Samuel")
    sam.open("/craps"), teacher.at("/seats/1").press("remove")
    sees(sam, "has removed this seat")
    teacher.at("/seats/1").press("reset")
    sees(sam, "Your teacher has reset or cleared your seat in Period 1")
    teacher.at("/delete").press("Delete class", confirm="y")
    sees(ida, "Your teacher has deleted the class")


def test_times_are_in_the_reader_s_zone(site, new_tab, teacher):
    teacher.at().press("Set as homework", lesson="craps")
    remote = new_tab(site, timezone_id="Asia/Kolkata").signed_in_as(teacher)
    remote.open(f"/teach/{teacher.code}/runs/1")
    day = remote.evaluate("new Date(Date.now() + 3 * 864e5).toISOString().slice(0, 10)")
    remote.page.fill("#due-1", f"{day}T23:00")
    remote.press("Change due time").shows("11:00 PM GMT+5:30")
    sam = new_tab(site, timezone_id="Asia/Tokyo").signed_in_as(teacher.student())
    sam.open("/").shows("2:30 AM GMT+9")
