import ast
import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from bench.servers import ROOT
from tests.checker.cases import ENDS_AT_21, ROUNDS, program
from tests.grading.conftest import ANSWERS, CRAPS, VINGT, dicehall, graded, write
from webapp.analysis.contest.entry import ContestEntry
from webapp.grading.assignments import answered_by
from webapp.grading.pyz import launcher
from webapp.grading.pyz.build import check_pyz
from webapp.grading.pyz.command import main


def alone(*words):
    """Run it with nothing installed: -S leaves out site-packages, and -I the checkout."""
    write({"check.pyz": check_pyz()})
    command = [sys.executable, "-I", "-S", "check.pyz", *words]
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)


def test_it_finds_a_bug_and_reports_as_dicehall_does():
    right = (ANSWERS / "craps.py").read_text()
    write({"hw3.py": right.replace("if total in (7, 11):", "if total == 7:")})
    ran = alone("hw3.py", "--json", "--html", "alone.html")
    assert (ran.returncode, ran.stderr) == (0, "Saved alone.html\n")
    found = json.loads(ran.stdout)
    failed = [each["id"] for each in found["programs"][0]["checks"] if each["verdict"] == "fail"]
    assert failed == ["first-throw"]
    assert found == graded("craps", "hw3.py", "--html", "installed.html")
    assert Path("alone.html").read_bytes() == Path("installed.html").read_bytes()


def test_it_gives_a_strategys_code():
    code = alone(str(ANSWERS / "strategy.py"), "--both-bust", "tie").stdout.splitlines()[-1]
    entry = ContestEntry.from_code(code)
    assert (entry.action(17, 17), entry.action(18, 18)) == ("roll", "stay")
    assert entry.rules.both_bust == "tie"


def test_every_build_is_the_same_and_holds_all_that_it_imports_and_no_solver():
    assert check_pyz.__wrapped__() == check_pyz()
    archive = zipfile.ZipFile(io.BytesIO(check_pyz()))
    names = set(archive.namelist())
    assert {each.date_time[0] for each in archive.infolist()} == {1980}
    assert not [name for name in names if "best_play" in name or "__pycache__" in name]
    for name in [name for name in names if name.endswith(".py")]:
        for node in ast.walk(ast.parse(archive.read(name))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("webapp"):
                path = node.module.replace(".", "/")
                assert {f"{path}.py", f"{path}/__init__.py"} & names, (name, path)


def test_an_old_python_gets_one_line(monkeypatch):
    source = Path(launcher.__file__).read_text()
    tree = ast.parse(source, feature_version=(3, 4))
    assert source.isascii()  # or Python 2 stops at once
    assert not any(isinstance(node, ast.JoinedStr) for node in ast.walk(tree))
    monkeypatch.setattr(sys, "version_info", (3, 9, 6))
    with pytest.raises(
        SystemExit, match=r"^check.pyz needs Python 3.11 or later, and this is 3.9\."
    ):
        exec(source, {"__name__": "__main__"})


@pytest.mark.parametrize(
    ("file_name", "source", "assignment"),
    [
        ("hw.py", "if a == 7 or a == 11: win()\nif a in (2, 3, 12): lose()", "craps"),
        ("hw.py", "import random\nif you > 21 or house >= 17: stop()", "vingt-et-un"),
        ("craps.py", VINGT, "vingt-et-un"),
        ("hw.py", "# For Vingt-et-un\rdef strategy(you, house): pass", "strategy"),
        ("vingtEtUn.py", VINGT + "def strategy(total): pass", "vingt-et-un"),
        ("My Craps.py", "", "craps"),
        ("hw.py", CRAPS + VINGT, None),
        ("hw.py", "print('Hello')", None),
    ],
)
def test_which_assignment_it_is(file_name, source, assignment):
    assert getattr(answered_by(file_name, source.encode()), "name", None) == assignment


def test_in_doubt_it_asks(pretend_checker, monkeypatch, capsys):
    write({"hw.py": "print('Hello')"})
    assert main(["hw.py"]) == 1
    assert "Say it first, like this: python check.pyz craps hw.py" in capsys.readouterr().err
    assert main(["Craps", "hw.py"]) == 0
    assert capsys.readouterr().out.startswith("Craps: hw.py")

    keyboard = io.StringIO("the second\n 2 \n")
    keyboard.isatty = lambda: True
    monkeypatch.setattr(sys, "stdin", keyboard)
    assert main(["hw.py"]) == 0
    printed = capsys.readouterr()
    assert (printed.err.count("Which assignment"), printed.out[:12]) == (2, "Vingt-et-un:")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "Say which file to check"),
        (["craps"], "Say which file to check"),
        (["crapz.py"], "no file or folder called crapz.py"),
        (["craps.docx"], "craps.docx: It is a .docx file"),
    ],
)
def test_a_mistake_gets_one_line(capsys, words, cause):
    write({"craps.docx": "PK"})
    assert main(words) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_it_expands_a_pattern_that_the_shell_did_not(pretend_checker):
    write({"a.py": CRAPS, "b.py": CRAPS + "#", "[1].py": CRAPS + "##"})
    assert (main(["[ab].py", "[1].py"]), len(pretend_checker)) == (0, 3)


def test_both_commands_take_the_policy_on_ending_at_21():
    write({"a.py": program(ROUNDS, ENDS_AT_21)})
    assert graded("vingt-et-un", "a.py", "--ends-at-21", "allow")["programs"][0]["score"] == 7
    assert (
        json.loads(alone("a.py", "--ends-at-21", "FAIL", "--json").stdout)["programs"][0]["score"]
        == 6
    )


def test_every_help_says_that_it_is_no_sandbox():
    helps = [dicehall(name, "--help").stdout for name in ("grade", "strategy")]
    for text in (*helps, alone("--help").stdout):
        assert "guards against accidents, and is no sandbox" in " ".join(text.split())
        assert "docker run --rm --network none" in text


def test_the_autograder_in_the_guide_writes_its_results():
    guide = (ROOT / "docs/programming.md").read_text(encoding="utf-8")
    script = guide.split("`run_autograder`:\n\n```sh\n")[1].split("```")[0]
    command = script.replace("\\\n", "").replace("/autograder/", "").split()[2:]
    write({"source/check.pyz": check_pyz(), "results/stdout": ""})
    write({"submission/craps.py": (ANSWERS / "craps.py").read_bytes()})
    subprocess.run([sys.executable, "-I", "-S", *command], check=True, capture_output=True)
    results = json.loads(Path("results/results.json").read_text())
    assert {test["status"] for test in results["tests"]} == {"passed"}
    assert results["score"] == sum(test["max_score"] for test in results["tests"]) >= 9
