import csv
import json
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tests.grading.conftest import CRAPS, dicehall, graded, scripted, write, zipped
from tests.visitor import words
from webapp.grading.checker import checking
from webapp.grading.checker.hand_out import ASK_AS_SHOWN
from webapp.grading.reports.terminal import progress_bar

pytestmark = pytest.mark.usefixtures("pretend_checker")

COLON = "Line 3 has no colon."
CLASS = {
    "ash_1_101_craps.py": scripted(wording="advice"),
    "birch_LATE_2_102_craps.py": scripted("# is wrong.", "You rolled 11", point="fail"),
    "cedar_3_103_craps.py": scripted("# is wrong.", point="fail", dice="fail"),
    "damson_4_104_craps.py": scripted("No balance was seen.", broke="unknown"),
    "elm_5_105_craps.py": scripted(COLON, dice="unknown", point="unknown", problem=COLON),
}
NASTY = '</pre><script>alert(1)</script>\x1b[2J\x9b\r\x07\u202e\udcff&lt;"'
SPELT_OUT = r'</pre><script>alert(1)</script>\x1b[2J\x9b\r\x07\u202e\udcff&lt;"'


def saved(flag, file_name, programs):
    write({"class.zip": zipped(programs)})
    assert dicehall("grade", "craps", "class.zip", flag, file_name).exit_code == 0
    return Path(file_name).read_text(encoding="utf-8")


def scores(programs):
    text = saved("--csv", "scores.csv", programs)
    assert text.startswith("\ufeff")
    return list(csv.DictReader(text[1:].splitlines()))


def web_page(programs):
    return BeautifulSoup(saved("--html", "report.html", programs), "html.parser")


def gradescope(programs):
    return json.loads(saved("--gradescope", "results.json", programs))


def test_a_student_is_shown_the_failing_game_and_what_to_do_next():
    run = "\n".join(f"You rolled {number}" for number in range(40))
    write({"craps.py": scripted("11 won.", run, point="fail")})
    result = dicehall("grade", "craps", "craps.py")
    assert result.exit_code == 0
    assert "pass     dice, broke, wording\n\nfail     point\n         11 won.\n" in result.stdout
    assert "| ...\n         | You rolled 28\n" in result.stdout
    assert 'Fine so far: 3 of 4 checks. Fix "point" next' in result.stdout


@pytest.mark.parametrize("message", [COLON, "No game was played."])
def test_a_problem_that_holds_up_several_checks_is_told_once(message):
    program = {"craps.py": scripted(message, point="unknown", broke="unknown", problem=COLON)}
    write(program)
    printed = dicehall("grade", "craps", "craps.py").stdout
    assert "pass     dice, wording\n\nunknown  point, broke\n" in printed
    told = [each.text for each in web_page(program).article("p")]
    assert printed.count(COLON) == told.count(COLON) == 1


def test_a_class_gets_a_line_each_and_counts_that_add_up():
    write(CLASS)
    assert dicehall("grade", "craps", ".").stdout.splitlines()[:8] == [
        "ash       4/4",
        "birch     3/4  Fails: point. Late.",
        "cedar     2/4  Fails: dice, point.",
        "damson   look  Could not tell: broke.",
        "elm      look  Line 3 has no colon.",
        "",
        "5 programs: 1 with full marks, 2 with faults, 2 for you to look at.",
        "Commonest failures: point (2), dice (1), could not be run (1).",
    ]


def test_no_two_programs_have_the_same_label():
    write({f"period/{name}/craps.py": CRAPS for name in ("ann", "bo")})
    write({"sam_1_101_a.py": CRAPS, "sam_2_102_a.py": CRAPS + "#", "sam_LATE_2_103_b.py": CRAPS})
    paths = ["period/ann", "period/bo", *map(str, Path().glob("sam*"))]
    dicehall("grade", "craps", *paths, "--html", "report.html")
    page = BeautifulSoup(Path("report.html").read_text(), "html.parser")
    assert [each.text for each in page.select("tbody th")] == [
        "ann/craps.py",
        "bo/craps.py",
        "sam (1)",
        "sam (2): a.py",
        "sam (2): b.py late",
    ]


def test_the_progress_bar_fills_and_rubs_itself_out():
    assert progress_bar(1, 3) == f"\rChecking [{'#' * 10}{'.' * 20}] 1 of 3"
    assert progress_bar(3, 3) == f"\r{' ' * 48}\r"


