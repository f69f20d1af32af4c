from tests.visitor import Visitor


def test_a_review_marks_mistakes_and_splits_the_result(player, dice):
    dice("66 44 44 45")
    player.open("/vingt-et-un").press("New game").press("Roll").press("Roll").press("Stay")
    text = player.follow("Luck or skill?").text
    assert "Mistake: it cost 0.029. Better to stay." in text
    assert "Starting value, with best play +0.232 Luck of the dice +0.798" in text
    assert "Cost of mistakes −0.029 Result +1.000" in text
    assert "At the start, your chance of winning is 52.6%" in player.follow("Start").text
    assert "After turn 1 of 6" in player.follow("Next").text


def test_a_game_of_craps_can_be_replayed_only_by_its_player(app, player, dice):
    dice("24 34")
    player.play_craps().open("/history").follow("Review game 1")
    assert (player.throws, player.result) == (["2 4", "3 4"], "loss")
    assert "45.5%" in player.text
    other = Visitor(app).open("/").press("Start", name="Al")
    assert other.open(player.path).status == 404
