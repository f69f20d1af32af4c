"""The pages for groups, a run and its grid. The rules behind them are in tests/gradebook."""

import pytest

from tests.rosters.steps import import_roster, sit, table
from tests.visitor import words
from webapp.storage import schema

ROSTER = "Name,ID,Section\nAnn Lee,1,A\nAl Roy,2,A\nBo Kim,3,B\n"


@pytest.fixture
def school(teacher):
    return import_roster(teacher, ROSTER)


@pytest.fixture
def taught(school):
    """Section A has had the prediction and the marked question, both of which Ann answered."""
    ann = sit(school, "Ann Lee")
    school.at().press("Start lesson", lesson="craps", section="A").press("Next")
    ann.open("/lesson").press("Send", answer="40")
    school.press("Go to step", to="14")
    ann.open("/lesson").press("Send", answer="3-in-36")
    return school.press("End lesson")


def scores(teacher):
    return [list(row.values())[5:] for row in teacher.export("gradebook/canvas")[1:]]


def test_the_remote_counts_the_roster_and_has_no_bankroll_or_deletion(school):
    ann = sit(school, "Ann Lee")
    school.at().press("Start lesson", lesson="craps").press("Next")
    ann.open("/lesson").press("Send", answer="40")
    assert "1 of 3 has answered" in school.at().text
    assert "No answer yet (2): Al Roy, Bo Kim" in school.text
    assert "0 min used · 3 of 45 planned by now" in school.text
    assert not any(word in school.text for word in ("$", "Delete", "Casino"))
    assert "Paused" in school.at("/projector").press("Pause play").text


def test_a_seat_outside_the_section_is_told_and_so_is_the_teacher(school):
    school.at().press("Start lesson", lesson="craps", section="A")
    assert "tell your teacher that you are seat #1" in school.student().open("/lesson").text
    assert "this lesson misses 1 seat" in school.at().text


def test_after_the_bell_going_on_is_the_first_button(taught):
    assert taught.buttons[0] == "Take it up again"
    assert "step 14 of 23" in taught.press("Take it up again").text
    taught.press("Go to step", to="23").press("End lesson")
    assert "Take it up again" not in taught.buttons


def test_the_make_up_is_offered_until_it_is_set_and_a_second_press_sets_no_other(taught):
    press = taught.form("Set make-up")
    assert "A make-up is set for Al Roy." in taught.send(press).text
    assert "Set make-up" not in taught.buttons
    assert "none was set" in taught.send(press).alert
    al = sit(taught, "Al Roy")
    assert "step 1 of 3" in al.text
    al.press("Next").press("Send", answer="50").press("Next").press("Send", answer="3-in-9")
    assert "You have finished" in al.text
    assert scores(taught) == [["10"], ["10"], [""]]


@pytest.mark.parametrize("to", ["0", "24", "", "two", "9" * 30])
def test_a_step_that_does_not_exist_is_refused(school, to):
    school.at().press("Start lesson", lesson="craps").press("Go to step", to=to)
    assert "Choose a step from 1 to 23" in school.alert
    assert "step 1 of 23" in school.text


def test_a_refused_quick_question_is_not_lost(school):
    school.at().press("Ask now", prompt="<b>Which?</b>", kind="choice", choices="Only one")
    assert "from 2 to 6 choices" in school.alert
    assert school.form("Ask now")[2]["prompt"] == "<b>Which?</b>"
    assert school.page.select_one("#choices").text == "Only one"
    school.press("Ask now", choices="=1\n<i>2")
    sam = school.student()
    assert "<b>Which?</b>" in sam.text
    sam.press("Send", answer="=1")
    assert school.export("answers")[0]["answer"] == "'=1"


def test_the_grid_has_each_answer_and_whether_it_was_right(taught, monkeypatch):
    rows = table(taught.at("/runs/1/grid", sort="imported"))
    assert rows == [["40%", "3 in 36 ✗"], ["\N{EN DASH}"] * 2]
    assert "Ann" not in taught.follow("Hide the names").response.text
    monkeypatch.setattr("webapp.views.teaching.grid.STUDENTS_SHOWN", 1)
    assert words(taught.at("/runs/1/grid").page.tbody.th) == "Al Roy no seat yet"
    assert words(taught.follow("Next").page.tbody.th) == "Ann Lee"


def test_two_screens_can_each_tick_a_step(taught):
    one = taught.at("/runs/1").form("Save steps", counted=["prediction", "point", "why"])
    other = taught.form("Save steps", counted=["prediction"])
    taught.send(one).send(other)
    assert scores(taught)[0] == ["5"]  # the prediction, but not “why”


