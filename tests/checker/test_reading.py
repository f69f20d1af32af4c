import pytest

from webapp.engine.game import Result
from webapp.grading.checker import reading
from webapp.grading.checker.hand_out import Wording
from webapp.grading.checker.screen import Screen, printed


def screen(text):
    return Screen(printed(line, 1) for line in text.splitlines())


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("Sam wins!", "win"),
        ("The house is bust. You win!", "win"),
        ("Result: Winner", "win"),
        ("The winner is Max", "loss"),
        ("Dealer wins with 20", "loss"),
        ("You did not win", "loss"),
        ("Too bad.\nWant to win it back?", "loss"),
        ("Nobody wins, a draw", "tie"),
        ("Bravo, House! You are the winner!\nThe house wins.", None),
        ("Congratulations, you lost!", None),
        ("Vous gagnez", None),
    ],
)
def test_words_pass_for_one_result_or_for_none(text, result):
    passing = [each for each in Result if reading.states(screen(text), each).is_ok]
    assert passing == [result] * bool(result)


@pytest.mark.parametrize(
    ("text", "is_said"),
    [
        ("*** WINNER ***", True),
        ("You have 20. Winner! Well played.", True),
        ("Winner: the house", False),
        ("House: winner", False),
        ("You are the winner", False),
    ],
)
def test_the_hand_outs_wording_counts_only_as_a_sentence_of_its_own(text, is_said):
    assert screen(text).says(Wording.WINNER) == is_said
