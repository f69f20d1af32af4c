from tests.visitor import Visitor


def test_history_is_paged_newest_first(player, dice):
    dice("34 " * 22)
    for _ in range(22):
        player.play_craps("10")
    assert [each.text for each in player.open("/history").page("h3")][::19] == [
        "Game 22 · Craps",
        "Game 3 · Craps",
    ]
    assert "House edge on $220 −$3.11 Luck +$223.11 Result +$220.00" in player.text
    assert len(player.follow("Older").page("h3")) == 2
    assert player.open("/history", page=3).status == 404
    assert "Nothing yet" in player.open("/history", game="table").text


def test_the_fairness_test_appears_only_with_enough_throws(player, dice):
    dice("22 " + "33 " * 177 + "22")
    assert "179 throws so far" in player.play_craps().open("/history").text
    assert "Are these dice fair?" not in player.text
    dice("34")
    assert "Are these dice fair? They look unusual." in player.play_craps().open("/history").text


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
