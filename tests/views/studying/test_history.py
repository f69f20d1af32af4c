def test_history_is_paged_newest_first(player, dice):
    dice("34 " * 22)
    for _ in range(22):
        player.play_craps("10")
    assert [each.text for each in player.open("/history").page("h3")][::19] == [
        "Game 22 · Craps",
        "Game 3 · Craps",
    ]
    assert "House edge on $220 −$3.11 Luck +$223.11 Result +$220" in player.text
    assert len(player.follow("Older").page("h3")) == 2
    assert player.open("/history", page=3).status == 404
    assert "Nothing yet" in player.open("/history", game="table").text


def test_the_fairness_test_appears_only_with_enough_throws(player, dice):
    dice("22 " + "33 " * 177 + "22")
    assert "179 throws so far" in player.play_craps().open("/history").text
    assert "Are these dice fair?" not in player.text
    dice("34")
    assert "Are these dice fair? They look unusual." in player.play_craps().open("/history").text
