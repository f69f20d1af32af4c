"""Teachers with their own keys, and whose class is whose."""

import pytest

from tests.commands.test_figures import run
from tests.visitor import Teacher, example_path


@pytest.fixture
def colleague(app):
    def add(name):
        added = Teacher(app)
        (added.key,) = run(["teachers", "add", name]).stdout.splitlines()
        return added.sign_in(added.key)

    return add


def class_routes(app, code):
    for rule in app.url_map.iter_rules():
        if "code" in rule.arguments and rule.endpoint.startswith("teach."):
            for method in sorted(rule.methods & {"GET", "POST"}):
                yield method.lower(), example_path(rule, code)


def choose(teacher, button, name):
    teacher.at("/teachers")
    (option, *_) = [each for each in teacher.page("option") if each.text == name]
    return teacher.press(button, teacher=option["value"])


def test_every_route_of_another_teachers_class_answers_404(app, colleague):
    ada, ben = colleague("Ada").create_class("Secret set"), colleague("Ben")
    ada.student("Sam").play_craps()
    ada.at().press("Start lesson", lesson="craps")
    rehearsal = ada.tab().open("/teach").press("craps").path.rpartition("/")[2]
    token = ben.form("Create class")[2]["csrf_token"]
    sent = {"csrf_token": token, "move": "end", "confirm": "y", "round": "1", "title": "Mine"}
    unknown = ben.open("/teach/CFHJKM").text
    for code in (ada.code, ada.code.lower(), f"{ada.code[:3]}-{ada.code[3:]}", rehearsal):
        routes = list(class_routes(app, code))
        assert len(routes) > 15
        for method, path in routes:
            assert (ben.send((method, path, sent)).status, ben.text) == (404, unknown), path
    assert "Secret set" not in ben.open("/teach").response.text
    assert "Pause play" in ada.at().text


def test_no_teachers_route_names_a_class_except_by_its_code(app):
    """The guard goes by `code`, so a route with none must be known to show no other's class."""
    rules = [rule for rule in app.url_map.iter_rules() if rule.endpoint.startswith("teach.")]
    others = {rule.endpoint for rule in rules if "code" not in rule.arguments}
    assert {each for each in others if not each.startswith("teach.library.")} == {
        "teach.class_list.page",
        "teach.class_list.plan",
        "teach.rehearsal.begin",
        "teach.worksheets.page",
    }


def test_the_owner_sees_every_class_and_can_hand_one_over(teacher, colleague):
    assert "Sharing" not in teacher.at("/settings").text  # alone on a laptop
    ada = colleague("Ada").create_class("Hers")
    assert "Hers Ada" in " ".join(teacher.open("/teach").page.table.stripped_strings)
    assert teacher.open(f"/teach/{ada.code}").status == 200
    assert ada.open(f"/teach/{teacher.code}").status == 404
    assert "now belongs to Ada" in choose(teacher, "Hand over", "Ada").text
    assert "This class belongs to you." in ada.open(f"/teach/{teacher.code}/settings").text


def test_a_colleague_teaches_a_shared_class_but_cannot_give_it_away_or_delete_it(colleague):
    ada, ben, cai = colleague("Ada").create_class(), colleague("Ben"), colleague("Cai")
    ben.code = cai.code = ada.code
    share_with_cai = ada.at("/teachers").form("Share", teacher="3")
    choose(ada, "Share", "Ben")
    assert "Play is paused" in ben.at().press("Pause play").text
    assert ben.at("/delete").status == 403
    share_with_cai[2]["csrf_token"] = ben.at("/teachers").form("Leave this class")[2]["csrf_token"]
    assert "belongs to Ada, so nothing changed" in ben.send(share_with_cai).alert
    assert cai.at().status == 404

    ada.at("/teachers").press("Stop sharing")
    assert ben.at().status == 404
    choose(ada, "Share", "Ben")
    assert "You have left" in ben.at("/teachers").press("Leave this class").text
    assert ben.at().status == 404


