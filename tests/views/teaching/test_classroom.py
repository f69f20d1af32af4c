import time

import pytest

from tests.visitor import Teacher, Visitor
from webapp.app import create_app
from webapp.play.audit import audit
from webapp.storage.schema import metadata


@pytest.fixture
def student(teacher):
    return teacher.student().open("/craps")


def test_pausing_stops_every_game(teacher, student, dice):
    student.press("Place wager", wager="10")
    teacher.at().press("Pause play")
    assert "paused" in student.press("Roll").alert
    assert "paused" in student.open("/vingt-et-un").text
    assert "paused" in student.press("New game").alert
    assert "paused" in student.open("/table").press("Field").alert
    teacher.press("Resume play")
    dice("34")
    assert student.open("/craps").press("Roll").balance == 1010


def test_closing_joining_keeps_out_only_newcomers(teacher, student):
    teacher.at().press("Close joining")
    assert "closed joining" in teacher.student("Late").alert
    assert "Hello, Sam" in student.open(f"/join/{teacher.code}").press("Yes").text
    teacher.press("Open joining")
    assert "Seat #2" in teacher.student("Late").text


def test_hiding_and_revealing(teacher, student, dice):
    dice("34")
    student.play_craps().open("/vingt-et-un").press("New game").press("Coach")
    teacher.at().press("Hide the odds")
    for path in ("/odds", "/lab", "/lab/summary.csv", "/history/3"):
        assert student.open(path).status == 403
        assert "Your teacher has hidden" in student.alert
    student.open("/craps").press("Place wager")
    for path in ("/craps", "/vingt-et-un", "/table", "/history"):
        for theory in ("%", "worth", "Luck", "Expected"):
            assert theory not in student.open(path).text
    assert "hidden the coach" in student.open("/vingt-et-un").press("Roll", move="coach-on").alert
    teacher.press("Reveal the odds")
    assert "%" in student.open("/vingt-et-un").text
    assert student.open("/odds").status == student.open("/history/3").status == 200


def test_a_closed_game_takes_no_new_stakes_but_traps_no_money(teacher, student, dice):
    student.press("Place wager", wager="10").open("/table").press("Field")
    teacher.set(open_games=[])
    assert "closed" in student.press("Field").alert
    assert "closed" in student.press("Take down").press("Roll").alert
    assert "closed" in student.open("/vingt-et-un").press("New game").alert
    dice("34")
    assert "closed" in student.open("/craps").press("Roll").press("Place wager").alert


def test_the_teachers_rules_hold(teacher, dice):
    teacher.set(bankroll="50", start_over=[], stay_is_final="y", triple_twelve="y")
    student = teacher.student().open("/vingt-et-un").press("New game", both_bust="tie")
    assert "A stay is final, and both going bust is a loss" in student.text
    assert "teacher sets" in student.open("/table").press("Roll", move="rules").alert
    dice("66 11")
    assert student.press("Field").press("Roll").balance == 80
    assert student.play_craps("80").buttons == ["Quit"]
    assert "switched off" in student.press("Quit", move="start-over").alert


def test_bad_settings_are_refused_and_kept(teacher):
    teacher.at("/settings").press("Save settings", bankroll="0", points="y")
    assert "Starting bankroll must be from 1" in teacher.alert
    assert teacher.page.find("input", {"name": "points"}).has_attr("checked")
    assert "Class title is empty" in teacher.open("/teach").press("Create class", title="").alert


def test_points_replace_dollars_everywhere(teacher, dice):
    student = teacher.set(points="y").student()
    dice("11 34")
    seen = [student.play_craps().text, student.press("Place wager", wager="5000").text]
    assert student.alert == "Cannot wager more than 900 points."
    seen += [
        student.open("/table").press("Place 6").text,
        student.press("Field").press("Roll").text,
    ]
    seen += [
        student.open("/lab").press("Run").text,
        teacher.at().text,
        teacher.at("/projector").text,
    ]
    seen += [student.open(path).text for path in ("/", "/history", "/rules", "/odds", "/goodbye")]
    assert not [text for text in seen if "$" in text or "dollar" in text]
    assert "Sorry you lost points" in seen[-1]


