import re
from itertools import pairwise

import pytest

from tests.analysis.test_coach import Facts
from webapp.analysis import best_play
from webapp.analysis.strategy_grid import EVERY_RULES, grid, how_often_met, in_sentences
from webapp.engine.vingt_et_un import HouseRules

TOTALS = r"((?:\d+|, | or | to )+\d|\d)"


def totals(text):
    runs = [list(map(int, part.split(" to "))) for part in re.split(", | or ", text)]
    return {total for run in runs for total in range(run[0], run[-1] + 1)}


def read(pattern, sentence):
    return [totals(each) for each in re.fullmatch(pattern.replace("#", TOTALS), sentence).groups()]


def as_a_reader_would_play(sentences, you, house):
    waiting, stopped, level = sentences
    assert stopped == (
        "Once the house has 17 or more, roll if you are behind and stay if you are ahead."
    )
    if house >= 17 and you != house:
        return "roll" if you < house else "stay"
    if house >= 17:
        pattern = "If you are level with it then, roll on # and stay on #. On #, do either."
        moves = dict(zip(("roll", "stay", "either"), read(pattern, level), strict=True))
    elif "watch" in waiting:
        pattern = "While the house is below 17, stay and watch. On #, a roll is just as good."
        return "either" if you in read(pattern, waiting)[0] else "stay"
    else:
        pattern = "While the house is below 17, roll on # and stay on #. "
        roll, stay, close, houses = read(pattern + "On #, roll only if the house has #.", waiting)
        moves = {"roll": roll, "stay": stay}
        moves["roll" if house in houses else "stay"] |= close
    (move,) = [move for move, listed in moves.items() if you in listed]
    return move


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_the_sentences_and_the_grid_give_the_best_move_in_every_position(rules):
    sentences, cells = in_sentences(rules), grid(rules).cells
    for game in best_play.decisions(rules):
        you, house = game.player, game.house
        (cell,) = [each for each in cells if you in each.you and house in each.house]
        assert (you, house) in cell.positions
        assert cell.verdict == as_a_reader_would_play(sentences, you, house) == Facts(game).verdict


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_no_two_neighbouring_rows_or_columns_are_left_equal(rules):
    rows = [[cell.verdict for cell in row] for row in grid(rules).rows.values()]
    for lines in (rows, zip(*rows, strict=True)):
        assert all(one != other for one, other in pairwise(lines))


def test_the_usual_grid_has_eight_rows_and_six_columns():
    found = grid(HouseRules())
    assert " ".join(map(str, found.rows)) == "0–9 10–13 14–15 16–17 18 19 20 21"
    assert " ".join(map(str, found.columns)) == "0–16 17 18 19 20 21"


def test_how_often_a_typical_player_meets_a_position():
    met = how_often_met()
    assert met[0, 0] == 1
    assert met[0, 2] == pytest.approx(1 / 4 * 1 / 36)
    assert met[2, 3] == pytest.approx(3 / 4 * 1 / 36 * 2 / 36)
    assert min(met.values()) > 0
