import pytest

from webapp.engine import bankroll
from webapp.engine.craps import Craps
from webapp.engine.game import IllegalMove


@pytest.mark.parametrize(
    ("total", "result"), [(7, "win"), (11, "win"), (2, "loss"), (3, "loss"), (12, "loss")]
)
def test_the_first_throw_can_decide(total, result):
    assert Craps().after_total(total).outcome.result == result


@pytest.mark.parametrize("point", [4, 5, 6, 8, 9, 10])
def test_with_a_point_only_the_point_and_seven_matter(point):
    game = Craps().after_total(point)
    assert (game.point, game.outcome) == (point, None)
    assert game.after_total(point).outcome.result == "win"
    assert game.after_total(7).outcome.result == "loss"
    assert {game.after_total(total) for total in set(range(2, 13)) - {point, 7}} == {game}


@pytest.mark.parametrize("total", [1, 13])
def test_impossible_totals_are_refused(total):
    with pytest.raises(IllegalMove, match="cannot add up"):
        Craps().after_total(total)


@pytest.mark.parametrize(
    ("balance", "message"),
    [
        (1001, "Congratulations! You won money."),
        (999, "Sorry you lost money. Better luck next time!"),
        (1000, "You finished exactly even. Thanks for playing!"),
    ],
)
def test_closing_messages(balance, message):
    assert bankroll.closing_message(balance, 1000) == message