def test_a_colleague_cannot_delete_a_shared_class_by_sending_the_form(colleague):
    ada, ben = colleague("Ada").create_class(), colleague("Ben")
    sam = ada.student()
    choose(ada, "Share", "Ben")
    method, action, sent = ada.at("/delete").form("Delete class", confirm="y")
    bens_token = ben.form("Create class")[2]["csrf_token"]

    ben.send((method, action, sent.to_dict() | {"csrf_token": bens_token}))
    assert (ben.status, ada.at().status, sam.open("/craps").balance) == (403, 200, 1000)
    assert "Only its own teacher can delete it" in ben.text
    assert "is deleted" in ada.send((method, action, sent)).text  # so the form itself was good


def test_handing_over_twice_is_once_and_the_giver_still_shares_it(colleague):
    ada, _ = colleague("Ada").create_class(), colleague("Ben")
    hand_over = ada.at("/teachers").form("Hand over", teacher="2")
    for _ in range(2):
        assert not ada.send(hand_over).alert
        assert "It belongs to Ben, and is shared with: Ada" in ada.text
    assert run("teachers list").stdout == "Ada: 0 classes, and 1 shared with them\nBen: 1 class\n"


def test_a_reset_signs_out_that_teacher_alone(teacher, colleague):
    ada, ben = colleague("Ada Lövelace").create_class(), colleague("Ben")
    (new_key,) = run("teachers reset ada LÖVELACE").stdout.splitlines()
    assert ada.at().buttons == ["Sign in"]
    assert ada.sign_in(ada.key).alert
    assert "Period 1" in ada.sign_in(new_key).text
    assert "Create class" in ben.open("/teach").buttons
    assert teacher.at().status == 200


def test_a_newowners_key_leaves_other_teachers_signed_in(colleague):
    ada = colleague("Ada")
    run("teacher-key --new")
    assert "Create class" in ada.open("/teach").buttons


def test_removing_a_teacher_keeps_their_class_from_a_later_namesake(teacher, colleague):
    ada = colleague("Ada").create_class("Hers")
    sam = ada.student()
    assert "now has their 1 class" in run("teachers remove Ada").stdout
    assert ada.at().buttons == ["Sign in"]
    assert sam.open("/craps").balance == 1000
    assert "Hers" in teacher.open("/teach").text
    assert colleague("Ada").open(f"/teach/{ada.code}").status == 404


def test_a_key_is_stored_only_as_a_hash(colleague, database):
    ada = colleague("Ada")
    with database.reading() as connection:
        tables = ("teachers", "keys", "teacher_sessions")
        stored = [connection.exec_driver_sql(f"SELECT * FROM {each}").all() for each in tables]
    assert len(ada.key) == 40
    assert ada.key not in str(stored)
    assert Teacher(ada.app).sign_in(stored[0][0].key_digest).alert


def test_the_next_teacher_at_a_sign_in_page_left_open_gets_their_own_classes(app, colleague):
    ada, ben = colleague("Ada").create_class("Hers"), colleague("Ben")
    ada.open("/teach").press("Sign out")
    left_open = ada.tab().open("/teach")
    ada.sign_in(ada.key)
    assert "signed in as Ben" in left_open.press("Sign in", key=ben.key).text
    assert ada.at().status == 404


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["add", "ADA"], "already a teacher called ADA"),
        (["add", " "], "Name is empty"),
        (["add", "x" * 41], "too long"),
        (["reset", "Ben"], "No teacher is called Ben"),
        (["remove", "Ben"], "No teacher is called Ben"),
    ],
)
def test_a_bad_name_is_refused_in_one_line(colleague, words, cause):
    colleague("Ada")
    refused = run(["teachers", *words])
    assert (refused.exit_code, refused.stdout, refused.stderr.count("\n")) == (1, "", 1)
    assert cause in refused.stderr


def test_a_new_class_can_copy_the_settings_of_one_of_your_own(teacher, colleague):
    teacher.set(bankroll="250", points="y").at().press("Pause play")
    teacher.at("/settings").press("End class")
    teacher.open("/teach").press("Create class", title="Period 2", like=teacher.code)
    assert "The bankroll is 250 points" in teacher.text
    assert "Play is on" in teacher.text
    assert "0 seats" in teacher.follow("Students").text

    ada = colleague("Ada").press("Create class", title="Hers", like=teacher.code)
    assert "no longer one of yours" in ada.alert
    assert ada.page.find("input", id="title")["value"] == "Hers"
