"""What an earlier release stored opens whole: databases, backups, cookies and open forms."""

import json
import sqlite3
from contextlib import closing
from copy import deepcopy
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from tests.commands.test_figures import run
from tests.rosters.steps import listed, sit
from tests.storage.dumps import load_dump
from tests.visitor import Teacher, Visitor
from webapp.app import create_app
from webapp.config import load_settings
from webapp.play.audit import audit
from webapp.storage import migrate
from webapp.storage.database import Database
from webapp.storage.opening import database_url as url_for_settings

# The cookie of seat 1, and the Roll form on its craps page, both made by release 1.0.
BROWSER = json.loads(Path(__file__).with_name("format_1_browser.json").read_text())


def copy_into_postgres(file, url, format_number):
    database = Database(url_for_settings(load_settings({"DICEHALL_DATABASE_URL": url})))
    with database.writing() as connection, closing(sqlite3.connect(file)) as dump:
        connection.begin()
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(migrate.FOLDER))
        command.upgrade(config, str(format_number))
        tables = sa.MetaData()
        tables.reflect(connection)
        for table in (each for each in tables.sorted_tables if each.name != "alembic_version"):
            for row in dump.execute(f"SELECT {', '.join(table.c.keys())} FROM {table.name}"):
                values = [None if each is None else str(each) for each in row]
                places = ", ".join(["%s"] * len(row))
                connection.exec_driver_sql(
                    f"INSERT INTO {table.name} VALUES ({places})", tuple(values)
                )
            if "id" in table.c and isinstance(table.c.id.type, sa.Integer):
                sequence = f"pg_get_serial_sequence('{table.name}', 'id')"
                connection.exec_driver_sql(f"SELECT setval({sequence}, MAX(id)) FROM {table.name}")
    database.close()


@pytest.fixture
def upgrade(tmp_path, database_url, make_app):
    def from_format(number, changed_by=""):
        (tmp_path / "data/dicehall.sqlite3").unlink(missing_ok=True)
        file = load_dump(number, tmp_path / ("dump" if database_url else "data"))
        with closing(sqlite3.connect(file)) as dump:
            dump.executescript(changed_by)
        if database_url:
            copy_into_postgres(file, database_url, str(number).partition("_")[0])
        return make_app(DICEHALL_TEACHER_KEY=None)

    return from_format


def test_a_form_left_open_over_the_upgrade_still_works(upgrade, dice):
    app = upgrade(1)
    zoe = Visitor(app)
    zoe.cookie = BROWSER["cookie"]
    dice("22")
    assert (zoe.send(("post", "/craps", BROWSER["form"])).result, zoe.throws) == (
        "win",
        ["2 2"] * 2,
    )

    teacher = Teacher(app).sign_in("the-key-of-format-1").follow("Période 3")
    (teacher.code,) = teacher.values("data-class-code")
    teacher.press("Start lesson", lesson="craps")
    assert teacher.student().values("data-step") == ["1"]
    found = audit(app.extensions["dicehall"].database)
    assert (found.problems, found.seats) == ([], 3)


def test_an_old_backup_restores(tmp_path):
    backup = load_dump(1, tmp_path / "backup")
    assert run(["restore", str(backup)]).exit_code == 0
    assert "It all adds up (seats: 2" in run("check").stdout
    zoe = Visitor(create_app())
    zoe.cookie = BROWSER["cookie"]
    assert zoe.open("/craps").balance == 1014


def test_data_in_format_3_opens_whole(upgrade):
    app = upgrade(3)
    database = app.extensions["dicehall"].database
    found = audit(database)
    assert (found.problems, found.seats, found.classes) == ([], 2, 1)
    with database.reading() as connection:
        codes = (
            connection.exec_driver_sql("SELECT recovery_code FROM seats ORDER BY id")
            .scalars()
            .all()
        )
    zoe, student = (Visitor(app).open("/recover").press("Recover", code=code) for code in codes)
    assert "1 of 45 squares" in zoe.open("/practice").text
    assert "2 of 20 games" in student.open("/craps").text

    teacher = Teacher(app).sign_in("the-key-of-format-3").follow("Période 3")
    (teacher.code,) = teacher.values("data-class-code")
    answers = {row["question"]: row["answer"] for row in teacher.export("answers")}
    assert (answers["suspicion"], answers["prediction"], len(answers)) == ("8", "45", 5)


