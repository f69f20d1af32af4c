import random
import time
from fractions import Fraction

from tests.visitor import words
from webapp.views.shared.wording import adding_up


def test_the_sitting_is_summed_up_with_what_the_edge_predicted(player, dice):
    dice("11 34 34 11 24 33 66 44 44 45")
    player.play_craps("1000").press("Start over").play_craps("50").play_craps("50")
    player.open("/table").press("Field").press("Roll").press("Pass", chip="100").press(
        "Roll"
    ).press("Roll")
    player.open("/vingt-et-un").press("New game").press("Roll").press("Roll").press("Stay")
    craps, vingt_et_un, table = map(words, player.open("/goodbye").page.select(".card"))
    # 7/495 of $1100; and 1/18 of $10 with 7/495 of $100.
    assert craps == "Craps 2 won · 1 lost House edge on $1100 −$15.56 Luck −$884.44 Result −$900"
    assert "House edge on $110 −$1.97 Luck +$121.97 Result +$120" in table
    assert "expects +0.23 Luck +0.80 Mistakes −0.03 Wins minus losses +1.00" in vingt_et_un
    assert (
        "In this sitting you lost $780. On your fresh bankroll alone: Congratulations"
        in player.text
    )
    assert "Your latest bankroll was $1000" in player.text


def test_a_long_break_begins_a_new_sitting(player, dice, monkeypatch):
    dice("11 34")
    player.play_craps()
    later = time.time() + 2 * 3600
    monkeypatch.setattr("time.time", lambda: later)
    assert "1 won · 0 lost" in player.play_craps().press("Quit").text
    assert "you won $100. Counting earlier sittings too: You finished exactly even" in player.text


def test_nothing_is_summed_up_before_a_game(player):
    assert "sitting" not in player.press("Quit").text


def test_rounded_parts_always_add_up_and_stay_near():
    chance = random.Random(1)
    for _ in range(500):
        parts = [Fraction(chance.randint(-9999, 9999), 7001) for _ in range(3)]
        parts += [Fraction(0), -1 - sum(parts)]
        rounded = adding_up(parts, 3)
        assert (sum(rounded), rounded[3]) == (-1, 0)
        assert all(abs(a - b) < Fraction(1, 1000) for a, b in zip(parts, rounded, strict=True))


def test_the_headline_fits_what_was_played(player, dice):
    def headline():
        return words(player.open("/goodbye").page.select_one(".hero"))

    dice("66 33 66 66 34")
    player.open("/vingt-et-un").press("New game").press("Stay to the end")
    assert headline() == "Goodbye, Zoë You lost your game of Vingt-et-un. Thanks for playing!"
    player.open("/vingt-et-un").press("New game").press("Stay to the end")
    assert "You won 1 of your 2 games of Vingt-et-un." in headline()
    assert "even" not in headline()
    player.play_craps()
    assert "You won money." in headline()
    assert "of Vingt-et-un" in headline()
