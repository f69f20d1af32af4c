import io
from pathlib import Path

import pandas as pd
import pytest

from tests.rosters.steps import import_roster, sit
from tests.views.lessons.conftest import go_to_step
from webapp.play.exports import EXPORTS
from webapp.storage import seat_lists


def picked(rows, columns):
    return [" ".join(row[name] or "-" for name in columns.split()) for row in rows]


def test_the_three_exports(teacher, dice):
    dice("22 33 34 66 66 11 66 11")
    student = teacher.student().play_craps().open("/vingt-et-un").press("New game")
    student.press("Roll").press("Roll").open("/table").press("Field").press("Take down")
    student.press("Field").press("Roll")
    assert picked(teacher.export("games"), "player_id player game result wager balance_after") == [
        "1 Sam craps loss 100 900",
        "1 Sam vingt-et-un win - 900",
    ]
    assert picked(
        teacher.export("turns"), "game by action die_1 die_2 point you stake gain balance_after"
    ) == [
        "craps player wager - - - - 100 - 1000",
        "craps player roll 2 2 - - 100 - 1000",
        "craps player roll 3 3 4 - 100 - 1000",
        "craps player roll 3 4 4 - 100 -100 900",
        "vingt-et-un player roll 6 6 - 0 - - 900",
        "vingt-et-un house roll 6 6 - 12 - - 900",
        "vingt-et-un player roll 1 1 - 12 - - 900",
        "vingt-et-un house roll 6 6 - 14 - - 900",
        "table player bet - - - - 10 - 900",
        "table player take-down - - - - 10 - 900",
        "table player bet - - - - 10 - 900",
        "table player roll 1 1 - - 10 20 920",
    ]
    columns = "balance craps_losses vingt_et_un_wins decisions mistakes table_gain"
    assert picked(teacher.export("students"), columns) == ["920 1 1 1 1 20"]


def test_a_game_has_its_lesson_step_and_section(teacher, dice):
    dice("34 34 34 34")
    al = sit(import_roster(teacher, "Name,Section\nAl,1/2"), "Al").play_craps()
    teacher.student("Bo").play_craps()
    teacher.at().press("Start lesson", lesson="craps")
    go_to_step(teacher, "first-games")
    al.play_craps()
    teacher.at().press("End lesson")
    al.play_craps()
    assert picked(teacher.export("games"), "player lesson step section") == [
        *("Al - - '1/2", "Al craps 3 '1/2", "Al - - '1/2", "Bo - - -")
    ]


def test_awkward_names_download_and_stay_text(teacher):
    teacher.create_class('Période 3 / 数学 "A"')
    for name in ["李雷", 'O\'Brien, "Al"', "=1+1", "@x", "-2", "007", "1/2", "a;=1"]:
        teacher.student(name)
    response = teacher.client.get(f"/teach/{teacher.code}/students.csv")
    assert response.is_streamed
    assert (
        "UTF-8''P%C3%A9riode-3-%E6%95%B0%E5%AD%A6-A-students.csv"
        in response.headers["Content-Disposition"]
    )
    assert response.data.startswith(b"\xef\xbb\xbf")
    names = list(pd.read_csv(io.BytesIO(response.data)).player)
    assert names == ["李雷", 'O\'Brien, "Al"', "'=1+1", "'@x", "'-2", "'007", "'1/2", "a;=1"]
    assert b'"a;=1"' in response.data


def test_a_long_history_is_read_in_batches(teacher, dice, monkeypatch):
    monkeypatch.setattr("webapp.storage.history.MOVES_AT_ONCE", 2)
    dice("34 34 34")
    teacher.student().play_craps().play_craps().play_craps()
    assert picked(teacher.export("games"), "balance_after") == ["1100", "1200", "1300"]


@pytest.mark.parametrize("part", EXPORTS)
def test_every_column_is_documented(part):
    manual = (Path(__file__).parents[3] / "docs/data.md").read_text(encoding="utf-8")
    assert [column for column in EXPORTS[part].columns if f"`{column}`" not in manual] == []


def test_a_class_that_is_deleted_during_an_export_gives_no_file(teacher, database, monkeypatch):
    teacher.student(), teacher.student()
    read = seat_lists.with_ids

    def read_then_delete(connection, seat_ids):
        seats = read(connection, seat_ids)
        connection.exec_driver_sql("DELETE FROM classes")
        return seats

    monkeypatch.setattr(seat_lists, "with_ids", read_then_delete)
    assert "may have been deleted" in teacher.at("/students.csv").alert
