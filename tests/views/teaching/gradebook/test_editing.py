import pytest

from tests.views.teaching.gradebook.conftest import add_line, lines_of, match, score_page, table
from tests.visitor import Teacher
from webapp.gradebook import amounts
from webapp.play.audit import audit
from webapp.typed import Unreadable

POINTS = "/gradebook/lessons/1"


@pytest.mark.parametrize(
    ("text", "hundredths"),
    [("7,5", 750), ("7.5", 750), (" 7. ", 700), (",07", 7), ("1.15", 115), ("100 pts", 10_000)],
)
def test_ordinary_ways_of_typing_points(text, hundredths):
    assert amounts.read(text, "Score") == hundredths


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "one number") for text in ("", "nan", "8/10", "80%", "1e2", "7½", "9" * 5000)),
        *((text, "two decimals") for text in ("1,000", "7.555")),
        *((text, "0 to 100") for text in ("-1", "100.01")),
    ],
    ids=lambda text: text[:12],
)
def test_other_points_are_refused_with_the_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        amounts.read(text, "Score")


def test_a_refusal_keeps_what_was_typed(taught):
    taught.like_a_browser().at(POINTS).press("Save points", taking_part="60", right_answers="40,5")
    assert "at most 100" in taught.alert
    assert taught.form("Save points")[2]["right_answers"] == "40,5"
    assert "one number" in score_page(taught, "Bo").press("Save score", score="ten").alert
    assert taught.form("Save score")[2]["score"] == "ten"
    assert table(taught)["Bo"] == ["5 partly done", "5 of 10"]


def test_an_override_outlasts_a_change_of_points_until_it_is_taken_away(taught):
    saving = score_page(taught, "Bo").form("Save score", score="7,5")
    assert "Bo has 7.5 of 10" in taught.send(saving).send(saving).text
    taught.at(POINTS).press("Save points", taking_part="8")
    assert table(taught)["Bo"] == ["7.5* partly done", "7.5 of 8"]
    assert "more than full marks" in score_page(taught, "Bo").press("Save score", score="75").text
    score_page(taught, "Bo").press("Use what they earned")
    score_page(taught, "Ann").press("Save score", score="0")
    assert [cells[0] for cells in table(taught).values()] == [
        "0* done",
        "4 partly done",
        "0 absent",
    ]


def test_an_excused_lesson_leaves_the_students_total(taught):
    add_line(taught, "Bo", "2", seat=2)
    assert "is excused" in score_page(taught, "Bo").press("Excuse them").text
    assert table(taught)["Bo"] == ["excused", "\N{EN DASH}"]
    assert lines_of(taught, "/gradebook/canvas.csv")[2][-1] == "EX"
    assert lines_of(taught, "/gradebook/moodle.csv")[1][-1] == "-"
    assert "is excused" in score_page(taught, "Bo").press("Save score").text
    score_page(taught, "Bo").press("Use what they earned")
    assert table(taught)["Bo"][0] == "5 partly done"


def test_a_section_that_did_not_have_a_lesson_is_not_absent_from_it(taught):
    for name, section, seat in (("Bo", "B", 2), ("Cy", "B", 3), ("Di", "A", None)):
        add_line(taught, name, section=section, seat=seat)
    left_open = taught.at(POINTS).form("Save points", taking_part="8")
    taught.press("Save points", excused_sections=["B", "gone\x00"]).send(left_open)
    assert [cells[0] for cells in table(taught).values()] == [
        *("8 done", "4 partly done", "excused", "not set")
    ]
    taught.at(POINTS).press("Save points", excused_sections=[])
    assert table(taught)["Cy"][0] == "0 absent"


def test_a_lesson_without_points_has_no_scores(taught):
    saving = score_page(taught, "Bo").form("Save score", score="3")
    taught.at(POINTS).press("Save points", taking_part="0", right_answers="")
    assert "carries no points" in taught.send(saving).alert
    assert table(taught)["Bo"] == ["partly done", "\N{EN DASH}"]


def test_two_screens_do_not_undo_each_others_points(taught):
    first, second, third = (taught.tab().open(f"/teach/{taught.code}{POINTS}") for _ in range(3))
    first.press("Save points", taking_part="6")
    assert "6 for taking part, and 4 for" in second.press("Save points", right_answers="4").text
    assert "Another screen" in third.press("Save points", taking_part="9").alert
    assert third.form("Save points")[2]["taking_part"] == "6"
    assert "9 for taking part, and 4 for" in third.press("Save points", taking_part="9").text


def test_two_screens_do_not_undo_each_others_scores(taught):
    untouched = score_page(taught, "Bo").form("Save score")
    different = taught.form("Save score", score="2")
    taught.press("Save score", score="8").send(untouched)
    assert "Another screen" in taught.send(different).alert
    taking_away = taught.form("Use what they earned")
    taught.press("Save score", score="9")
    assert "Another screen" in taught.send(taking_away).alert
    assert table(taught)["Bo"][0] == "9* partly done"


def test_an_override_survives_matching_from_either_side(taught):
    robert, cyrus, anna = (add_line(taught, name) for name in ("Robert", "Cyrus", "Anna"))
    for name, score in (("Bo", "6"), ("Cyrus", "7"), ("Anna", "1"), ("Ann", "9")):
        score_page(taught, name).press("Save score", score=score)
    left_open = score_page(taught, "Bo").form("Save score", score="6.5")
    match(taught, robert, 2), match(taught, cyrus, 3), match(taught, anna, 1)
    assert {name: cells[0] for name, cells in table(taught).items()} == {
        "Robert": "6* partly done",
        "Cyrus": "7* absent",
        "Anna": "9* done",  # the later of the two
    }
    assert "Robert has 6.5" in taught.send(left_open).text
    score_page(taught, "Anna").press("Use what they earned")
    match(taught, robert, None)
    assert [table(taught)[name][0] for name in ("Robert", "Anna")] == ["6.5* not set", "10 done"]


def test_a_removed_seat_leaves_unless_it_is_on_the_roster(taught):
    add_line(taught, "Robert", seat=2)
    for number in (2, 3):
        taught.at(f"/seats/{number}").press("Remove")
    assert list(table(taught)) == ["Ann", "Robert"]
    assert "#2 removed 5 partly done" in taught.text


def test_another_classs_students_and_lessons_are_not_found(app, taught):
    line = add_line(taught, "Robert")
    other = Teacher(app).sign_in().create_class("Period 2")
    other.student("Di")
    token = other.at("/settings").form("End class")[2]["csrf_token"]
    for path in (f"roster/{line}", "seats/2", "seats/1?run=1", "lessons/1", f"seats/{10**30}"):
        address = f"/teach/{other.code}/gradebook/{path}"
        assert other.open(address).status == 404
        sent = {"csrf_token": token, "score": "1", "taking_part": "1"}
        assert other.send(("post", address, sent)).status == 404


def test_points_and_excuses_pass_the_audit(taught, database):
    taught.at(POINTS).press("Save points", taking_part="8")
    score_page(taught, "Cy").press("Excuse them")
    assert audit(database).problems == []


def test_a_seat_with_an_override_is_not_cleared_as_unused(taught):
    score_page(taught, "Cy").press("Save score", score="4")
    token = taught.at("/settings").form("End class")[2]["csrf_token"]
    taught.send(("post", f"/teach/{taught.code}/unused-seats", {"csrf_token": token, "up_to": 3}))
    assert table(taught)["Cy"][0] == "4* absent"
