"""One press is one move, however its request and reply fare."""

import json

import pytest

from webapp.play import making


@pytest.fixture
def wagered(player):
    return player.open("/craps").press("Place wager", wager="100")


def test_the_script_gets_the_new_page_in_one_request(wagered, dice):
    dice("34")
    response = wagered.swap("Roll")
    assert (response.status_code, wagered.result, wagered.balance) == (200, "win", 1100)
    assert not wagered.page.head


def test_without_the_script_a_move_is_redirected(wagered, dice):
    dice("34")
    _, action, sent = wagered.form("Roll")
    assert wagered.client.post(action, data=sent).status_code == 303


def test_a_repeat_of_any_move_shows_its_result(teacher, dice):
    student = teacher.set(odds_limit="10x").student()
    dice("34 66 44 11")
    for path, labels in {
        "/craps": ["Place wager", "Roll"],
        "/vingt-et-un": ["New game", "Coach", "Roll"],
        "/table": [
            "Field",
            "Roll",
            "Repeat bets",
            "Any Seven",
            "Undo",
            "Pass",
            "Take down",
            "Field",
            "Take down all",
        ],
    }.items():
        student.open(path)
        for label in labels:
            form = student.form(label, **({"wager": "5"} if label == "Place wager" else {}))
            first = student.send(form).text
            assert student.send(form).text == first, label


def test_a_repeat_that_loses_the_race_shows_the_winners_result(wagered, dice, monkeypatch):
    roll, make = wagered.form("Roll"), making.make

    def let_a_twin_go_first(session, move):
        monkeypatch.setattr(making, "make", make)
        with session.database.writing() as connection:
            making.make_for(connection, session.seat, move)
        return make(session, move)

    monkeypatch.setattr(making, "make", let_a_twin_go_first)
    dice("22 34")
    assert (wagered.send(roll).throws, wagered.alert) == (["2 2"], "")


def test_an_older_repeat_says_that_it_was_made(wagered, dice):
    dice("22 33")
    roll = wagered.form("Roll")
    wagered.send(roll).press("Roll").send(roll)
    assert ("already been made" in wagered.text, wagered.alert) == (True, "")


def test_a_different_move_from_an_old_page_changes_nothing(wagered, dice):
    dice("22")
    to_the_end = wagered.form("Roll to the end")
    assert "nothing changed" in wagered.press("Roll").send(to_the_end).alert


def test_a_move_in_one_game_leaves_the_others_pages_usable(wagered, dice):
    race, table = wagered.tab().open("/vingt-et-un"), wagered.tab().open("/table")
    dice("22 66 44")
    roll = wagered.form("Roll")
    assert not race.press("New game").alert
    assert not table.press("Field").alert
    assert wagered.send(roll).throws == ["2 2"]
    assert race.press("Roll").throws == ["6 6", "4 4"]
    assert (wagered.send(roll).throws, wagered.alert) == (["2 2"], "")
    assert "more since" not in wagered.text


def test_money_that_another_game_has_taken_cannot_be_wagered(player):
    player.open("/craps").tab().open("/table").press("Field", stake="600")
    assert "more than $400" in player.press("Place wager", wager="1000").alert


def test_a_new_round_puts_every_page_out_of_date(teacher):
    sam = teacher.student().open("/craps")
    teacher.at("/new-round").press("Start the new round")
    assert "nothing changed" in sam.press("Place wager", wager="5").alert


def test_a_typed_wager_outlasts_a_game_in_another_tab(player, dice):
    player.open("/craps").tab().open("/craps").press("Place wager", wager="500")
    assert "nothing changed" in player.press("Place wager", wager="37").alert
    dice("22 22")
    player.press("Roll").press("Roll")
    assert player.page.find(id="wager")["value"] == "37"


def test_a_redirect_is_left_to_the_script_with_its_message(wagered):
    wagered.tab().open("/seat").press("New player").press("Start", name="Al")
    response = wagered.swap("Roll")
    assert (response.status_code, response.headers["Dicehall-Location"]) == (204, "/")
    wagered.client.get("/", headers={"Dicehall-Swap": "poll"})
    assert "nothing changed" in wagered.open("/").alert


def cues(visitor):
    return json.loads(*visitor.values("data-reveal"))


def test_a_throw_is_revealed_within_its_time(wagered, dice):
    dice("24")
    wagered.swap("Roll")
    reveal = cues(wagered)
    assert [cue[1:] for cue in reveal["cues"][1:]] == [
        ["tumble", "dice", 2, 4], ["text", "total", 6], ["set", "puck", "data-point", 6],
    ]  # fmt: skip
    assert reveal["end"] <= 700
    assert not wagered.open("/craps").values("data-reveal")


def test_a_long_game_is_revealed_within_fifteen_kilobytes(wagered, dice):
    dice("22 " + "33 " * 30 + "22")
    assert len(wagered.swap("Roll to the end").data) < 15_000


def test_the_house_takes_its_turn_after_the_player(player, dice):
    dice("66 44")
    player.open("/vingt-et-un").press("New game").swap("Roll")
    tumbles = [cue for cue in cues(player)["cues"] if cue[1] == "add"]
    assert [cue[2:] for cue in tumbles] == [["player-dice", 6, 6], ["house-dice", 4, 4]]
    assert tumbles[0][0] + 300 < tumbles[1][0] < cues(player)["end"] <= 800


def test_two_like_throws_read_differently_so_that_both_are_announced(wagered, dice):
    dice("24 23 23 23 23")
    wagered.press("Roll")
    for path in ("/craps", "/table"):
        wagered.open(path)
        assert len({wagered.press("Roll").page.find(id="status").text for _ in range(2)}) == 2
