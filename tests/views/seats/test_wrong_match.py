"""A teacher matches a seat to the wrong student, and then unmatches it."""

import pytest

from tests.rosters.steps import import_roster, line_page, sit
from tests.visitor import Visitor


@pytest.fixture
def owner(teacher):
    """Sam Wu, who joined as Sam, and whose seat is now matched to Sam Vale."""
    student = import_roster(teacher, "Sam Vale\nSam Wu").student("Sam")
    options = teacher.at("/seats/1").page.select("select[name=pair] option")
    teacher.press("Match", pair=next(each["value"] for each in options if "Vale" in each.text))
    return student


def unmatch(teacher):
    return line_page(teacher, "Sam Vale").press("Unmatch seat")


def test_whoever_the_card_let_in_is_put_out_and_the_owner_stays(teacher, owner):
    teacher.at().press("Start lesson", lesson="craps").press("Next")
    owner.open("/lesson").press("Send", answer="40")
    wrong = sit(teacher, "Sam Vale")
    late_answer, seen_code = wrong.form("Send", answer="99"), wrong.recovery_code()
    assert "signed out" in unmatch(teacher).text

    assert "Use your seat card" in wrong.send(late_answer).alert
    assert "No seat has" in wrong.open("/recover").press("Recover", code=seen_code).alert
    assert "Hello, Sam" in owner.open("/").text
    sit(teacher, "Sam Vale", wrong).press("Send", answer="60")
    answers = {row["player"]: float(row["answer"]) for row in teacher.export("answers")}
    assert answers == {"Sam": 40, "Sam Vale": 60}


def test_if_the_card_let_nobody_in_nobody_is_disturbed(app, teacher, owner):
    code = owner.recovery_code()
    laptop = Visitor(app).open("/recover").press("Recover", code=code)
    sit(teacher, "Sam Vale", owner.open("/seat").press("Play alone"))  # back to a seat that it has
    assert "signed out" not in unmatch(teacher).text
    assert owner.recovery_code() == laptop.recovery_code() == code


def test_the_code_changes_even_if_the_wrong_student_has_left(teacher, owner):
    wrong = sit(teacher, "Sam Vale")
    seen_code = wrong.recovery_code()
    wrong.open("/seat").press("New player")
    unmatch(teacher)
    assert owner.recovery_code() != seen_code


def test_a_reset_ends_what_the_card_did(teacher, owner):
    shared = sit(teacher, "Sam Vale")
    link = teacher.at("/seats/1").press("Reset seat").page.select_one("a.long")["href"]
    shared.open(link).press("Take my seat")
    unmatch(teacher)
    assert "Hello, Sam" in shared.open("/").text
