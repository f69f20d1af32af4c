"""In the systems task everyone starts alike, and is tabled by what they really wagered."""

import pytest

from tests.lessons.room import read, with_steps
from webapp.lessons.catalog import LESSONS
from webapp.play.audit import audit
from webapp.play.bankroll import StartOver
from webapp.play.craps import PlaceWager, Roll

FRESH = 'key = "try"; play = "craps"; games = 2; fresh_bankroll = true'
HELLO = 'key = "hello"; show = "Hello"'


def wager(room, dice, name, games):
    """Play games written as wagers, with a minus for each one that is lost."""
    for amount in games:
        dice("34" if amount > 0 else "11")
        room.make(name, PlaceWager(abs(amount))).make(name, Roll())
        if not room.read_seat(name).state.balance:
            room.make(name, StartOver())


def balances(room, *names):
    return [room.read_seat(name).state.balance for name in names]


@pytest.mark.parametrize(
    ("games", "played"),
    [
        ([-10, -20, 40, 10], "Martingale"),
        ([10, 10], "Martingale"),
        ([-10, -10, 10], "Flat"),
        ([-10, -20, -30, 40], "D'Alembert"),
        ([-10, -20, -40, -80, -160, -320, -370, 10], "Martingale"),
        ([-10, 500], "Own wagers"),
        ([1000], "Own wagers"),
    ],
)
def test_a_student_who_chose_the_martingale_is_tabled_by_their_wagers(room, dice, games, played):
    room.start(LESSONS["systems"]).go_to("system").answer(Ann="martingale").next()
    wager(room, dice, "Ann", games)
    assert [row[0] for row in room.slide("by-hand").figure.rows if row[1]] == [played]
    assert audit(room.database).problems == []


def test_a_group_is_refilled_once_and_nobody_else_is(room, dice):
    room.enrol(A="Ann Al", B="Bo")
    for name, amount in (("Ann", -300), ("Al", 50), ("Bo", -1)):
        wager(room, dice, name, [amount])
    room.start(read(with_steps(HELLO, FRESH)), "A").next()
    assert balances(room, "Ann", "Al", "Bo") == [1000, 1000, 999]
    wager(room, dice, "Ann", [-10])
    assert balances(room.next(-1).next(), "Ann") == [990]
    assert audit(room.database).problems == []


@pytest.mark.parametrize("steps", [(FRESH,), (HELLO, FRESH)], ids=["first", "later"])
def test_homework_refills_a_student_when_they_reach_the_task(room, dice, steps):
    wager(room, dice, "Ann", [-300])
    room.set_homework(read(with_steps(*steps)))
    if HELLO in steps:
        assert balances(room, "Ann") == [700]
        room.go_on("Ann")
    assert balances(room, "Ann") == [1000]