def test_unknown_is_flagged_and_never_scored():
    columns = ("student", "id", "late", "score", "at_least", "out_of", "broke", "look_at")
    assert [tuple(row[each] for each in columns) for row in scores(CLASS)[:4]] == [
        ("ash", "1", "", "4", "4", "4", "pass", ""),
        ("birch", "2", "late", "3", "3", "4", "pass", ""),
        ("cedar", "3", "", "2", "2", "4", "pass", ""),
        ("damson", "4", "", "", "3", "4", "unknown", "Could not tell: broke."),
    ]


def test_a_spreadsheet_takes_names_and_output_as_text():
    program = scripted(problem='\t=HYPERLINK("x")\n;=2', dice="unknown")
    (row,) = scores({"=1+1_7_assignsubmission_file/a.py": program})
    assert (row["student"], row["problem"]) == ("'=1+1", '\'=HYPERLINK("x")\\n;=2')
    assert row["look_at"] == row["problem"]


def test_the_web_page_has_the_grid_the_commonest_bugs_and_each_failing_run():
    page = web_page(CLASS)
    rows = [[words(cell) for cell in row] for row in page("tr")]
    assert rows[0] == ["Student", "Score", "dice", "point", "broke", "wording"]
    assert rows[2] == ["birch late", "3/4", "pass", "fail", "pass", "pass"]
    assert rows[4] == ["damson", "look", "pass", "pass", "unknown", "pass"]
    commonest = [words(each) for each in page.select_one(".bugs > li")]
    assert commonest == ["point: 2 of 5 programs", "point is wrong. (2 programs)", "birch, cedar"]
    assert page.select_one(page("tr")[2].select_one("td a")["href"]).pre.text == "You rolled 11"
    assert page.select_one("#program-2-1 mark").text == "    pass"
    assert all(page.select_one(link["href"]) for link in page.select("section a"))
    assert not page.select("link, [src]")


def test_the_headline_counts_every_fail_and_one_bug_is_one_entry():
    page = web_page(
        {
            "a.py": scripted("It crashed on line 3 with 'x'.", point="fail", broke="unknown"),
            "b.py": scripted("It crashed on line 41 with 'total'.", point="fail"),
        }
    )
    assert "2 with faults, 1 for you to look at (including 1 with faults)" in page.p.text
    assert [words(each) for each in page.select(".bugs ul li")] == [
        "It crashed with 'x'. (2 programs)"
    ]


def test_a_student_with_an_unknown_is_told_what_to_change():
    write({"craps.py": scripted(dice="unknown")})
    assert "To be understood: Write roll_dice()" in dicehall("grade", "craps", "craps.py").stdout


def test_what_a_program_prints_stays_text_in_every_report():
    programs = {"<i>\x1b[0m\n_1_assignsubmission_file_a.py": scripted(NASTY, NASTY, point="fail")}
    page = web_page(programs)
    assert (page.pre.text, page.select("main script, i")) == (SPELT_OUT, [])
    assert page.bdi.text == r"<i>\x1b[0m\n"
    assert gradescope(programs)["tests"][1]["output"] == f"{SPELT_OUT}\n\n{SPELT_OUT}"
    assert graded("craps", "class.zip")["programs"][0]["checks"][1]["transcript"] == NASTY
    write({"other.py": scripted(dice="fail", problem=NASTY), "\x1b[2J.docx": "", "x/\x1b.md": ""})
    for more in ([], ["--json"], ["other.py", "\x1b[2J.docx", "x"], ["\x1b[2Jmissing"]):
        assert dicehall("grade", "craps", "class.zip", *more).output.replace("\n", "").isprintable()
    assert f"| {SPELT_OUT}" in dicehall("grade", "craps", "class.zip").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such a name")
def test_a_file_name_that_is_not_text_is_spelt_out():
    write({"zo\udceb.py": CRAPS})
    result = dicehall("grade", "craps", ".", "--html", "a.html", "--csv", "a.csv")
    for text in (result.stdout, Path("a.html").read_text(), Path("a.csv").read_text()):
        assert r"zo\udceb.py" in text


