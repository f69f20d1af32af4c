"""A roster through the term: leaving, coming back, merging, several sections and sorting."""

from concurrent.futures import ThreadPoolExecutor

from tests.rosters.steps import cards, import_roster, line_page, listed, preview, sit
from tests.views.teaching.gradebook.conftest import (
    lines_of,
    score_page,
    table,
    teach_two_questions,
)
from tests.visitor import Visitor, words
from webapp.play.audit import audit
from webapp.views.teaching.students import RenameForm

THREE = "Name,Email,Section\nAl Ng,al@x.example,A\nBo Ng,bo@x.example,A\nCy Fox,cy@x.example,B"
FILES = ("gradebook/canvas", "gradebook/moodle", "gradebook", "answers", "students")


def scores(teacher):
    return {row[0]: row[2:] for row in lines_of(teacher, "/gradebook/moodle.csv")[1:]}


def files_with(teacher, name):
    return [part for part in FILES if name in str(teacher.export(part))]


def ticks(teacher, name):
    return {words(box.parent): box["value"] for box in teacher.page.select(f"[name={name}]")}


def test_a_student_who_is_missing_from_a_new_list_can_leave_and_come_back(teacher):
    cy = sit(import_roster(teacher, THREE), "Cy Fox")
    teach_two_questions(teacher, both=[cy])
    offered = ticks(preview(teacher, THREE.rpartition("\n")[0]), "leaving")
    assert list(offered) == ["Cy Fox (cy@x.example, B) has left"]
    assert "Marked 1 student as having left." in teacher.press("Import", leaving="3").text

    assert "2 students, none yet with a seat" in teacher.text
    assert "1 student who left Cy Fox" in teacher.text
    assert (files_with(teacher, "Cy Fox"), list(table(teacher))) == ([], ["Al Ng", "Bo Ng"])
    assert list(cards(teacher)) == ["Al Ng", "Bo Ng"]
    assert "removed" in cy.open("/").text
    assert "has left the class" in teacher.at("/seats/1").press("Restore").alert
    assert "In all, 10 of 10" in line_page(teacher, "Cy Fox").follow("Scores and answers").text

    teach_two_questions(teacher)
    assert "Status: has left → in the class" in preview(teacher, THREE).text
    teacher.press("Import")
    assert files_with(teacher, "Cy Fox") == list(FILES)
    assert scores(teacher)["cy@x.example"][0] == "10"
    assert "removed" not in cy.open("/").text


def test_nobody_leaves_unless_ticked(teacher):
    import_roster(import_roster(teacher, THREE), "Di Ash")
    assert len(listed(teacher)) == 4
    preview(teacher, "Di Ash").press("Import", all_leaving="y")
    assert [row[0] for row in listed(teacher)] == ["Di Ash"]


def test_leaving_by_hand_is_undone_by_hand(teacher):
    leave = line_page(import_roster(teacher, "Al Ng"), "Al Ng").form("Mark as having left")
    teacher.send(leave).send(leave)
    assert "Roster and seat cards" in teacher.at("/students").text
    line_page(teacher, "Al Ng").press("Bring them back")
    assert len(listed(teacher)) == 1


def test_the_card_of_a_student_who_has_left_makes_no_seat(teacher):
    card = cards(import_roster(teacher, "Al Ng"))["Al Ng"]
    line_page(teacher, "Al Ng").press("Mark as having left")
    refused = Visitor(teacher.app).open(f"/card/{card}").press("Take my seat")
    assert "no longer in the class" in refused.alert


def test_a_changed_address_gets_the_old_ones_score(teacher):
    teach_two_questions(import_roster(teacher, THREE), both=[sit(teacher, "Al Ng")])
    offered = ticks(preview(teacher, THREE.replace("al@", "alan@")), "same")
    assert list(offered) == [
        "Al Ng (alan@x.example, A) is the same student as Al Ng (al@x.example, A)"
    ]
    assert "Updated 1 student." in teacher.press("Import", same="1", leaving="1").text
    assert scores(teacher) == {
        "alan@x.example": ["10"],
        "bo@x.example": ["0"],
        "cy@x.example": ["0"],
    }


def test_two_lines_are_merged_with_all_their_seats_and_scores(teacher):
    old_seat = sit(import_roster(teacher, THREE), "Al Ng")
    teach_two_questions(teacher, both=[old_seat])
    import_roster(teacher, "Name,Email\nAl J. Ng,alan@x.example")
    new_seat, old_card = sit(teacher, "Al J. Ng"), cards(teacher)["Al Ng"]
    teach_two_questions(teacher, first=[new_seat], both=[sit(teacher, "Bo Ng")])
    teach_two_questions(teacher, both=[sit(teacher, "Cy Fox")])
    score_page(teacher, "Al Ng").press("Save score", score="1")
    score_page(teacher, "Al J. Ng").press("Save score", score="2")

    line_page(teacher, "Al Ng").follow("Merge")
    assert [words(each) for each in teacher.page.select("optgroup")[0]("option")] == [
        "Al J. Ng (alan@x.example)"
    ]
    assert "alan@x.example instead of al@x.example" in teacher.press("Compare", other="4").text
    merge = teacher.form("Merge")
    assert "The two lines are now one" in teacher.send(merge).text
    assert "nothing more was done" in teacher.send(merge).text

    assert scores(teacher)["alan@x.example"] == ["10", "5", "2"]
    assert (len(scores(teacher)), cards(teacher)["Al J. Ng"]) == (3, old_card)
    assert listed(teacher, search="Al J") == [["Al J. Ng", "A", "#1 also #2"]]
    assert audit(teacher.app.extensions["dicehall"].database).problems == []


