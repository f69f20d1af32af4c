import pytest

from webapp.engine.game import Action, replay
from webapp.engine.vingt_et_un import HouseRules, VingtEtUn

STAY = ()


def after(player, house, *turns, **rules):
    return replay(VingtEtUn(HouseRules(**rules), player, house), turns)[-1]


@pytest.mark.parametrize(
    ("player", "house", "turns", "result", "reason"),
    [
        (19, 19, [STAY, STAY], "tie", "You and the house both have 19."),
        (21, 20, [STAY, STAY], "win", "Your 21 beats the house's 20."),
        (0, 17, [STAY, STAY], "loss", "The house's 17 beats your 0."),
        (20, 10, [(2,), (1, 1)], "loss", "You went bust with 22."),
        (2, 16, [STAY, (6,)], "win", "The house went bust with 22."),
        (20, 16, [(6,), (6,)], "loss", "You and the house both went bust."),
    ],
)
def test_endings(player, house, turns, result, reason):
    outcome = after(player, house, *turns).outcome
    assert (outcome.result, outcome.reason) == (result, reason)


def test_both_bust_can_be_a_tie():
    assert after(20, 16, (6,), (6,), both_bust="tie").outcome.result == "tie"
    with pytest.raises(ValueError, match="both_bust"):
        HouseRules(both_bust="win")


def test_each_side_drops_to_one_die_by_its_own_total():
    assert after(13, 14).after_action(Action.ROLL).dice_needed == 2
    assert after(14, 13).after_action(Action.ROLL).dice_needed == 1
    assert after(13, 14, STAY).after_action(Action.ROLL).dice_needed == 1
    assert after(14, 13, STAY).after_action(Action.ROLL).dice_needed == 2


def test_the_house_rolls_on_16_and_stays_on_17():
    assert after(20, 16, STAY).actions == ("roll",)
    assert after(20, 17, STAY).actions == ("stay",)


def test_the_house_takes_its_turn_after_the_player_busts():
    game = after(20, 10, (6,))
    assert (game.outcome, game.turn) == (None, "house")


def test_reaching_21_does_not_end_the_game():
    assert after(20, 17, (1,), STAY).actions == ("roll", "stay")


def test_the_player_may_roll_after_staying_unless_a_stay_is_final():
    assert after(0, 0, STAY, (3, 4)).actions == ("roll", "stay")
    assert after(0, 0, STAY, (3, 4), stay_is_final=True).actions == ("stay",)