def test_gradescope_gets_the_documented_fields_and_no_score_for_unknown():
    program = scripted("Hm.", "", point="fail", broke="unknown", wording="advice")
    results = gradescope({"craps.py": program, "notes.txt": "Hello", "craps_old.py": CRAPS})
    assert results.keys() == {"score", "output", "tests"} | {
        f"{each}_format" for each in ("output", "test_output", "test_name")
    }
    assert (results["score"], results["output_format"]) == (2, "text")
    assert "Checked craps.py.\nFOR THE TEACHER TO LOOK AT: Could not tell: b" in results["output"]
    assert "not final" in results["output"]
    scored = {"max_score": 1, "output": "Hm."}
    assert results["tests"][1:3] == [
        {"name": "point: About point.", "score": 0, "status": "failed", "tags": ["fail"], **scored},
        {
            "name": "FOR THE TEACHER TO LOOK AT - broke: About broke.",
            "output": f"Hm.\n\nTo be understood: {ASK_AS_SHOWN}",
            "tags": ["unknown"],
        },
    ]
    assert [test.get("score") for test in results["tests"]] == [1, 0, None, 1]


def test_gradescope_gets_results_even_without_a_program():
    assert "a .docx file" in gradescope({"craps.docx": "PK"})["output"]
    Path("empty").mkdir()
    assert dicehall("grade", "craps", "empty", "--gradescope", "results.json").exit_code == 0
    assert json.loads(Path("results.json").read_text())["output"].endswith("Send craps.py.")


@pytest.mark.parametrize(
    ("flag", "target", "cause"),
    [
        ("--html", "ash_1_101_craps.py", "takes the name of a .html file"),
        ("--csv", "missing/scores.csv", "its folder is missing"),
        ("--gradescope", "results.json", "for one student"),
    ],
)
def test_a_report_that_cannot_be_saved_is_refused_first(pretend_checker, flag, target, cause):
    write(CLASS)
    result = dicehall("grade", "craps", ".", flag, target)
    assert (result.exit_code, cause in result.stderr, pretend_checker) == (1, True, [])
    assert {each.name: each.read_text() for each in Path().iterdir()} == CLASS


def test_a_report_that_fails_to_save_loses_nothing_else():
    write(CLASS)
    Path("report.html").symlink_to("missing/report.html")
    result = dicehall("grade", "craps", ".", "--html", "report.html", "--csv", "scores.csv")
    assert (result.exit_code, "Cannot write report.html" in result.stderr) == (1, True)
    assert "5 programs" in result.stdout
    assert "damson" in Path("scores.csv").read_text()


def test_a_fault_in_the_checker_costs_only_that_program(monkeypatch):
    works = checking.check
    monkeypatch.setattr(checking, "check", lambda *a: 1 / 0 if a[2] == "a.py" else works(*a))
    write({"a.py": CRAPS, "b.py": CRAPS})
    first, second = graded("craps", ".")["programs"]
    assert (first["score"], second["score"]) == (None, 4)
    assert "The checker itself failed" in first["problem"]


def test_the_web_page_is_accessible(new_tab):
    web_page(CLASS | {"long_6_106_a.py": scripted("x" * 300, "y" * 300, dice="fail")})
    new_tab(Path.cwd().as_uri()).open("/report.html").shows("The commonest bugs").is_accessible()


def test_a_teacher_rules_and_downloads_a_score_for_everyone(new_tab):
    two = {"fir_6_106_a.py": scripted(), "fir_6_107_b.py": scripted(dice="fail")}
    web_page(CLASS | two)
    tab = new_tab(Path.cwd().as_uri()).open("/report.html").shows("4 programs need your ruling")
    other = tab.page.context.new_page()
    other.goto(tab.page.url)

    def press(card, label):
        tab.page.locator(card).get_by_role("button", name=label).first.click()

    press("#program-4-1", "Pass")
    press("#program-5-1", "Fail")
    press("#program-2-1", "Pass")  # overruling a fail
    press("#program-3-1", "Pass")
    press("#program-3-1", "Undo")
    press("#program-7", "Count this one")
    other.get_by_text("Every program has a score").wait_for()
    tab.page.reload()
    tab.shows("Every program has a score")
    web_page(CLASS | two | {"aaron_7_108_a.py": scripted()})  # one more comes in late
    tab.page.reload()
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="Download final scores").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [(row["student"], row["score"], row["ruled"], row["look_at"]) for row in rows] == [
        ("aaron", "4", "", ""),
        ("ash", "4", "", ""),
        ("birch", "4", "point", ""),
        ("cedar", "2", "", ""),
        ("damson", "4", "broke", ""),
        ("elm", "2", "dice point", ""),
        ("fir", "3", "", ""),
    ]
    assert tab.errors == []
