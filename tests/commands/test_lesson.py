import tomllib

import pytest

from tests.commands.test_figures import run
from tests.lessons.room import with_steps


@pytest.mark.parametrize(
    ("lesson_id", "title", "steps"),
    [
        ("craps", "Is it fair?", 23),
        ("two-dice", "Which total wins?", 10),
        ("loaded-die", "A mystery", 23),
        ("strategy", "Beat the house", 14),
        ("systems", "Can a system win?", 18),
    ],
)
def test_an_exported_lesson_passes_the_check(tmp_path, lesson_id, title, steps):
    exported = run(["lesson", "export", lesson_id]).stdout_bytes
    assert tomllib.loads(exported.decode())["title"] == title
    (file := tmp_path / "my lesson.toml").write_bytes(exported)
    checked = run(["lesson", "check", str(file)])
    assert checked.exit_code == 0
    assert checked.stdout.startswith(f"{title}: {steps} steps, ")


def test_exporting_an_unknown_lesson_lists_those_that_exist():
    refused = run("lesson export poker")
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert "loaded-die" in refused.stderr


def test_the_check_prints_each_mistake_and_exits_with_1():
    file = with_steps('key = "try"; play = "crabs"; games = 5', 'key = "why"; aks = "Why?"')
    refused = run("lesson check -", typed=file)
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert refused.stderr.splitlines() == [
        "Error: Step 1 (“try”): There is no game called “crabs”. Did you mean “craps”?",
        "Step 2 (“why”): There is no key called “aks”. Did you mean “ask”?",
    ]


@pytest.mark.parametrize("name", ["missing.toml", "."])
def test_a_file_that_cannot_be_opened_is_refused_in_one_line(tmp_path, name):
    refused = run(["lesson", "check", str(tmp_path / name)])
    assert (refused.exit_code, refused.stderr.count("\n")) == (1, 1)
    assert "Could not open file" in refused.stderr
