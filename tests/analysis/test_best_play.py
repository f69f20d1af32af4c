from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.test_contract import ALL_RULES
from webapp.analysis import best_play
from webapp.analysis.review import review
from webapp.analysis.student import exact_chances
from webapp.engine.dice import every_throw
from webapp.engine.game import Action, after_turn
from webapp.engine.vingt_et_un import HouseRules, VingtEtUn


def rounded(chances):
    return [round(float(each), 9) for each in (chances.win, chances.tie, chances.loss)]


def test_the_reference_figures():
    assert rounded(best_play.chances(VingtEtUn())) == [0.525945635, 0.179748691, 0.294305674]
    final = VingtEtUn(HouseRules(stay_is_final=True))
    assert rounded(best_play.chances(final)) == [0.507678086, 0.165689683, 0.326632231]
    like_the_house = best_play.chances_staying_at(17, HouseRules())
    assert rounded(like_the_house) == [0.413984876, 0.166497741, 0.419517383]


def test_waiting_pays_at_12_against_8():
    game = VingtEtUn(player=12, house=8)
    assert round(float(best_play.worth(game, Action.STAY)), 6) == 0.192635
    assert round(float(best_play.worth(game, Action.ROLL)), 6) == 0.163302


def test_at_18_against_18_neither_move_is_a_mistake():
    game = VingtEtUn(player=18, house=18)
    assert [best_play.worth(game, action) for action in Action] == [0, 0]
    assert (best_play.verdict(game), best_play.best_action(game)) == ("either", "stay")


def test_how_often_the_house_busts():
    finishes = best_play.house_finishes()
    assert sum(finishes.values()) == 1
    assert round(float(sum(p for total, p in finishes.items() if total > 21)), 6) == 0.105509


@given(st.sampled_from(ALL_RULES), st.randoms(use_true_random=True))
def test_result_is_starting_value_plus_luck_minus_mistakes(rules, random):
    game, turns = VingtEtUn(rules), []
    while not game.over:
        dice = game.after_action(random.choice(game.actions)).dice_needed
        turns.append(random.choice(every_throw(dice)))
        game = after_turn(game, turns[-1])
    found = review(rules, turns)
    assert found.starting_value + found.luck - found.cost == game.outcome.result.score
    assert all(turn.cost == 0 for turn in found.turns if turn.before.turn == "house")
    assert all(turn.luck == 0 for turn in found.turns if not turn.throw)


def test_staying_on_a_certain_loss_costs_what_a_roll_was_worth():
    # At 20 against 21, only a 1 saves the game, and then it is a tie.
    found = review(HouseRules(), [(6, 6), (6, 6), (4, 4), (4, 5), (), ()])
    assert (found.turns[4].cost, found.turns[4].better) == (Fraction(1, 6), "roll")


def test_a_students_strategy_gets_its_exact_chances():
    chances = exact_chances(lambda you, house: "Roll" if you < 17 else "stay")
    assert rounded(chances) == [0.413984876, 0.166497741, 0.419517383]
    with pytest.raises(ValueError, match="you=0 and house=0 your strategy returned None"):
        exact_chances(lambda you, house: None)