def test_aliases_replace_typed_names(app, teacher):
    student = Visitor(app).open(f"/join/{teacher.set(aliases='y').code}")
    assert not student.page.find("input", {"name": "name"})
    assert len(student.press("Join", name="Rude").page.h1.bdi.text.split()) == 2
    assert "Rude" not in teacher.at().text


def test_a_new_round_voids_open_stakes_and_keeps_the_data(teacher, student, dice):
    dice("11 22")
    student.play_craps().open("/table").press("Field").open("/vingt-et-un").press("New game")
    student.open("/craps").press("Place wager", wager="50").press("Roll")
    start = teacher.set(bankroll="500").at("/new-round").form("Start the new round")
    assert "already begun" in teacher.send(start).send(start).alert
    assert student.press("Roll").balance == 500
    assert "Round 2 has begun, with a fresh $500. Your $60 at stake was voided." in student.text
    assert "Round 2" not in student.press("Place wager", wager="1").text
    for line in (
        "wager of $50 was voided",
        "$10 on the casino table were voided",
        "un was voided",
        "Lost $100",
    ):
        assert line in student.open("/history").text
    assert [row["round"] for row in teacher.export("games")] == ["1"]


def test_renaming_removing_and_restoring(teacher, student, dice):
    dice("34")
    student.play_craps()
    teacher.at("/seats/1").press("Rename", name="Samira").at("/seats/1").press("Remove")
    assert "removed" in student.press("Place wager").alert
    assert "Samira" not in teacher.at("/projector").text
    teacher.at("/seats/1").press("Restore")
    assert (student.press("Place wager").alert, student.balance) == ("", 1100)
    assert "Samira" in teacher.at("/projector").text


def test_an_ended_class_can_be_read_but_not_played(teacher, student):
    teacher.at().press("Hide the odds").follow("Settings").press("End class")
    assert "ended" in student.press("Place wager", wager="1").alert
    assert student.open("/odds").status == 200
    teacher.press("Reopen the class")
    assert not student.open("/craps").press("Place wager", wager="1").alert


def test_deleting_needs_confirming_and_leaves_nothing(teacher, student, database, dice):
    dice("34")
    student.play_craps()
    assert "Nothing was deleted" in teacher.at("/delete").press("Delete class").alert
    teacher.press("Delete class", confirm="y")
    with database.reading() as connection:
        left = {
            name
            for name, table in metadata.tables.items()
            if connection.execute(table.select()).all()
        }
    assert left == {"keys", "teacher_sessions", "class_codes"}
    assert "What is your name?" in student.press("Place wager").text
    assert "has deleted the class" in student.alert


def test_a_deleted_name_is_gone_from_the_files(tmp_path):
    teacher = (
        Teacher(create_app({"DICEHALL_TEACHER_KEY": "k" * 20})).sign_in("k" * 20).create_class()
    )
    teacher.student("Rumpelstiltskin")
    teacher.at("/delete").press("Delete class", confirm="y")
    assert not [file for file in (tmp_path / "data").iterdir() if b"Rumpel" in file.read_bytes()]


def test_a_new_round_is_not_a_students_activity(teacher, student, monkeypatch):
    later = time.time() + 50 * 60
    monkeypatch.setattr("time.time", lambda: later)
    teacher.at("/new-round").press("Start the new round")
    assert "50 mins ago" in teacher.at("/students").text


def test_what_is_hidden_cannot_be_reached_another_way(teacher, student):
    assert student.open("/odds/vingt-et-un").page.select(".grid")
    teacher.set(hidden="coach")
    assert not student.open("/odds/vingt-et-un").page.select(".grid")
    teacher.set(hidden="odds")
    assert student.open("/lab").status == 403
    assert student.open("/seat").press("Play alone").open("/odds").status == 403


def test_a_double_tap_creates_one_class(teacher):
    create = teacher.open("/teach").form("Create class", title="Period 1")
    listed = teacher.send(create).send(create).open("/teach").page.table
    assert listed.text.count("Period 1") == 2


