"""Two lessons to their ends, with a teacher, a projector and phones that must all agree."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.tab import DESKTOP
from webapp.lessons.catalog import LESSONS

NAMES = ("Ann", "Bo")
OUTCOMES = {
    ("fair", "fair"): "cleared",
    ("fair", "loaded"): "false alarm",
    ("loaded", "fair"): "missed",
    ("loaded", "loaded"): "caught",
}


@pytest.fixture
def wall(site, new_tab, teacher):
    return new_tab(site, viewport=DESKTOP).signed_in_as(teacher)


@pytest.fixture
def phones(site, new_tab, teacher):
    return {name: new_tab(site).signed_in_as(teacher.student(name)).open("/") for name in NAMES}


def steps(teacher, wall, lesson):
    """Give each step's key while it is on the projector, which it must fit."""
    teacher.at().press("Start lesson", lesson=lesson)
    wall.open(f"/teach/{teacher.code}/projector")
    for number, step in enumerate(LESSONS[lesson].steps, 1):
        if number > 1:
            wall.press("Next")
        expect(wall.page.locator("[data-step]")).to_have_attribute("data-step", str(number))
        assert wall.page.evaluate("document.documentElement.scrollHeight <= innerHeight"), step.key
        yield step.key


def follows(phone, wall):
    """Wait until the phone has come to the projector's step by itself."""
    return phone.follows_to(*wall.values("data-step"))


def choose(phone, wall, answer):
    follows(phone, wall).page.check(f"[name=answer][value={answer}]")
    phone.press("Send").shows("Sent")


def answers(teacher, question):
    rows = teacher.export("answers")
    return {row["player"]: row["answer"] for row in rows if row["question"] == question}


def test_the_loaded_die(teacher, wall, phones):
    dealt = {}
    for key in steps(teacher, wall, "loaded-die"):
        if key in ("first-throws", "second-throws"):
            for name, phone in phones.items():
                follows(phone, wall).follow("Play")
                for _ in range(6):
                    phone.do(phone.page.locator("#main-button").click)
                phone.shows("That is all")
                turns = [row for row in teacher.export("turns") if row["player"] == name]
                deal, *rolls = [r for r in turns if r["game_number"] == turns[-1]["game_number"]]
                faces = Counter(row["die_1"] for row in rolls)
                assert phone.values("data-face-count") == [str(faces[face]) for face in "123456"]
                dealt[name] = deal["action"].removeprefix("deal-")
        elif key.endswith("-verdict"):
            choose(phones["Ann"], wall, "fair")
            choose(phones["Bo"], wall, "loaded")
        elif key.endswith("-reveal"):
            verdicts = answers(teacher, key.replace("reveal", "verdict"))
            cases = Counter((dealt[name], verdicts[name]) for name in NAMES)
            boxes = wall.page.locator(".truth :is(.correct, .mistake) b")
            expect(boxes).to_have_text([str(cases[case]) for case in OUTCOMES])
            for name, phone in phones.items():
                die, verdict = dealt[name], verdicts[name]
                truth = f"Your die was {die}. You called it {verdict}: {OUTCOMES[die, verdict]}."
                follows(phone, wall).shows(truth)
    wall.shows("A die can pass the test and still be loaded.")


def test_the_systems(teacher, wall, phones, dice):
    ann, bo = phones.values()
    for key in steps(teacher, wall, "systems"):
        if key == "system":
            choose(ann, wall, "martingale")
            choose(bo, wall, "paroli")
        elif key == "by-hand":
            for phone, wagers in ((ann, (10, 20, 40)), (bo, (10, 10, 10))):
                dice("11 11 34")
                follows(phone, wall).follow("Play")
                for wager in wagers:
                    phone.shows(f"says: wager ${wager}.").press("Place wager")
                    phone.press("Roll")
        elif key == "evening":
            games = teacher.export("games")
            assert sum(int(row["wager"]) for row in games) == 100
            assert [games[last]["balance_after"] for last in (2, 5)] == ["1010", "990"]
            wall.shows("1 of 2 players came out ahead.").shows("$100, and are exactly even")
            expect(wall.page.locator(".plot circle")).to_have_count(2)
            follows(ann, wall).shows("you wagered $70. Your result: +$10.")
            follows(bo, wall).shows("you wagered $30. Your result: −$10.")
        elif key == "cheapest":
            choose(ann, wall, "flat")
            choose(bo, wall, "same")
            expect(wall.page.locator("[data-count]")).to_have_text(list("10001"))
            assert answers(teacher, "cheapest") == {"Ann": "flat", "Bo": "same"}
    wall.shows("The house needs no luck.")
