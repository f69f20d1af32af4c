import ast
import re
import sys

import pytest

from tests.visitor import Visitor, words
from webapp.analysis.contest.entry import ContestEntry
from webapp.grading.checker.checking import CHECKS, check
from webapp.grading.pyz.build import check_pyz
from webapp.grading.pyz.command import main as check_pyz_main

FILE_NAMES = {"craps": "craps.py", "vingt-et-un": "vingtEtUn.py", "strategy": "strategy.py"}
SAMPLE_DICE = {
    "craps": "43 11 26 56 12 44 45 64 61",
    "vingt-et-un": "65 43 23 64 4",
}


@pytest.fixture
def visitor(app):
    return Visitor(app)


def model_answer(teacher, name):
    return teacher.client.get(f"/assignments/{name}/answer.py").data


@pytest.mark.parametrize("name", FILE_NAMES)
def test_a_hand_out_needs_no_name_and_shows_its_starter_and_its_checks(visitor, name):
    visitor.open("/assignments").follow(f"Hand-out for {name}")
    starter = visitor.client.get(visitor.page.find("code", string=FILE_NAMES[name]).parent["href"])
    assert starter.headers["Content-Disposition"] == f'attachment; filename="{FILE_NAMES[name]}"'
    ast.parse(starter.text)
    assert starter.text.strip() in [each.text for each in visitor.page("pre")]
    assert [words(each) for each in visitor.page.select(".checks dd")] == [
        *CHECKS.get(name, {}).values()
    ]


def test_paper_gives_the_sites_address_only_if_students_can_reach_it(make_app, visitor):
    assert "Your teacher will give you" in visitor.open("/assignments/craps").text
    hosted = Visitor(make_app(DICEHALL_PUBLIC_URL="https://dice.example"))
    assert "from https://dice.example/assignments" in hosted.open("/assignments/craps").text


@pytest.mark.parametrize("game", SAMPLE_DICE)
def test_the_sample_run_is_what_the_model_answer_prints(teacher, monkeypatch, capsys, game):
    sample = teacher.open(f"/assignments/{game}").page.select_one("pre.run")
    answers = [each.text for each in sample("kbd")]
    faces = [int(face) for face in SAMPLE_DICE[game].replace(" ", "")]

    def answer(question):
        print(question + answers[0])
        return answers.pop(0)

    monkeypatch.setattr("builtins.input", answer)
    monkeypatch.setattr("random.randint", lambda low, high: faces.pop(0))
    exec(model_answer(teacher, game), {"__name__": "__main__"})
    assert capsys.readouterr().out.strip() == sample.text.strip()
    assert (answers, faces) == ([], [])


def test_the_strategys_sample_is_what_the_checker_prints_for_the_starter(visitor, tmp_path, capsys):
    starter = tmp_path / "strategy.py"
    starter.write_bytes(visitor.client.get("/assignments/strategy/starter.py").data)
    assert check_pyz_main([str(starter)]) == 0
    *printed, code = capsys.readouterr().out.splitlines()
    sample = visitor.open("/assignments/strategy").page.select_one("pre.sample")
    *shown, shown_code = sample.text.splitlines()
    assert (printed, ContestEntry.from_code(code)) == (shown, ContestEntry.from_code(shown_code))


@pytest.mark.parametrize("game", CHECKS)
def test_a_model_answer_passes_every_check(teacher, game):
    report = check(game, model_answer(teacher, game), FILE_NAMES[game])
    assert {each.id: each.message for each in report.checks if each.verdict != "pass"} == {}


@pytest.mark.parametrize("name", FILE_NAMES)
def test_a_model_answer_stands_alone_and_has_its_header(teacher, name):
    tree = ast.parse(model_answer(teacher, name))
    header = ast.get_docstring(tree).lower()
    assert all(part in header for part in ("author: ", "summary", "ipo chart"))
    imports = [each for each in ast.walk(tree) if isinstance(each, ast.Import | ast.ImportFrom)]
    assert {alias.name for each in imports for alias in each.names} <= sys.stdlib_module_names


@pytest.mark.parametrize("name", FILE_NAMES)
def test_only_a_signed_in_teacher_gets_a_model_answer(teacher, visitor, name):
    teacher.open("/assignments").follow(f"Model answer for {name}")
    source = model_answer(teacher, name)
    assert teacher.page.pre.text == source.decode().strip()
    assert b"(a model answer)" in source
    assert b"(a model answer)" not in check_pyz()

    addresses = [f"/assignments/{name}/answer", f"/assignments/{name}/answer.py"]
    for address in addresses:
        assert teacher.client.get(address).headers["Cache-Control"] == "no-store"
    student = teacher.student()
    teacher.open("/teach").press("Sign out")
    for other in (visitor, student, teacher):
        assert "Model answer for" not in other.open("/assignments").text
        for address in addresses:
            assert other.open(address).status == 403
            assert "for teachers" in other.text


def test_the_strategys_hand_out_has_the_rules_of_the_class_and_no_odds(teacher):
    student = teacher.set(stay_is_final="y", both_bust="tie").student()
    text = student.open("/assignments/strategy").text
    assert "a stay is final, and both going bust is a tie" in text
    assert "python check.pyz strategy.py --stay-is-final --both-bust tie" in text
    for name in FILE_NAMES:
        text = teacher.open(f"/assignments/{name}").text
        assert not re.search(r"%|0\.\d|\d/\d|[Bb]est play", text)


def test_the_checker_downloads(visitor):
    link = visitor.open("/assignments").page.find("a", string="Download check.pyz")
    response = visitor.client.get(link["href"])
    assert response.headers["Content-Disposition"] == 'attachment; filename="check.pyz"'
    assert response.data == check_pyz()


def test_no_address_takes_a_program_or_serves_another_file(app, visitor):
    rules = [each for each in app.url_map.iter_rules() if each.rule.startswith("/assignments")]
    assert {method for rule in rules for method in rule.methods} == {"GET", "HEAD", "OPTIONS"}
    for address in ("answer", "base", "answers/craps.py", "..%2Fanswers/starter.py"):
        assert visitor.open(f"/assignments/{address}").status == 404
    assert visitor.open("/assignments/Craps").status == 200


def test_the_players_menu_does_not_grow(player):
    assert "/assignments" not in player.open("/").response.text


def test_a_teacher_prints_the_strategys_hand_out_for_one_of_their_classes(teacher, visitor):
    first = teacher.set(stay_is_final="y").code
    assert "check.pyz strategy.py --stay-is-final" in teacher.open("/assignments/strategy").text
    teacher.open("/teach").press("Create class", title="Newer")
    assert "you may roll after staying" in teacher.open("/assignments/strategy").text
    assert "a stay is final" in teacher.open(f"/assignments/strategy?class={first}").text
    assert teacher.open("/assignments/strategy?class=NOSUCH").status == 404
    assert "a stay is final" not in visitor.open(f"/assignments/strategy?class={first}").text


def test_a_class_can_link_its_students_to_the_assignments(teacher):
    student = teacher.student()
    assert "/assignments" not in student.open("/").response.text
    teacher.set(assignments="y")
    assert "Download check.pyz" in student.open("/").follow("Programming assignments").text