def test_data_in_format_4_opens_whole(upgrade):
    app = upgrade(4)
    found = audit(app.extensions["dicehall"].database)
    assert (found.problems, found.seats, found.classes) == ([], 3, 1)
    ann = Visitor(app).open("/card/3XR9NXJ4FHJJ").press("Take my seat")
    assert ann.open("/craps").balance == 1100

    ben = Teacher(app).sign_in("ben-key-of-format-4").follow("Période 4")
    (ben.code,) = ben.values("data-class-code")
    assert "This class belongs to Ada, and is shared with you." in ben.at("/settings").text
    scores = [
        (row["SIS User ID"], *list(row.values())[5:]) for row in ben.export("gradebook/canvas")
    ]
    assert scores == [("", "8"), ("00123", "8"), ("12E4", "7.5"), ("", "EX")]
    assert "#1 also #3" in ben.at("/roster").text
    assert ben.export("gradebook")[-1]["total"] == "3"
    assert "Code on your seat card" in Visitor(app).open(f"/join/{ben.code}").text


# Puts format 4's class back on step 4 of its run, as release 2 stored a lesson under way.
UNDER_WAY = """UPDATE classes SET lesson = (
    SELECT json_object('run', id, 'lesson', lesson, 'length', json_array_length(steps), 'step', 4,
        'self_paced', json('false'), 'due_at', NULL, 'revision', 3,
        'rules', json_array(json_extract(steps, '$[3]')))
    FROM lesson_runs)"""


@pytest.fixture
def format_4_class(upgrade, built_in_lessons):
    """Give its teacher and a student, on a site that no longer offers the lesson of its run."""
    del built_in_lessons["systems"]

    def open_it(changed_by=""):
        app = upgrade(4, changed_by)
        ben = Teacher(app).sign_in("ben-key-of-format-4")
        ben.code = "W4P4NK"
        return ben, Visitor(app).open("/card/3XR9NXJ4FHJJ").press("Take my seat")

    return open_it


def test_a_finished_run_of_format_4_holds_its_lesson(format_4_class):
    ben, ann = format_4_class()
    belief = "Can a clever way of choosing your wagers beat craps in the long run?"
    assert [(row["prompt"], row["answer"]) for row in ben.export("answers")] == [
        (belief, "win"),
        (belief, "win"),
        ("Each starts with a wager of 10. Which will you try?", "flat"),
    ]
    assert "Yes: the right system wins" in ann.open("/lesson/answers").text
    assert "Yes: the right system wins 2" in ben.at("/slides", run=1, step=3).text
    assert "Dice Hall 1: Can a system win?" in ben.export("gradebook/canvas")[0]


def test_a_run_of_format_4_that_is_under_way_goes_on_to_its_end(format_4_class):
    ben, ann = format_4_class(UNDER_WAY)
    assert "Sent: Flat. The same wager every time." in ann.open("/lesson").text
    assert "Sent: Martingale." in ann.press("Send", answer="martingale").text
    ben.at("/projector")
    for number in range(5, 20):
        assert ben.press("Next").values("data-step") == [str(number)]
        assert ann.open("/lesson").values("data-step") == [str(number)]
    assert "The house needs no luck." in ann.text


def test_a_run_of_a_lesson_that_no_release_had_keeps_its_steps_and_answers(format_4_class):
    ben, ann = format_4_class("UPDATE lesson_runs SET lesson = 'our-own'")
    answers = [(row["lesson"], row["prompt"], row["answer"]) for row in ben.export("answers")]
    assert answers == [*[("our-own", "belief", "win")] * 2, ("our-own", "system", "flat")]
    assert "flat" in ann.open("/lesson/answers").text
    assert ben.at("/slides", run=1, step=5).values("data-step") == ["5"]


# What release 2 exported from format_4_week.sql, and the forms that were open on it.
WEEK = json.loads(Path(__file__).with_name("format_4_week.json").read_text())


def teacher_of(app, title, key="the-key-of-format-4"):
    teacher = Teacher(app).sign_in(key).follow(title)
    (teacher.code,) = teacher.values("data-class-code")
    return teacher


def left_open(app, page):
    student = Visitor(app)
    student.cookie = page["cookie"]
    return student.send(("post", "/lesson", page["form"]))


