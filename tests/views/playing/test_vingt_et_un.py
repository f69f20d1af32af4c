import pytest


@pytest.fixture
def game(player):
    return player.open("/vingt-et-un").press("New game")


def test_nineteen_against_nineteen_is_a_tie(game, dice):
    dice("66 55 11 45")
    assert "Roll one die" in game.press("Roll").press("Roll").text
    dice("5")
    game.press("Roll").press("Stay")
    assert game.throws == ["6 6", "5 5", "1 1", "4 5", "5", "", "", ""]
    assert game.values("data-by") == ["player", "house"] * 4
    assert game.result == "tie"
    assert "Tie! You and the house both have 19." in game.text
    assert "0 won · 1 tied · 0 lost" in game.text
    assert "New game" in game.buttons


def test_staying_to_the_end_is_a_series_of_judged_stays(game, dice):
    dice("66 33")
    game.press("Stay to the end")
    assert (game.throws, game.result) == (["", "6 6", "", "3 3", "", ""], "loss")
    assert [each.text for each in game.page.select(".rounds b")] == [
        "0",
        "12",
        "0",
        "18",
        "0",
        "18",
    ]
    # Against 0 and 12 both moves are equal, so only the last stay was a real choice.
    assert "without the coach: 0 of 1" in game.open("/history").text


def test_a_game_keeps_the_house_rules_that_it_began_with(player, dice):
    player.open("/vingt-et-un").press("New game", stay_is_final="y", both_bust="tie")
    assert "Finish this game" in player.press("Roll", move="new").alert
    dice("66 66")
    assert player.press("Stay").result == "win"
    dice("66 66 66 66")
    assert player.press("New game").press("Roll").press("Roll").result == "tie"


def test_illegal_moves_say_so(player):
    assert "Start a new game" in player.open("/vingt-et-un").press("New game", move="roll").alert
    assert "choose one of loss, tie" in player.press("New game", both_bust="win").alert


def test_the_coach_gives_the_move_its_reason_and_what_each_is_worth(game, dice):
    assert "worth" not in game.text
    assert "With best play Win 52.6% Tie 18.0% Loss 29.4%" in game.text
    assert game.press("Coach").text.count("worth +0.232") == 2
    assert "Roll or stay." in game.text
    dice("66 44")
    assert "Stay. The house must still roll, and you can roll after it." in game.press("Roll").text
    assert ("Roll worth +0.163" in game.text, "Stay worth +0.193" in game.text) == (True, True)


def test_a_certain_tie_is_shown_as_one(game, dice):
    dice("66 66 33 33")
    assert "Win 0.0% Tie 100.0% Loss 0.0%" in game.press("Roll").press("Roll").text


def test_a_peek_at_the_coach_counts_as_coached(teacher, dice):
    student = teacher.student().open("/vingt-et-un").press("New game")
    dice("66 44 11")
    student.press("Coach").press("Coach").press("Roll").press("Stay")
    assert [row["coached"] for row in teacher.export("turns") if row["best"]] == ["True", "False"]
    assert teacher.export("students")[0]["decisions"] == "1"
