import time
from urllib.parse import urlsplit

import pytest

from tests.visitor import Visitor


@pytest.fixture
def student(teacher, dice):
    dice("34")
    return teacher.student().play_craps()


def link_to(teacher, number=1):
    return urlsplit(teacher.at(f"/seats/{number}").page.select_one("a.long")["href"]).path


def test_a_lost_cookie_does_not_lose_the_seat(app, teacher, student):
    code, link = student.recovery_code(), link_to(teacher)
    assert Visitor(app).open("/recover").press("Recover", code=code).open("/craps").balance == 1100
    assert code.replace("-", "") not in link.upper()
    assert Visitor(app).open(link.replace("/recover/1", "/recover/2")).status == 404
    assert Visitor(app).open(link).press("Take my seat").open("/craps").balance == 1100


def test_a_link_works_once(app, teacher, student):
    link = link_to(teacher)
    owner, other = Visitor(app).open(link), Visitor(app).open(link)
    take = owner.form("Take my seat")
    assert "Hello, Sam" in owner.send(take).send(take).text
    assert "has been used" in other.press("Take my seat").alert
    assert "This link no longer works This link has been used" in Visitor(app).open(link).text
    assert "Hello, Sam" in other.open(link_to(teacher)).press("Take my seat").text


def test_a_link_expires_but_a_clock_put_back_does_not_spoil_it(app, teacher, student, monkeypatch):
    link, now = link_to(teacher), time.time()
    monkeypatch.setattr("time.time", lambda: now - 3600)
    assert "Are you Sam?" in Visitor(app).open(link).text
    monkeypatch.setattr("time.time", lambda: now + 31 * 60)
    assert "expired" in Visitor(app).open(link).alert


def test_a_link_never_opens_another_seat_with_the_same_id(app, teacher, student, database):
    link = link_to(teacher)
    with database.writing() as connection:  # as after restoring a backup, when someone else joins
        connection.exec_driver_sql("UPDATE seats SET name = 'Bo', recovery_code = 'ANOTHER'")
    assert Visitor(app).open(link).status == 404


def test_a_reset_signs_everyone_out_and_changes_the_code(app, teacher, student):
    code, link = student.recovery_code(), link_to(teacher)
    teacher.press("Reset seat")
    assert "What is your name?" in student.open("/craps").text
    assert student.open("/recover").press("Recover", code=code).alert
    assert student.open(link).status == 404
    assert student.open(link_to(teacher)).press("Take my seat").open("/craps").balance == 1100
    assert student.recovery_code() != code