def test_release_2_s_columns_and_scores_stay_except_for_a_student_with_two_seats(upgrade):
    app = upgrade("4_week")
    teacher = teacher_of(app, "Statistics")
    canvas, gradebook = deepcopy(WEEK["canvas"]), deepcopy(WEEK["gradebook"])
    # Ann answered on one seat and played on another: two of three steps, where one had counted.
    canvas[1]["Dice Hall 1: Is it fair?"] = "6.67"
    gradebook[0] |= {"total": "6.67", "1. Is it fair? (out of 10)": "6.67"}
    assert teacher.export("gradebook/canvas") == canvas
    assert teacher.export("gradebook") == gradebook
    assert teacher.export("answers") == WEEK["answers"]
    assert audit(app.extensions["dicehall"].database).problems == []

    # The section that was excused can now have the lesson, in the same column.
    teacher.at().press("Start lesson", lesson="craps", section="B").press("Next")
    sit(teacher, "Bo Kim").open("/lesson").press("Send", answer="50")
    teacher.at().press("End lesson")
    assert list(teacher.export("gradebook/canvas")[4].values())[5:] == ["10", ""]


def test_release_2_s_open_lesson_forms_still_work(upgrade):
    app = upgrade("4_week")
    assert left_open(app, WEEK["homework"]).values("data-step") == ["3"]
    assert "Sent: 45%" in (sam := left_open(app, WEEK["live"])).text
    assert sam.client.get(WEEK["live"]["poll"]).status_code == 205
    for title, form in (("Statistics", "end_homework"), ("Period 2", "next")):
        teacher = teacher_of(app, title)
        token = {"csrf_token": teacher.page.select_one("[name=csrf_token]")["value"]}
        teacher.send(("post", f"/teach/{teacher.code}/lesson", WEEK[form] | token))
    assert sam.open("/lesson").values("data-step") == ["3"]
    assert "too late" in sam.send(("post", "/lesson", WEEK["live"]["form"] | {"answer": "9"})).alert
    scores = teacher_of(app, "Statistics").export("gradebook/canvas")
    assert [row["Dice Hall 2: Can a system win?"] for row in scores[1:4]] == ["0", "1.43", "0"]


def test_a_class_from_before_teachers_is_the_owners_to_hand_over(upgrade):
    app = upgrade(1)
    ada = Teacher(app).sign_in(run("teachers add Ada").stdout)
    assert "Période 3" not in ada.text
    owner = Teacher(app).sign_in("the-key-of-format-1").follow("Période 3")
    owner.follow("Settings").follow("Sharing").press("Hand over", teacher="1")
    assert (
        "This class belongs to you."
        in ada.open("/teach").follow("Période 3").follow("Settings").text
    )


def test_format_4_s_sections_that_differ_in_case_become_one_and_canvas_gives_surnames(upgrade):
    app = upgrade(
        4,
        "UPDATE roster_lines SET section = 'STATS 2' WHERE id = 3;"
        "UPDATE lesson_points SET points = replace(points, '[]', '[\"STATS 2\"]')",
    )
    ben = teacher_of(app, "Période 4", "ben-key-of-format-4")
    assert [row[::2] for row in listed(ben)] == [
        ["Bo Li", "Stats 2"],
        ["Cy Oh", "Stats 2"],
        ["Ann Örn", "Stats 1"],
    ]
    assert ben.at("/gradebook/lessons/1").form("Save points")[2].getlist("excused_sections") == [
        "Stats 2"
    ]


def test_a_run_of_format_4_that_never_reached_a_marked_question_keeps_its_maximum(upgrade):
    app = upgrade(
        "4_week", "UPDATE lesson_points SET points = json_set(points, '$.right_answers', 500)"
    )
    assert teacher_of(app, "Statistics").export("gradebook/canvas")[0] == WEEK["canvas"][0]


def test_data_in_format_7_opens_whole(upgrade):
    app = upgrade(7)
    assert audit(app.extensions["dicehall"].database).problems == []
    teacher = teacher_of(app, "Period 1", "the-key-of-format-7")
    rows = [list(row.values()) for row in teacher.export("gradebook")]
    assert [(row[0], row[3], *row[-2:]) for row in rows] == [
        ("Ann Örn", "Lab A and Lecture 1", "10", "done"),
        ("Al Roy", "Lab A", "0", "making up"),
        ("Bo Kim", "Lab B and Lecture 1", "", "under way"),
    ]
    answers = [(row["player"], row["prompt"], row["answer"]) for row in teacher.export("answers")]
    assert ("Ann Örn", "Sure?", "Yes") in answers
    assert [row[0] for row in listed(teacher)] == ["Bo Kim", "Ann Örn", "Al Roy"]
    assert "1 student who left Cy Oh" in teacher.text
    assert "How many?" in sit(teacher, "Al Roy").open("/lesson").press("Next").text