def test_several_students_are_marked_as_on_paper(taught):
    assert "Tick at least one" in taught.at("/runs/1").press("Took part on paper").alert
    taught.press("Took part on paper", student=["line-2", "line-3"])
    assert scores(taught) == [["10"]] * 3


def test_a_refused_due_time_keeps_the_ticks(taught):
    taught.at("/runs/1").press("Set make-up", student=["line-3"], due="2001-01-01T09:00")
    assert "already passed" in taught.alert
    assert taught.form("Set make-up")[2].getlist("student") == ["line-3"]


def test_a_run_is_renamed_everywhere(taught):
    assert "too long" in taught.at("/runs/1").press("Rename", title="D" * 81).alert
    assert taught.form("Rename")[2]["title"] == "D" * 81
    taught.press("Rename", title="<Craps>, week 3")
    assert "Dice Hall 1: <Craps>, week 3" in taught.export("gradebook/canvas")[0]
    assert "1. <Craps>, week 3" in taught.at("/gradebook").text


def test_a_deleted_run_leaves_nothing_and_its_open_pages_say_so(taught, database):
    taught.press("Set make-up").press("Start lesson", lesson="systems").press("End lesson")
    stale = taught.at("/runs/1").form("Rename", title="Late")
    assert "Tick the box" in taught.press("Delete lesson").alert
    delete = taught.form("Delete lesson", confirm="y")
    assert not taught.send(delete).send(delete).alert
    assert "has been deleted" in taught.send(stale).alert
    assert taught.at("/runs/1/grid").status == 404
    assert "2. Can a system win?" in taught.at("/gradebook").follow("Ann Lee").text
    with database.reading() as connection:
        assert [row.run_id for row in connection.execute(schema.lesson_groups.select())] == [2]
        for gone in (schema.lesson_work, schema.lesson_sections):
            assert not connection.execute(gone.select()).all()


def test_erasing_a_student_and_deleting_a_class_take_their_memberships(taught, database):
    def members():
        with database.reading() as connection:
            return [row.line_id for row in connection.execute(schema.lesson_members.select())]

    assert members() == [1, 2]
    taught.at("/roster/1").press("erase", confirm="y")
    assert members() == [2]
    taught.at("/delete").press("Delete class", confirm="y")
    assert members() == []


def test_another_class_s_run_and_group_are_out_of_reach(taught):
    first = taught.code
    taught.create_class("Other").press("Start lesson", lesson="craps")
    assert taught.at("/runs/1").status == taught.at("/runs/1/grid").status == 404
    assert "has been deleted" in taught.at("/runs/2").press("Withdraw", group="1").alert
    taught.code = first
    assert scores(taught)[0] == ["10"]


def test_named_students_are_set_homework_and_their_menu_lists_it(school):
    school.at().follow("Choose several sections")
    assert "Tick at least one" in school.press("Set as homework").alert
    assert "not both" in school.press("Set as homework", section="A", student="line-3").alert
    school.press("Set as homework", section=[], lesson="systems")
    school.press("Set as homework", lesson="craps", section="B")
    bo = sit(school, "Bo Kim").open("/")
    listed = [words(each.p) for each in bo.page.select(".homework")]
    assert listed == [
        "Homework: Can a system win? Not started",
        "Homework: Is it fair? Not started",
    ]
    second = bo.page.select(".homework [name=at]")[1]["value"]
    assert "Is it fair? · step 1" in bo.press("Begin", at=second).text
    assert "Homework" not in sit(school, "Ann Lee").open("/").text


def test_a_finished_task_of_homework_leads_with_the_way_on(teacher):
    teacher.at().press("Set as homework", lesson="loaded-die")
    sam = teacher.student().press("Next").press("Send", answer="10").press("Next").press("Next")
    sam.follow("Play")
    while "Throw 5" in sam.buttons:
        sam.press("Throw 5")
    assert sam.buttons[0] == "Next"
    assert "neighbour" not in sam.tab().open("/lesson").text
    assert sam.press("Next").values("data-step") == ["5"]


def test_the_old_address_of_the_list_of_students_leads_to_it(school):
    school.student("Zed")
    assert school.at(search="zed").path.endswith("/students")
    assert "Zed" in school.text


def test_a_remote_left_open_asks_nobody_else(school):
    ask = school.at().press("Start lesson", lesson="craps", section="A").form("Ask now")
    school.press("End lesson").press("Start lesson", lesson="craps", section="B")
    assert "was not asked" in school.send(ask).alert
    assert "step 1 of" in school.text
