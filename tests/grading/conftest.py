import io
import json
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from webapp.cli import main
from webapp.grading.checker import checking
from webapp.grading.checker.results import Check, Report, Verdict

ANSWERS = Path(__file__).parents[2] / "templates/assignments/answers"
CRAPS = "def craps():\n    pass\n"
VINGT = "# Vingt-et-un\nimport random\n"


def zipped(members, method=zipfile.ZIP_DEFLATED):
    built = io.BytesIO()
    with zipfile.ZipFile(built, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return built.getvalue()


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def dicehall(*words):
    return CliRunner().invoke(main, words, catch_exceptions=False)


def graded(*words):
    result = dicehall("grade", *words, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def scripted(message="It went wrong.", transcript="You rolled 7", **verdicts):
    """A craps program for `pretend_checker`, which passes the checks that are not named."""
    return f"{CRAPS}#={json.dumps([message, transcript, verdicts])}"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")


@pytest.fixture
def pretend_checker(monkeypatch):
    """Four checks, judged as `scripted` says and with no process. Gives the sources it saw."""
    seen = []
    checks = {each: f"About {each}." for each in ("dice", "point", "broke", "wording")}

    def check(game, source, file_name, ends_at_21):
        seen.append(source)
        message, transcript, verdicts = json.loads(source.partition(b"#=")[2] or '["", "", {}]')
        found = (
            Check(
                each,
                Verdict(verdicts[each]),
                message,
                transcript,
                line=2,
                bug=message.replace("#", each),
            )
            if each in verdicts
            else Check(each, Verdict.PASS, "Right.")
            for each in checks
        )
        return Report(tuple(found), problem=verdicts.get("problem", ""))

    monkeypatch.setattr(checking, "CHECKS", dict.fromkeys(checking.CHECKS, checks))
    monkeypatch.setattr(checking, "check", check)
    return seen
