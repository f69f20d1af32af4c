from fractions import Fraction
from math import comb

import pytest

from tests.views.lessons.conftest import go_to_step
from tests.visitor import words
from webapp.analysis.lab import trials
from webapp.analysis.lab.trials import SYSTEMS, chance_house_is_ahead, next_wager, trial
from webapp.lessons.figures.systems import LONGER_GAMES, losing_streak

WIN, LOSS = "34", "11"


def go(teacher, key):
    return go_to_step(teacher, key, "systems")


def hint(student):
    return words(student.page.select_one("#signpost small"))


@pytest.fixture
def ann(teacher):
    student = teacher.student("Ann")
    teacher.at().press("Start lesson", lesson="systems")
    return student


@pytest.mark.parametrize(
    ("system", "wagers"),
    [
        ("flat", [10, 10, 10, 10, 10, 10]),
        ("martingale", [20, 40, 10, 10, 10, 10]),
        ("paroli", [10, 10, 20, 40, 10, 20]),
        ("dalembert", [20, 30, 20, 10, 10, 10]),
    ],
)
def test_each_system_after_two_losses_and_four_wins(system, wagers):
    wager, asked = 10, []
    for won in (False, False, True, True, True, True):
        asked.append(wager := next_wager(system, wager, won))
    assert asked == wagers


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_system_starts_afresh_after_a_wager_that_it_never_makes(system):
    assert {next_wager(system, wager, False) for wager in (1, 15, 10**15 + 1)} == {10}


def test_a_wager_from_before_the_task_does_not_set_the_martingale_off(teacher, dice):
    ann = teacher.student()
    dice(f"{WIN} {LOSS}")
    ann.play_craps("40").play_craps("40")
    go(teacher.at().press("Start lesson", lesson="systems"), "by-hand")
    assert hint(ann.open("/craps")) == "Martingale says: wager $10."


def test_the_phone_says_what_to_wager(teacher, ann, dice):
    go(teacher, "system")
    ann.open("/lesson").press("Send", answer="dalembert")
    go(teacher, "by-hand")
    assert hint(ann.open("/craps")) == "D'Alembert says: wager $10."
    ann.press("Place wager", wager="10")
    assert hint(ann) == "D'Alembert: next $10 if you win, $20 if not."
    dice(f"{LOSS} {LOSS}")
    assert hint(ann.press("Roll")) == "D'Alembert says: wager $20."
    assert hint(ann.play_craps("20")) == "D'Alembert says: wager $30."
    assert "D'Alembert10−$30" in teacher.at("/projector").text.replace(" ", "")


def test_everyone_starts_alike_and_the_box_follows_the_system(teacher, dice):
    dice(f"{LOSS} " * 3 + WIN)
    ann = teacher.student().play_craps("300")
    go(teacher.at().press("Start lesson", lesson="systems"), "by-hand")
    assert "Everyone starts this task with $1000." in ann.open("/craps").text
    for _ in range(3):
        ann.press("Place wager").press("Roll")
    assert [row["wager"] for row in teacher.export("games")] == ["300", "10", "20", "40"]
    assert (ann.balance, ann.page.select_one("#wager")["value"]) == (1010, "10")


def test_a_latecomer_gets_the_martingale_and_meets_its_catch(teacher, ann, dice):
    go(teacher, "by-hand")
    dice(f"{LOSS} " * 7)
    for wager in losing_streak():
        assert hint(ann.open("/craps")) == f"Martingale says: wager ${wager}."
        ann.play_craps(str(wager))
    assert hint(ann) == "Martingale wants $640. Wager the $370 you have."
    assert hint(ann.play_craps("370").press("Start over")) == "Martingale says: wager $10."
    assert "0 of 1 player came out ahead" in go(teacher, "evening").text
    assert "you wagered $1000. Your result: −$1000." in ann.open("/lesson").text


def test_a_lucky_class_in_points_is_told_so(teacher, ann, dice):
    teacher.set(points="y")
    go(teacher, "by-hand")
    dice(WIN)
    ann.play_craps("10")
    assert "We have wagered 10 points, and are 10 points up." in go(teacher, "evening").text
    assert "$" not in go(teacher, "catch").text


def test_the_crowds_bear_out_what_the_slides_say():
    crowd = trial("martingale")
    assert 0.75 < crowd.ahead / crowd.plan.players < 0.85
    assert 0.03 < crowd.broke / crowd.plan.players < 0.1
    assert max(crowd.gains) <= 200 < crowd.won < crowd.lost
    for system in SYSTEMS:
        assert trial(system).edge.low < 7 / 495 < trial(system).edge.high
    longer = [trial("martingale", games) for games in LONGER_GAMES]
    broke = [each.broke / each.plan.players for each in longer]
    assert broke == sorted(broke)
    assert broke[-1] > 0.75


def test_a_slide_simulates_at_most_once(teacher, ann, monkeypatch):
    first = go(teacher, "few-lose").text
    monkeypatch.setattr(trials, "simulate", None)
    assert teacher.at("/projector").text == first


def test_the_chance_that_the_house_is_ahead():
    win = Fraction(244, 495)
    exact = sum(comb(100, wins) * win**wins * (1 - win) ** (100 - wins) for wins in range(50))
    assert chance_house_is_ahead(100) == pytest.approx(exact)