def test_a_merge_is_refused_if_a_line_has_changed_since_it_was_shown(teacher):
    merge = import_roster(teacher, THREE).at("/roster/1/merge", other=2).form("Merge")
    line_page(teacher, "Bo Ng").press("Save details", email="other@x.example")
    assert "nothing was merged" in teacher.send(merge).alert
    assert len(listed(teacher)) == 3


def test_a_merge_brings_back_the_seat_of_a_line_that_had_left(teacher):
    al = sit(import_roster(teacher, THREE), "Al Ng")
    preview(teacher, THREE.replace("al@", "alan@")).press("Import", leaving="1")
    teacher.at("/roster/4/merge", other=1).press("Merge")
    assert "removed" not in al.open("/").text
    assert listed(teacher, search="Al") == [["Al Ng", "A", "#1"]]


def test_any_identifier_can_be_edited_and_an_older_form_leaves_them_alone(teacher):
    teach_two_questions(import_roster(teacher, THREE), both=[sit(teacher, "Al Ng")])
    taken = line_page(teacher, "Al Ng").press("Save details", email="BO@x.example")
    assert taken.alert == "Bo Ng already has that address."
    line_page(teacher, "Al Ng").press("Save details", email="new@x.example", canvas_id="41")
    _, action, sent = teacher.form("Save details")
    older = {"csrf_token": sent["csrf_token"], "name": "Al Ng", "school_id": "", "section": "B"}
    teacher.send(("post", action, older))
    assert scores(teacher)["new@x.example"] == ["10"]
    assert lines_of(teacher, "/gradebook/canvas.csv")[2][:5] == ["Al Ng", "41", "", "", "B"]


def test_a_student_in_two_sections_is_in_the_pages_files_and_lessons_of_each(teacher):
    import_roster(teacher, "Name,ID,Section\nAl,1,Lab A and Lecture 1\nBo,2,Lab B and Lecture 1")
    al, bo = sit(teacher, "Al"), sit(teacher, "Bo")
    for section, names in (("lab a", ["Al"]), ("Lecture 1", ["Al", "Bo"])):
        assert (
            list(table(teacher, section=section)) == list(cards(teacher, section=section)) == names
        )
        assert [row[2] for row in lines_of(teacher, "/students.csv", section=section)[1:]] == names
    assert teacher.export("gradebook")[0]["section"] == "Lab A and Lecture 1"

    teacher.at().press("Start lesson", lesson="systems", section="Lab A")
    assert [each.open("/lesson").values("data-step") for each in (al, bo)] == [["1"], []]
    line_page(teacher, "Bo").press("Save details", section=["Lab B", "", "LAB A"])
    assert bo.open("/lesson").values("data-step") == ["1"]
    assert listed(teacher)[1][2] == "Lab A and Lab B"


def test_lists_go_by_surname_or_by_section_with_accents_in_their_place(teacher):
    rows = [
        "Zane,Al,P2",
        "Öberg,Bo,P10",
        "Ozu,Cy,P2",
        "de Vries,Di,",
        "Nash,Émile,P10",
        "Nash,Eva,P10",
    ]
    import_roster(teacher, "\n".join(["Last name,First name,Section", *rows]))
    teacher.at().press("Start lesson", lesson="systems")

    def first_names(sort):
        grid = teacher.at("/runs/1/grid", sort=sort).page.select("tbody th > bdi")
        pages = (
            [row[0] for row in listed(teacher, sort=sort)],
            table(teacher, sort=sort),
            cards(teacher, sort=sort),
            map(words, grid),
        )
        (same,) = {" ".join(name.split()[0] for name in page) for page in pages}
        return same

    assert first_names("name") == "Di Émile Eva Bo Cy Al"
    assert first_names("section") == "Cy Al Émile Eva Bo Di"
    assert first_names("imported") == "Al Bo Cy Di Émile Eva"
    assert (
        listed(teacher)[0] == listed(teacher, sort="nonsense")[0] == listed(teacher, sort="name")[0]
    )
    assert list(cards(teacher)) == list(cards(teacher, sort="section"))


def test_a_rename_that_erase_overtakes_stores_no_name(teacher, monkeypatch):
    teacher.student("Al Ng")
    erase = teacher.at("/seats/1").form("Erase details", confirm="y")
    accepted = RenameForm.is_acceptable

    def erase_meanwhile(form):
        with ThreadPoolExecutor(1) as other_screen:
            other_screen.submit(teacher.tab().send, erase).result()
        return accepted(form)

    monkeypatch.setattr(RenameForm, "is_acceptable", erase_meanwhile)
    assert "details are erased" in teacher.press("Rename").alert
    assert teacher.export("students")[0]["player"] == "Anonymous"
