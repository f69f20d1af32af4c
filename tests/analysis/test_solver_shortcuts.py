from webapp.analysis import best_play
from webapp.analysis.chance import next_positions
from webapp.engine.game import Action
from webapp.engine.vingt_et_un import HouseRules


def test_one_throw_can_stand_for_its_total_in_vingt_et_un():
    choices = best_play.decisions(HouseRules())
    players_rolls = [game.after_action(Action.ROLL) for game in choices]
    houses_turns = [game.after_action(Action.STAY) for game in choices]
    houses_rolls = [game.after_action(Action.ROLL) for game in houses_turns if game.house < 17]
    assert {game.dice_needed for game in players_rolls + houses_rolls} == {1, 2}
    for game in players_rolls + houses_rolls:
        assert best_play._after_dice(game) == next_positions(game)
