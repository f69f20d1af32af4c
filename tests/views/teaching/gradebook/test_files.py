import re

from tests.views.lessons.conftest import go_to_step
from tests.views.teaching.gradebook.conftest import (
    add_line,
    answer,
    download,
    lines_of,
    score_page,
    table,
    teach_two_questions,
)
from tests.visitor import words

FIRST, SECOND = "Dice Hall 1: Can a system win?", "Dice Hall 2: Can a system win?"


def listed(teacher, card, **query):
    page = teacher.at("/gradebook/export", **query).page
    return [words(each) for each in page.select(f"#{card} li > bdi")]


def test_the_file_for_canvas(taught):
    ids = {"canvas_id": "41", "sis_user_id": "00123", "sis_login_id": "ann@school.example"}
    add_line(taught, "Ann Örn", "00123", "A; B", seat=1, canvas_name="Örn, Ann", **ids)
    add_line(taught, "Bo Li", "42", "A", seat=2, canvas_id="42")
    add_line(taught, "=Di", "12E4")
    add_line(taught, "Ed Oh", email="ed@school.example")
    add_line(taught, "Flo", "=1+1")
    add_line(taught, "Flo", "+A11")
    score_page(taught, "Bo Li").press("Save score", score="7,25")
    teach_two_questions(taught)
    taught.at().press("Take it up again")
    assert lines_of(taught, "/gradebook/canvas.csv") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", FIRST, SECOND],
        ["Points Possible", "", "", "", "", "10", "10"],
        ["Örn, Ann", "41", "00123", "ann@school.example", "A; B", "10", ""],
        ["Bo Li", "42", "", "", "A", "7.25", ""],
        ["'=Di", "", "12E4", "", "", "", ""],
        ["Ed Oh", "", "", "", "", "", ""],
    ]
    assert download(taught, "/gradebook/canvas.csv").startswith(b"Student,")
    assert (listed(taught, "canvas"), listed(taught, "unlisted")) == (["Flo", "Flo"], ["Cy"])
    assert "With no ID for 1 student, Canvas goes by the name." in taught.text
    assert "1 seat is not on the roster" in taught.at("/gradebook").text


def test_no_identifier_that_a_spreadsheet_would_run_goes_out(taught):
    for number, school_id in enumerate(["+A11", "@A12", "-A13", "=A14", "-15"]):
        add_line(taught, f"Student {number}", school_id)
    assert [row[0] for row in lines_of(taught, "/gradebook/moodle.csv")[1:]] == ["-15"]
    assert [row[2] for row in lines_of(taught, "/gradebook/canvas.csv")[2:]] == [*[""] * 4, "-15"]


def test_a_maximum_does_not_depend_on_how_far_the_class_has_got(teacher):
    def maximum():
        return lines_of(teacher, "/gradebook/canvas.csv")[1][5]

    ann = teacher.student("Ann")
    teacher.at().press("Start lesson", lesson="craps")
    teacher.at("/gradebook/lessons/1").press("Save points", right_answers="5")
    go_to_step(teacher, "prediction")
    answer(ann, "50")
    while_running = maximum()
    teacher.at().press("End lesson")
    assert (while_running, maximum(), table(teacher)["Ann"][0]) == ("15", "15", "15 done")


def test_the_export_page_lists_each_maximum_and_any_score_above_it(taught):
    add_line(taught, "Ann", "1", seat=1)
    score_page(taught, "Ann").press("Save score", score="11")
    (row,) = taught.at("/gradebook/export").page.select("#maximums tbody tr")
    assert [words(cell) for cell in row("td")] == [
        f"{FIRST} 1 score is above the maximum, which Moodle may refuse.",
        "10",
    ]


def test_a_column_keeps_its_name_when_an_earlier_one_is_left_out(taught):
    teach_two_questions(taught, both=[taught.student("Di")])
    taught.at("/gradebook/lessons/1").press("Save points", taking_part="0")
    taught.at().press("Start lesson", lesson="craps").press("End lesson")
    assert lines_of(taught, "/gradebook/canvas.csv")[0][5:] == [SECOND]


