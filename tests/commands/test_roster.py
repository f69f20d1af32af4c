import json

import pytest
from click.testing import CliRunner

from tests.rosters.files import IDS, NAMES, SAMPLES
from webapp.cli import main


def roster(*words, typed=None):
    return CliRunner().invoke(main, ["roster", *map(str, words)], typed, catch_exceptions=False)


def test_it_prints_the_students_and_stores_nothing(tmp_path):
    reading = json.loads(roster(SAMPLES / "canvas.csv", "--json").stdout)
    assert [each["name"] for each in reading["students"]] == NAMES
    assert [each["id"] for each in reading["students"]] == IDS
    assert (reading["columns"]["id"], reading["header_row"]) == ("C", 1)
    plain = roster(SAMPLES / "canvas.csv").stdout
    assert "ID: column C (SIS User ID)" in plain
    assert "4    Zoë Ashgrove           00123  Period 1" in plain
    assert list(tmp_path.iterdir()) == []


def test_an_ambiguous_file_gets_the_flags_that_settle_it():
    asked = roster("-", "--json", typed="Ng,Al\nVale,Sam")
    assert (asked.exit_code, asked.stdout) == (1, "")
    assert "Choose with --name COLUMN and --last-name COLUMN." in asked.stderr
    assert "Sam Vale" in roster("-", "--name=B", "--last-name=A", typed="Ng,Al\nVale,Sam").stdout


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ([SAMPLES / "none.csv"], "No such file"),
        ([SAMPLES], "directory"),
        ([SAMPLES / "canvas.csv", "--id", "Shoe size"], "There is no column Shoe size"),
        ([SAMPLES / "canvas.csv", "--sheet", "Two"], "Only a workbook has sheets"),
    ],
)
def test_mistakes_get_their_cause(words, reason):
    result = roster(*words)
    assert (result.exit_code > 0, reason in result.stderr) == (True, True)


def test_a_heading_cannot_control_the_terminal():
    assert "\x1b" not in roster("-", typed="Name\x1b]0;x,Price\nAl,1").output


def test_the_flags_for_encodings_sections_and_rows():
    text = "Name;Section;Role\nŁucja;A and B;Student\nJiří;A;Tutor\nAl;A;Student".encode("cp1250")
    flags = ["-", "--json", "--encoding=cp1250", "--put-back=3", "--leave-out=4"]
    reading = json.loads(roster(*flags, typed=text).stdout)
    assert [(each["name"], each["sections"], each["section"]) for each in reading["students"]] == [
        ("Łucja", ["A", "B"], "A and B"),
        ("Jiří", ["A"], "A"),
    ]
    kept = json.loads(roster(*flags, "--keep-sections", typed=text).stdout)
    assert kept["students"][0]["sections"] == ["A and B"]
