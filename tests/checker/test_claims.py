import pytest

from webapp.grading.checker.claims import claims, results_said


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("You win!!", "win"),
        ("Sorry Sam, the house wins.", "loss"),
        ("House busts, you win", "win"),
        ("Sam beats the house", "win"),
        ("The dealer beats you by #", "loss"),
        ("Winner: House", "loss"),
        ("Loser: House", "win"),
        ("Winner: House, Loser: Sam", "loss"),
        ("The winner is... Sam!", "win"),
        ("Sam is the loser", "loss"),
        ("*** Loser ***", "loss"),
        ("It\N{RIGHT SINGLE QUOTATION MARK}s a draw", "tie"),
        ("A tie goes to the house, so the house wins", "loss"),
        ("House wins: # to #", "loss"),
    ],
)
def test_plain_words_are_sure(line, result):
    assert {claim.result for claim in claims(line) if claim.sure} == {result}


@pytest.mark.parametrize(
    "line",
    [
        "If you go over # you lose",
        "Roll # to win",
        "Wins: #  Losses: #  Ties: #",
        "You have won # games",
        "The house will draw again",
        "Jack wins",
        "Loser: House #, Sam #",
        "You didn't win",
    ],
)
def test_rules_tallies_and_riddles_are_never_sure(line):
    assert not any(claim.sure for claim in claims(line))


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("You busted, so the win goes to the house", "loss"),
        ("This one goes to you", "win"),
        ("Bust! The house thanks you.", "loss"),
        ("House is closer to #.", "loss"),
        ("Winner: none", "tie"),
        ("Dead heat", "tie"),
    ],
)
def test_roundabout_words_are_read(line, result):
    assert results_said([line]) == {result}