def test_the_file_for_moodle_has_no_row_that_would_fail_the_import(taught):
    add_line(taught, "Ann", "00123", seat=1, id_number="00123", email="home@school.example")
    add_line(taught, "Bo", "12E4", seat=2, id_number="12E4", email="Home@school.example")
    add_line(taught, "Cy", seat=3, email="cy@school.example")
    add_line(taught, "Di", "0", id_number="0")
    add_line(taught, "Ed", "77", canvas_id="77")
    taught.at().press("Start lesson", lesson="systems")
    go_to_step(taught, "belief", "systems")
    assert lines_of(taught, "/gradebook/moodle.csv") == [
        ["ID number", "Full name", FIRST, SECOND],
        ["00123", "Ann", "10", "-"],
        ["12E4", "Bo", "5", "-"],
    ]
    assert listed(taught, "moodle") == ["Cy", "Di", "Ed"]
    assert listed(taught, "moodle", by="email") == ["Ann", "Bo", "Di", "Ed"]
    assert lines_of(taught, "/gradebook/moodle.csv", by="email") == [
        ["Email address", "Full name", FIRST, SECOND],
        ["cy@school.example", "Cy", "0", "-"],
    ]
    assert taught.at("/gradebook/moodle.csv", by="username").status == 404


def test_without_a_roster_the_course_sites_ask_for_one(taught):
    assert "Download for" not in taught.at("/gradebook/export").text
    assert "Import the roster from Canvas" in taught.text
    assert "needs an ID number" in taught.at("/gradebook/moodle.csv").alert


def test_the_plain_sheet_has_everyone_and_keeps_text_as_text(taught):
    add_line(taught, "=Bo", "00123", "1/2", seat=2)
    add_line(taught, "Di", "12E4", email="di@school.example")
    assert lines_of(taught, "/gradebook.csv") == [
        [
            *("name", "id", "email", "section", "player_id", "seat", "total", "possible"),
            *("1. Can a system win? (out of 10)", "1. Can a system win? (status)"),
        ],
        ["'=Bo", "'00123", "", "'1/2", "2", "2", "5", "10", "5", "partly done"],
        ["Di", "'12E4", "di@school.example", "", "", "", "", "0", "", "not set"],
        ["Ann", "", "", "", "1", "1", "10", "10", "10", "done"],
        ["Cy", "", "", "", "3", "3", "0", "10", "0", "absent"],
    ]


def test_a_section_narrows_every_page_and_file(teacher, dice):
    section = "Période 10 / 数学 & co"
    students = [teacher.student(name) for name in ("Ann", "Bo", "Cy")]
    dice("34 34 34")
    for student in students:
        student.play_craps()
    teach_two_questions(teacher, first=students)
    add_line(teacher, "Ann", "1", "Période 2", seat=1)
    add_line(teacher, "Bo", "2", section, seat=2)

    teacher.at("/students").press("Find", section=section)
    assert [each.text for each in teacher.page.select(".roster bdi")] == ["Bo"]
    assert [each.text for each in teacher.page.select("[name=section] option")] == [
        *("All sections", "Période 2", section)
    ]
    links = [each["href"] for each in teacher.page("a") if ".csv" in each["href"]]
    teacher.follow("Gradebook").follow("Export")
    links += [each["href"] for each in teacher.page("a") if ".csv" in each["href"]]
    assert len(set(links)) == 7
    for link in set(links):
        text = teacher.client.get(link, buffered=True).text
        assert re.findall(r"\b(?:Ann|Bo|Cy)\b", text)[:1] == ["Bo"]
        assert not re.search(r"\b(?:Ann|Cy)\b", text)
        assert teacher.open(link + "x").status == 404
    assert list(table(teacher, section=section)) == ["Bo"]
    teacher.follow("10").press("Save score", score="6")
    assert [each.text for each in teacher.page.select("tbody a bdi")] == ["Bo"]


def test_students_are_found_by_name_id_or_seat(taught):
    add_line(taught, "Zoë", "00123", seat=2)
    assert [list(table(taught, search=text)) for text in ("zoe", "0123", "bo", "#3")] == [
        *(["Zoë"], ["Zoë"], ["Zoë"], ["Cy"])
    ]


def test_a_rehearsal_has_no_gradebook_and_enters_no_real_one(taught):
    token = taught.at("/settings").form("End class")[2]["csrf_token"]
    taught.send(("post", "/teach/rehearse", {"csrf_token": token, "lesson": "systems"}))
    rehearsal = taught.press("Next").path
    for path in ("/gradebook", "/gradebook.csv", "/data.xlsx"):
        assert taught.open(rehearsal + path).path == rehearsal
    assert [row[0] for row in lines_of(taught, "/gradebook.csv")[1:]] == ["Ann", "Bo", "Cy"]
    assert len(taught.export("answers")) == 3
