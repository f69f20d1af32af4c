import json
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa

from tests.analysis.test_coach import Facts
from tests.visitor import Visitor, words
from webapp.analysis.strategy_grid import EVERY_RULES, grid
from webapp.app import create_app
from webapp.engine.game import Action, Result
from webapp.engine.vingt_et_un import HouseRules, VingtEtUn
from webapp.play.audit import audit
from webapp.play.practice import Answer, PracticeProgress, Retry
from webapp.storage import practice_progress as stored
from webapp.storage import schema, seats

OTHER = {"Roll": "Stay", "Stay": "Roll"}


def position(player):
    (totals,) = player.values("data-position")
    return totals


def best(player, rules=HouseRules()):
    return Facts(VingtEtUn(rules, *map(int, position(player).split()))).verdict.title()


def answer(player, rightly=True):
    """Answer and go on. Gives the position that was asked."""
    asked = position(player)
    player.press(best(player) if rightly else OTHER[best(player)]).press("Next")
    return asked


def make_two_mistakes(player, dice):
    """Rolling on 12 against 8 costs 0.029, and then on 20 against 17 it costs 1.667."""
    dice("66 44 44 45 6")
    player.open("/vingt-et-un").press("New game").press("Roll").press("Roll").press("Roll")
    return player.open("/practice")


def rows(database, table):
    with database.reading() as connection:
        return connection.execute(sa.select(table)).all()


def test_a_question_and_then_its_answer_with_the_reason(player, dice):
    make_two_mistakes(player, dice)
    assert (position(player), player.buttons) == ("20 17", ["Roll", "Stay"])
    assert player.values("data-best") == []
    player.press("Roll")
    assert (player.values("data-best"), player.buttons, player.alert) == (["stay"], ["Next"], "")
    assert words(player.page.select_one("[role=status]")) == (
        "Not this time. Stay. The house has stopped on 17, so staying wins for certain."
    )
    assert player.open("/practice").values("data-best") == ["stay"]


def test_it_needs_a_seat(app):
    assert Visitor(app).open("/practice").path == "/"


def test_looking_stores_nothing_and_keeps_the_question(player, database, make_app):
    first = position(player.open("/practice"))
    assert position(player.move_to(make_app()).open("/practice")) == first
    assert rows(database, schema.practice) == []


def test_an_open_question_shows_no_move_even_in_a_grid_with_filled_squares(player):
    player.open("/practice")
    for _ in range(6):
        answer(player)
    assert player.page.select(".grid .filled")
    for button in player.page("button"):
        button.extract()
    markup = str(player.page.main).replace("or stay?", "").replace("after staying", "")
    assert not re.search(r"(?i)stay|worth|data-best|(?<!may )roll(?! (one die|two dice))", markup)


def test_own_mistakes_come_first_and_the_costliest_before_the_rest(player, dice):
    answer(player.open("/practice"))
    player.press(best(player))  # and its answer is left on show
    assert "2 mistakes to clear" in make_two_mistakes(player, dice).text
    assert [answer(player), answer(player)] == ["20 17", "12 8"]
    assert "No mistake is left to clear." in player.text
    assert "Question 5" in player.text


def test_a_mistake_made_again_in_a_game_comes_back(player, dice):
    make_two_mistakes(player, dice)
    answer(player), answer(player)
    assert "2 of 45 squares" in player.text
    assert position(make_two_mistakes(player, dice)) == "20 17"
    assert "0 of 45 squares" in player.text


def test_a_miss_returns_a_little_later_until_it_has_been_right_twice(player):
    missed = answer(player.open("/practice"), rightly=False)
    later = [answer(player) for _ in range(14)]
    assert [at for at, asked in enumerate(later) if asked == missed] == [3, 7]
    assert "14 of 15 right" in player.text


def test_a_repeated_request_counts_once_and_shows_the_same(player):
    form = player.open("/practice").form(best(player))
    first = player.send(form).text
    assert (player.send(form).text, player.alert) == (first, "")
    assert "1 of 1 right" in first
    onward = player.form("Next")
    second = player.send(onward).text
    assert (player.send(onward).text, player.alert) == (second, "")


@pytest.mark.parametrize("answered_before", [0, 1])
def test_the_same_request_four_times_at_once_counts_once(app, player, database, answered_before):
    player.open("/practice")
    for _ in range(answered_before):
        answer(player)
    form, twins = player.form("Roll"), [Visitor(app) for _ in range(4)]
    for twin in twins:
        twin.cookie = player.cookie
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda twin: twin.send(form).alert, twins)) == [""] * 4
    ((_, _, progress),) = rows(database, schema.practice)
    assert progress["answered"] == answered_before + 1


def test_a_second_tab_cannot_change_an_answer_or_skip_one(player):
    right = best(player.open("/practice"))
    other = player.tab().open("/practice")
    player.press(OTHER[right])
    assert "out of date" in other.press(right).text
    assert "0 of 1 right" in other.text
    player.press("Next").press("Roll")
    assert "out of date" in other.press("Next").text
    assert other.buttons == ["Next"]


def test_the_question_on_screen_is_the_one_marked_though_a_game_has_since_ended(player, dice):
    asked = position(player.open("/practice"))
    make_two_mistakes(player.tab(), dice)
    assert position(player.press("Roll")) == asked
    assert position(player.press("Next")) == "20 17"


