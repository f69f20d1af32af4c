import time

import pytest

from tests.visitor import words
from webapp.play.audit import audit


@pytest.fixture
def craps(player):
    return player.open("/craps")


@pytest.fixture
def on_four(craps, dice):
    dice("13")
    return craps.press("Place wager", wager="100").press("Roll")


def typed_wager(visitor):
    return visitor.page.find("input", {"name": "wager"})["value"]


def test_a_game_throw_by_throw(on_four, dice):
    assert (on_four.balance, on_four.throws, on_four.result) == (1000, ["1 3"], None)
    assert "You rolled 4. Your point is 4." in on_four.text
    assert "from here 33% of the time" in words(on_four.page.select_one("details:not([open])"))
    dice("56 22")
    on_four.press("Roll").press("Roll")
    assert (on_four.balance, on_four.throws, on_four.result) == (1100, ["1 3", "5 6", "2 2"], "win")
    assert "You win!! Your new bank balance is $1100." in on_four.text
    assert typed_wager(on_four) == "100"
    assert "Congratulations" in on_four.press("Quit").text


def test_roll_to_the_end(on_four, dice):
    dice("11 66 34")
    on_four.press("Roll to the end")
    assert (on_four.balance, len(on_four.throws), on_four.result) == (900, 4, "loss")
    assert "Sorry you lost money. Better luck next time!" in on_four.press("Quit").text


@pytest.mark.parametrize(
    ("text", "wager"), [(" 100 ", 100), ("$100", 100), ("100.00", 100), ("1,000", 1000)]
)
def test_ordinary_wagers(craps, text, wager):
    assert f"Wager ${wager} " in craps.press("Place wager", wager=text).text


def test_refused_wagers_change_nothing_and_stay_in_the_field(craps):
    version = craps.form("Place wager")[2]["version"]
    for text, cause in {
        "0": "Cannot wager less than $1.",
        "-50": "Cannot wager less than $1.",
        "1001": "Cannot wager more than $1000.",
        "10.5": "whole number",
        "abc": "must be a number",
        "nan": "must be a number",
        "": "missing",
        "9" * 5000: "too large",
        "1.000": "ambiguous",
        "1,00": "ambiguous",
    }.items():
        assert cause in craps.press("Place wager", wager=text).alert
        assert typed_wager(craps) == text
        assert craps.form("Place wager")[2]["version"] == version


def test_chips_fill_in_the_wager_without_a_script(craps):
    assert typed_wager(craps.follow("All")) == "1000"


def test_a_form_sent_twice_throws_once(on_four, dice):
    dice("55")
    roll = on_four.form("Roll")
    on_four.send(roll).send(roll)
    assert (on_four.status, on_four.throws) == (200, ["1 3", "5 5"])
    assert on_four.alert == ""


def test_two_tabs_cannot_both_wager_everything(craps):
    other = craps.tab().open("/craps")
    craps.press("Place wager", wager="1000")
    other.press("Place wager", wager="999")
    assert other.status == 200
    assert "Wager $1000" in other.text


def test_the_game_survives_a_restart(on_four, make_app, dice):
    dice("22")
    assert on_four.move_to(make_app()).press("Roll").throws == ["1 3", "2 2"]


def test_an_older_cookie_does_not_undo_a_loss(on_four, dice):
    dice("34")
    older = on_four.cookie
    on_four.press("Roll").cookie = older
    assert on_four.open("/craps").balance == 900


def test_there_is_no_escape_from_a_wager(on_four):
    assert "only when you are broke" in on_four.press("Roll", move="start-over").alert
    assert "locked" in on_four.press("Roll", move="wager", wager="1").alert
    assert "$100 of that is still at stake" in on_four.press("Quit").text
    assert on_four.open("/craps").throws == ["1 3"]


def test_illegal_moves_say_so(craps):
    assert "Place a wager before" in craps.press("Place wager", move="roll").alert
    assert "not one of this page's buttons" in craps.press("Place wager", move="cheat").alert


def test_going_broke_and_starting_over(craps, dice):
    dice("11")
    craps.play_craps("1000")
    assert (craps.balance, craps.buttons) == (0, ["Start over", "Quit"])
    assert "Sorry, you're broke!" in craps.press("Start over", move="wager", wager="1").alert
    assert craps.press("Start over").balance == 1000
    assert "exactly even" in craps.press("Quit").text
    assert "Lost $1000" in craps.open("/history").text
    assert "Started over with $1000" in craps.text


def test_a_tab_left_open_for_three_hours_still_works(on_four, dice, monkeypatch):
    later = time.time() + 3 * 3600
    monkeypatch.setattr("time.time", lambda: later)
    dice("22")
    assert on_four.press("Roll").result == "win"


def test_a_wager_can_be_changed_until_the_first_throw(teacher, dice, database):
    sam = teacher.student().open("/craps").press("Place wager", wager="1000")
    change = sam.form("Change wager")
    assert typed_wager(sam.send(change).send(change)) == "1000"
    assert (sam.balance, sam.alert) == (1000, "")
    dice("13 22")
    sam.press("Place wager", wager="10").press("Roll")
    assert "Change wager" not in sam.buttons
    assert "locked" in sam.press("Roll", move="change-wager").alert
    assert sam.press("Roll").balance == 1010
    assert "no wager to change" in sam.press("Quit", move="change-wager").alert
    rows = [(row["action"], row["stake"], row["game_number"]) for row in teacher.export("turns")]
    assert rows[:3] == [("wager", "1000", "1"), ("change-wager", "1000", "1"), ("wager", "10", "1")]
    assert [row["wager"] for row in teacher.export("games")] == ["10"]
    assert audit(database).problems == []


def test_a_changed_wager_never_gives_two_games_one_number(teacher, dice):
    sam = teacher.student().open("/craps").press("Place wager", wager="5")
    dice("66 66 34")
    sam.tab().open("/vingt-et-un").press("New game").press("Stay to the end")
    sam.press("Change wager").press("Place wager").press("Roll")
    assert [row["game_number"] for row in teacher.export("games")] == ["2", "3"]
