import pytest

from tests.visitor import words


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


def test_chances_come_only_with_the_coach_or_when_asked_for(game, dice):
    assert "Win 53% Tie 18% Loss 29%" in words(game.page.find("details", id="chances").extract())
    assert "%" not in game.text
    assert "Roll or stay." in game.press("Coach").text
    dice("66 44")
    assert "Stay. The house must still roll, and you can roll after it." in game.press("Roll").text
    assert words(game.page.select_one(".coach-bars .better")).startswith("Stay best Win")
    assert "worth" not in game.text


def test_the_felt_keeps_every_die_and_shows_the_risk(game, dice):
    def felt():
        faces = [
            "".join(die["href"][-1] for die in game.page.select(f"#{side}-dice use"))
            for side in ("player", "house")
        ]
        return *faces, len(game.page.select(".hand i")), words(game.page.find(id="risk"))

    assert felt() == ("", "", 2, "No roll can bust you yet.")
    dice("66 12 13 11 5 11")
    game.press("Roll")
    assert felt() == ("66", "12", 2, "A roll over 9 would bust you.")
    game.press("Roll")
    assert felt() == ("6613", "1211", 1, "A roll over 5 would bust you.")
    game.press("Roll")
    assert felt() == ("66135", "121111", 1, "Any roll would bust you.")
    assert (
        game.page.find(id="player-strips")["d"]
        == "M3 3H117v10H3zM123 3H157v10H123zM163 3H207v10H163z"
    )


def test_a_finished_game_shows_recent_skill_unless_the_review_is_hidden(teacher, dice):
    sam = teacher.student().open("/vingt-et-un")
    dice("66 44 44 45")
    sam.press("New game").press("Roll").press("Roll").press("Stay")
    assert "50% best moves 0 of 1 with no mistake" in sam.text
    assert "Winner 1 mistake" in sam.open("/history").text
    teacher.set(hidden="review")
    assert "mistake" not in sam.open("/history").text + sam.open("/vingt-et-un").text


def test_whoever_waits_for_the_house_is_offered_the_harder_game(player, teacher, dice):
    def wait_and_roll(visitor):
        dice("66 66 66")
        return visitor.open("/vingt-et-un").press("New game").press("Stay").press("Roll")

    sam = teacher.student()
    for _ in range(3):
        assert "harder" not in player.text
        wait_and_roll(player)
        assert "harder" not in wait_and_roll(sam).text
    assert "A stay is final" in player.press("Play the harder game").text
    dice("66 66")
    assert "harder" not in player.press("Stay").text


def test_a_certain_tie_is_shown_as_one(game, dice):
    dice("66 66 33 33")
    assert "Win 0% Tie 100% Loss 0%" in game.press("Roll").press("Roll").text


def test_a_peek_at_the_coach_counts_as_coached(teacher, dice):
    student = teacher.student().open("/vingt-et-un").press("New game")
    dice("66 44 11")
    student.press("Coach").press("Coach").press("Roll").press("Stay")
    assert [row["coached"] for row in teacher.export("turns") if row["best"]] == ["True", "False"]
    assert teacher.export("students")[0]["decisions"] == "1"