def test_a_page_drawn_for_one_seat_does_not_answer_for_another(teacher, player, database):
    drawn_for_zoe = player.open("/practice").form("Roll")[2]["version"]
    sam = teacher.student().open("/practice")
    assert "out of date" in sam.press("Roll", version=drawn_for_zoe).text
    assert rows(database, schema.practice) == []


@pytest.mark.parametrize(
    "changed",
    [{"move": "x"}, {"move": []}, {"version": "\0"}, {"version": []}, {"position": "0.loss.18.18"}],
)
def test_a_damaged_form_changes_nothing(player, database, changed):
    assert "nothing changed" in player.open("/practice").press("Roll", **changed).text
    assert rows(database, schema.practice) == []


def test_it_changes_no_bankroll_history_tally_or_ranking(teacher, database, dice):
    student = make_two_mistakes(teacher.student(), dice)
    tables = (schema.seats, schema.history, schema.class_totals)
    before = [rows(database, table) for table in tables]
    answer(student), answer(student, rightly=False)
    assert [rows(database, table) for table in tables] == before
    assert audit(database).problems == []


def test_mistakes_made_under_other_rules_are_asked_under_those_until_none_is_left(player, dice):
    make_two_mistakes(player, dice).open("/vingt-et-un").press("New game", stay_is_final="y")
    assert "2 mistakes to clear" in player.open("/practice").text
    assert "other house rules You may roll after staying" in player.text
    assert "1 mistake to clear" in player.press("Stay").text
    last = player.press("Next").form("Stay")
    assert "No mistake is left to clear." in player.send(last).send(last).text
    assert ("Right!" in player.text, player.alert) == (True, "")
    assert "A stay is final" in player.press("Next").text


def test_it_follows_the_class_rules_even_when_they_change_under_a_question(teacher):
    student = teacher.student().open("/practice")
    teacher.set(stay_is_final="y")
    assert "out of date" in student.press("Roll").text
    assert "A stay is final" in student.text
    assert "Right!" in student.press(best(student, HouseRules(stay_is_final=True))).text


def test_it_is_hidden_with_the_coach(teacher, database):
    student = teacher.student()
    form = student.open("/practice").form("Roll")
    teacher.set(hidden="coach")
    assert student.open("/practice").status == student.send(form).status == 403
    assert rows(database, schema.practice) == []


def test_it_shows_no_bars_while_the_odds_are_hidden(teacher):
    student = teacher.set(hidden="odds").student().open("/practice").press("Stay")
    assert "You chose to stay." in student.text
    assert not student.page.select(".coach-bars")


def test_it_pauses_with_the_class(teacher, database):
    student = teacher.student().open("/practice")
    teacher.at().press("Pause play")
    assert "paused" in student.press("Roll").alert
    assert rows(database, schema.practice) == []


def test_a_mistake_stored_in_format_1_is_practised(tmp_path):
    (tmp_path / "data").mkdir()
    dump = Path(__file__).parents[2] / "storage/format_1.sql"
    with closing(sqlite3.connect(tmp_path / "data/dicehall.sqlite3")) as old:
        old.executescript(dump.read_text(encoding="utf-8"))
        (code,) = old.execute("SELECT recovery_code FROM seats WHERE id = 2").fetchone()
    app = create_app()
    student = Visitor(app).open("/recover").press("Recover", code=code).open("/practice")
    assert (position(student), "From one of your games" in student.text) == ("12 12", True)
    app.extensions["dicehall"].database.close()


def test_only_the_latest_unread_games_are_read(player, database, dice, monkeypatch):
    for _ in range(3):
        make_two_mistakes(player, dice)

    def numbers_read(since, **limit):
        with database.reading() as connection:
            seat = seats.by_id(connection, 1)
            return [game.number for game in stored.games_since(connection, seat, since, **limit)]

    assert numbers_read(0) == [3, 2, 1]
    assert numbers_read(0, most=2) == [3, 2]
    monkeypatch.setattr(stored, "MAX_MOVES_SEARCHED", 4)
    assert numbers_read(0) == [3]
    answer(player)
    assert numbers_read(rows(database, schema.practice)[0].progress["games_read_to"]) == []


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_new_questions_are_real_choices_widely_drawn_and_well_mixed(rules):
    progress, asked = PracticeProgress(), []
    for _ in range(120):
        asked.append(progress.question(rules, seat_id=7))
        progress = progress.after_answer(Answer(asked[-1], Action(Facts(asked[-1]).verdict)))
    assert progress.right == 120
    assert len(set(asked[:60])) >= 55
    assert 45 <= sum(Facts(game).verdict == "roll" for game in asked) <= 75
    assert progress.mastered(rules) == {it for it in grid(rules).cells if it.verdict != "either"}


def test_the_stored_form_of_progress():
    text = """{"answered": 5, "right": 3, "games_read_to": 9, "known": ["0.loss.20.17"],
        "retries": {"1.tie.18.12": [2, 8, false]}, "latest": ["1.tie.18.12", "stay"],
        "is_showing_answer": true}"""
    missed = VingtEtUn(HouseRules(True, Result.TIE), 18, 12)
    progress = PracticeProgress.from_json(json.loads(text))
    assert progress.retries == {missed: Retry(needed=2, due=8, from_game=False)}
    assert progress.known == {VingtEtUn(player=20, house=17)}
    assert progress.answer_on_show == Answer(missed, Action.STAY)
    assert progress.to_json() == json.loads(text)