def test_saving_the_settings_changes_only_what_was_changed(teacher):
    teacher.at().press("Hide the odds")
    save = teacher.at("/settings").form("Save settings", points="y", open_games=["craps", "table"])
    teacher.at("/projector").press("Reveal the odds")
    teacher.set(title="Renamed", bankroll="50", open_games=["vingt-et-un", "table"])
    for shown in ("Renamed", "The odds are shown", "The bankroll is 50 points"):
        assert shown in teacher.send(save).text
    ticked = teacher.at("/settings").page.select("[name=open_games][checked]")
    assert [box["value"] for box in ticked] == ["table"]


def test_a_settings_form_from_release_1_still_sets_everything(teacher, student):
    teacher.at().press("Hide the odds").set(drawn_with=[], hidden=[], bankroll="70")
    assert "The odds are shown" in teacher.text
    assert "Sound" in student.open("/craps").text


def test_the_teachers_odds_limit_holds(teacher, dice):
    dice("24")
    student = teacher.set(odds_limit="1x").student().open("/table").press("Pass").press("Roll")
    assert "The 1x limit allows $10 in all" in student.press("Pass odds on 6", stake="15").alert
    assert not student.press("Pass odds on 6", stake="10").alert


@pytest.mark.parametrize("plays_alone", [False, True])
def test_one_rule_hides_the_coach_and_the_odds_on_every_page(teacher, student, dice, plays_alone):
    if plays_alone:
        student.open("/seat").press("Play alone").press("Start", name="Sam")
    dice("66 44")
    student.open("/vingt-et-un").press("New game").press("Coach").press("Roll")
    assert "Stay. The house must" in student.text

    teacher.set(hidden="coach")
    student.open("/vingt-et-un")
    assert not student.page.select(".coach-reason, .coach-bars, #coach")
    assert "worth" not in student.text
    assert "hidden the coach" in student.press("Roll", move="coach-on").alert

    teacher.set(hidden=["odds", "coach"])
    student.open("/craps").press("Place wager", wager="5")
    for path in ("/", "/craps", "/vingt-et-un", "/table", "/history", "/goodbye"):
        assert "%" not in student.open(path).text
        assert not student.page.select("a[href^='/odds'], a[href^='/lab'], a[href^='/practice']")


def test_the_teacher_can_turn_sound_off(teacher, student):
    assert student.page.select("[data-preference=sound]")
    teacher.set(silent="y")
    for path in ("/craps", "/vingt-et-un", "/table"):
        assert not student.open(path).page.select("[data-preference=sound]")


def test_seats_that_never_played_are_cleared_in_one_action(teacher, student, database):
    student.press("Place wager", wager="5")
    idle = [teacher.student("Idle") for _ in range(3)]
    teacher.at("/new-round").press("Start the new round").at("/students").follow(
        "Clear unused seats"
    )
    assert "Clear 3 unused seats?" in teacher.text
    clear = teacher.form("Clear unused seats")
    teacher.student("Late")
    assert "Cleared 3 seats" in teacher.send(clear).text
    assert "2 seats" in teacher.send(clear).text
    assert [row["player"] for row in teacher.export("students")] == ["Sam", "Late"]
    assert "Seat #6" in idle[0].open(f"/join/{teacher.code}").press("Join", name="Back").text
    assert audit(database).problems == []


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("zoe", "Zoë"),
        ("ZOË", "Zoë"),
        ("o'brien", "O\u2019Brien"),
        ("obrien", "O\u2019Brien"),
        ("soren", "Søren"),
    ],
)
def test_the_roster_search_ignores_accents_and_apostrophes(teacher, search, found):
    for name in ("Zoë", "O\u2019Brien", "Søren"):
        teacher.student(name)
    assert [each.text for each in teacher.at(search=search).page.select(".roster bdi")] == [found]


def test_deleting_twice_is_no_error(teacher):
    delete = teacher.at("/delete").form("Delete class", confirm="y")
    assert (teacher.send(delete).send(delete).status, teacher.path) == (200, "/teach")
