"""From a course site's own export, through cards and a lesson, to the file that it imports."""

from tests.rosters.steps import import_roster, sit
from tests.views.teaching.gradebook.conftest import lines_of, score_page, teach_two_questions
from webapp.play.audit import audit

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (77)
    Points Possible,,,,,5.00
"Örn, Ann",41,00123,aorn,Stats 1,4.00
"Li, Bo",42,12E4,bli,Stats 2,
"Oh, Cy",43,,coh,Stats 2,
"""
MOODLE = """\
"First name","Last name","ID number",Institution,Department,"Email address"
Ann,Örn,00123,,,Ann.Orn@school.example
Bo,Li,12E4,,,bo@school.example
Cy,Oh,,,,cy@school.example
"""


def take_the_lesson(teacher, roster):
    """Ann uses her card. Bo joins by name, is given a score, and is matched afterwards."""
    ann = sit(import_roster(teacher, roster.encode()), "Ann Örn")
    teach_two_questions(teacher, both=[ann], first=[teacher.student("bo li")])
    score_page(teacher, "bo li").press("Save score", score="7,5")
    teacher.follow("See who").follow("match each seat").press("Match")
    assert "not on the roster" not in teacher.at("/gradebook").text


def test_canvas(teacher):
    take_the_lesson(teacher, CANVAS)
    assert lines_of(teacher, "/gradebook/canvas.csv")[2:] == [
        ["Örn, Ann", "41", "00123", "aorn", "Stats 1", "10"],
        ["Li, Bo", "42", "12E4", "bli", "Stats 2", "7.5"],
        ["Oh, Cy", "43", "", "coh", "Stats 2", "0"],
    ]
    assert "Import the roster from Moodle" in teacher.at("/gradebook/export").text


def test_a_student_who_forgot_their_card_gets_the_credit_of_both_seats(teacher, database):
    by_card = sit(import_roster(teacher, CANVAS.encode()), "Ann Örn")
    by_name = teacher.student("Ann Örn")
    teach_two_questions(teacher, both=[by_card])
    teach_two_questions(teacher, both=[by_name], first=[by_card])
    teacher.at("/roster/match")
    assert teacher.form("Match")[2]["pair"] == ""  # anyone could have typed her name
    teacher.press("Match", pair=teacher.page("option")[1]["value"])
    teach_two_questions(teacher, both=[teacher.student("Di")], first=[by_name])
    assert lines_of(teacher, "/gradebook/canvas.csv")[2][5:] == ["10", "10", "5"]
    assert "2 of 2 steps" in teacher.at("/gradebook/roster/1", run=2).text
    assert len(lines_of(teacher, "/students.csv", section="Stats 1")) == 3
    assert audit(database).problems == []

    assert "Ann" not in teacher.set(aliases="y").at("/projector").text
    teacher.set(aliases=[]).at("/seats/2").press("Erase details", confirm="y")
    assert [row["player"] for row in teacher.export("students")] == ["Anonymous", "Anonymous", "Di"]


def test_a_section_that_is_renamed_stays_excused(teacher):
    teach_two_questions(teacher, both=[sit(import_roster(teacher, CANVAS.encode()), "Bo Li")])
    teacher.at("/gradebook/lessons/1").press("Save points", excused_sections="Stats 2")
    import_roster(teacher, CANVAS.replace("Stats", "Period").encode())
    assert [row[5] for row in lines_of(teacher, "/gradebook/canvas.csv")[2:]] == ["0", "10", "EX"]


def test_moodle(teacher):
    take_the_lesson(teacher, MOODLE)
    assert lines_of(teacher, "/gradebook/moodle.csv")[1:] == [
        ["Ann.Orn@school.example", "Ann Örn", "10"],
        ["bo@school.example", "Bo Li", "7.5"],
        ["cy@school.example", "Cy Oh", "0"],
    ]
    by_number = lines_of(teacher, "/gradebook/moodle.csv", by="id_number")
    assert [row[0] for row in by_number] == ["ID number", "00123", "12E4"]
