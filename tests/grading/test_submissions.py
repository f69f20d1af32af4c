import json
import tracemalloc
import zipfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.grading.conftest import CRAPS, VINGT, dicehall, graded, write, zipped
from webapp.grading import files, submissions
from webapp.grading.students import Origin, Submitter, origins_of

pytestmark = pytest.mark.usefixtures("pretend_checker")

BO, MOODLE_BO = Submitter("examplebo", "1042"), Submitter("Bo Example", "517")


def of_zip(members, game="craps"):
    write({"class.zip": zipped(members)})
    return graded(game, "class.zip")


def checked(found):
    return [each["file"].removeprefix("class.zip/") for each in found["programs"]]


def refusal(*words):
    result = dicehall("grade", "craps", *words)
    assert (result.exit_code, result.stdout) == (1, "")
    return result.stderr


@pytest.mark.parametrize(
    ("path", "origin"),
    [
        ("examplebo_1042_88311_craps.py", Origin("craps.py", BO, False, 88311)),
        ("examplebo_LATE_1042_88311_craps-1.py", Origin("craps-1.py", BO, True, 88311)),
        ("examplebo_late_1042_88311_hw_3_2026_a.py", Origin("hw_3_2026_a.py", BO, True, 88311)),
        ("examplebo_1042_text.html", Origin("text.html", BO)),
        ("李雷_7_900_a.py", Origin("a.py", Submitter("李雷", "7"), False, 900)),
        ("anon_k3Xp9_900_a.py", Origin("a.py", Submitter("anonymous", "k3Xp9"), False, 900)),
        ("LATE_anon_12345_900_a.py", Origin("a.py", Submitter("anonymous", "12345"), True, 900)),
        ("cs_1_2026_fall/examplebo_1042_900_hw.zip/hw/a.py", Origin("a.py", BO, False, 900)),
        ("Bo Example_517_assignsubmission_file/craps.py", Origin("craps.py", MOODLE_BO)),
        ("Bo Example_517_assignsubmission_file_/src/craps.py", Origin("craps.py", MOODLE_BO)),
        ("Bo Example_517_assignsubmission_file_my_craps.py", Origin("my_craps.py", MOODLE_BO)),
        ("Bo Example_517_assignsubmission_file_hw.zip/a.py", Origin("a.py", MOODLE_BO)),
        ("Bo Example_517_assignsubmission_onlinetext/a.html", Origin("a.html", MOODLE_BO)),
        (
            "Default group_assignsubmission_file/a.py",
            Origin("a.py", Submitter("Default group", "")),
        ),
        ("cs_101_2026_fall/craps.py", Origin("craps.py")),
        ("hw_3_1_craps.py", Origin("hw_3_1_craps.py")),
    ],
)
def test_whose_file_it_is(path, origin):
    *folder, _ = path.partition(".zip")[0].split("/")
    classmate = (*folder, "other_9_9999_a.py")
    assert origins_of([tuple(path.split("/")), classmate])[0] == origin


@pytest.mark.parametrize(
    "names",
    [
        "hw_3_7001_craps.py",
        "craps_2026_1015_final.py",
        "hw_3_7001_craps.py hw_3_7002_craps.py",
        "cs_101_7001_craps.py cs_101_7002_game.py",
        "craps_2026_1015_final.py craps_2026_1016_final.py hw_3_7001_craps.py",
        "Lab_3_71234_attempt_2026-10-15-09-30-00_a.py Lab_3_71235_attempt_2026-10-15-09-31-00_a.py",
        "hw_3_7001_a.py lab_3_7002_b.py",
        "hw_3_7001_a.py craps_2026_1015_final.py ann.py",
    ],
)
def test_names_that_only_look_like_canvass_stand_alone(names):
    found = of_zip(dict.fromkeys(names.split(), CRAPS))["programs"]
    assert [(each["student"], each["score"]) for each in found] == [(None, 4)] * len(names.split())


def test_canvas_marks_a_resubmission_before_the_first_dot():
    members = {"bo_1042_88311_craps.final.py": CRAPS, "bo_1042_88400_craps-1.final.py": CRAPS + "#"}
    assert checked(of_zip(members | {"report.html": ""})) == ["bo_1042_88400_craps-1.final.py"]


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA, zipfile.ZIP_DEFLATED])
def test_a_small_zip_of_a_huge_file_is_flagged_without_unpacking_it(method):
    bomb, honest = zipped({"a.py": bytes(60_000_000)}, method), zipped({"b.py": CRAPS}, method)
    write({"class.zip": zipped({"ash_1_101_a.zip": bomb, "birch_2_102_b.zip": honest})})
    tracemalloc.start()
    read = files.read_all([Path("class.zip")])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [(each.problem, each.content) for each in read] == [
        ("It is larger than the limit of 0.5 MB.", b""),
        ("", CRAPS.encode()),
    ]
    assert peak < (90_000_000 if method == zipfile.ZIP_LZMA else 10_000_000)


@pytest.mark.parametrize("count", [300, 2_000])
@pytest.mark.parametrize("home", ["Ash_1_assignsubmission_file", "ash"])
def test_one_students_library_does_not_stop_the_others(pretend_checker, count, home):
    library = {f"{home}/lib/part{n % 9}/m{n}.py": f"x = {n}" for n in range(count)}
    found = of_zip(library | {f"{home}/craps.py": CRAPS, "Bo_2_assignsubmission_file/a.py": CRAPS})
    assert pretend_checker == [CRAPS.encode()] * 2
    flags = [reason for each in found["programs"] for reason in each["look_at"]]
    assert [files.TOO_FULL in each for each in flags] == [True] * (count > 1_000)


def test_a_student_with_very_many_likely_programs_gets_one_flagged_result():
    project = zipped({f"try{n}.py": f"{CRAPS}#{n}" for n in range(50)} | {"craps.py": CRAPS})
    found = of_zip({"ash_1_101_all.zip": project, "birch_2_102_a.py": CRAPS})
    assert checked(found) == ["ash_1_101_all.zip/craps.py", "birch_2_102_a.py"]
    assert "sent 51 programs" in found["programs"][0]["look_at"][0]


def test_a_canvas_download_gives_every_student_a_result():
    found = of_zip(
        {
            "ash_1_101_craps.py": CRAPS,
            "ash_1_102_vingtEtUn.py": VINGT,
            "ash_1_103_notes.txt": "Sorry it is long.",
            "birch_LATE_2_104_project.zip": zipped(
                {
                    "project/main.py": CRAPS,
                    "project/test_main.py": "from main import craps",
                    "project/tools/pyvenv.cfg": "",
                    "project/tools/bin/craps.py": CRAPS + "# installed",
                    "__MACOSX/project/._main.py": b"\0\5",
                }
            ),
            "cedar_3_105_craps.docx": zipped({"word/document.xml": "<craps/>"}),
            "damson_4_text.html": "<p>def craps():</p>",
            "elm_5_106_game.py": VINGT,
            "fir_6_107_work.zip": b"PK and then nothing",
        }
    )
    assert [
        (each["student"]["name"], each["late"], each["score"], each["look_at"])
        for each in found["programs"]
    ] == [
        ("ash", False, 4, []),
        ("birch", True, 4, []),
        ("cedar", False, None, ["It is a .docx file, and only Python can be checked."]),
        ("damson", False, None, ["It is a .html file, and only Python can be checked."]),
        ("elm", False, None, ["It seems to be for another assignment: vingt-et-un."]),
        ("fir", False, None, ["The zip is damaged, or did not download in full."]),
    ]
    assert checked(found)[1] == "birch_LATE_2_104_project.zip/project/main.py"
    assert len(found["left_out"]) == 3
    assert [*Path().iterdir()] == [Path("class.zip")]


@pytest.mark.parametrize("joiner", ["/", "_/", "_"])
def test_moodle_tells_namesakes_apart_in_each_layout(joiner):
    found = of_zip({f"Zoë O'Hm_{id}_assignsubmission_file{joiner}a.py": CRAPS for id in (8, 9)})
    assert [(each["student"], each["score"]) for each in found["programs"]] == [
        ({"name": "Zoë O'Hm", "id": "8"}, 4),
        ({"name": "Zoë O'Hm", "id": "9"}, 4),
    ]


def test_a_resubmission_replaces_the_first_and_a_copy_counts_once():
    members = {"ash_1_999_craps.py": CRAPS + "#1", "ash_1_1000_craps-1.py": CRAPS + "#2"}
    found = of_zip(members | {"birch_2_101_a.py": CRAPS, "birch_2_102_a copy.py": CRAPS})
    assert checked(found) == ["ash_1_1000_craps-1.py", "birch_2_102_a copy.py"]
    assert [each["score"] for each in found["programs"]] == [4, 4]
    assert "craps-1.py, from the same student" in found["left_out"][0]["reason"]


def test_two_different_programs_from_one_student_are_both_checked_and_flagged():
    found = of_zip(
        {"ash_1_101_old.py": CRAPS + "#1", "ash_1_102_new.py": CRAPS + "#2", "b_2_103_b.py": CRAPS}
    )
    assert [each["score"] for each in found["programs"]] == [None, None, 4]
    assert "one of 2 programs" in found["programs"][0]["look_at"][0]


def test_a_program_in_two_files_is_not_accused(pretend_checker):
    found = of_zip(
        {
            "ash_1_101_craps.py": f"import dice\n{CRAPS}",
            "ash_1_102_dice-1.py": "x = 1",
            "b_2_text.html": "",
        }
    )
    program, _ = found["programs"]
    assert "It imports dice.py" in program["problem"]
    assert ({each["verdict"] for each in program["checks"]}, pretend_checker) == ({"unknown"}, [])


def test_a_folder_with_both_assignments_and_odd_names():
    programs = ["a (1).PY", "b.py.txt", "c", "d/craps.py", "e/craps.py", "f.pyw", "g.py", "h.py"]
    write({f"work/{name}": CRAPS for name in programs})
    write({"work/g.py": "", "work/h.py": CRAPS.encode("utf-16"), "work/21.py": VINGT})
    write({"work/README.md": CRAPS, "work/.git/x.py": CRAPS, "work/__pycache__/a.pyc": b"\0"})
    found = graded("craps", "work", "work/c")
    assert sorted(checked(found)) == [f"work/{name}" for name in programs]
    assert [each["file"] for each in found["left_out"]] == ["work/21.py", "work/README.md"]
    assert checked(graded("vingt-et-un", "work")) == ["work/21.py", "work/g.py"]


def test_a_file_that_is_named_always_gets_a_result():
    write({"a.docx": b"PK", "b.py": VINGT, "c": "print(7)"})
    found = graded("craps", "a.docx", "b.py", "c")
    assert [each["score"] for each in found["programs"]] == [None, None, 4]


def test_a_notebook_is_run_and_flagged(pretend_checker):
    cells = [
        {"cell_type": "markdown", "source": ["My game"]},
        {"cell_type": "code", "source": ["%reset -f\n", "import random"]},
        {"cell_type": "code", "source": "craps()"},
    ]
    write({"a.ipynb": json.dumps({"cells": cells}), "b.ipynb": "[]"})
    good, bad = graded("craps", ".")["programs"]
    assert pretend_checker == [b"# %reset -f\nimport random\ncraps()\n"]
    assert (good["score"], "notebook" in good["look_at"][0]) == (None, True)
    assert bad["problem"] == "It is a notebook that cannot be read."


def test_names_as_other_systems_zip_them():
    unflagged = zipped({"zoXX_1_101_a.py": CRAPS}).replace(b"XX", "ë".encode())
    write({"mac.zip": unflagged, "old.zip": zipped({"work\\": "", "work\\a.py": CRAPS})})
    write({"wild.zip": zipped({"../../up.py": CRAPS, "/root.py": CRAPS})})
    assert sorted(checked(graded("craps", "."))) == [
        "mac.zip/zoë_1_101_a.py",
        "old.zip/work/a.py",
        "wild.zip/root.py",
        "wild.zip/up.py",
    ]
    assert sorted(each.name for each in Path("..").rglob("*.*")) == [
        "mac.zip",
        "old.zip",
        "wild.zip",
    ]


def test_a_students_file_beyond_a_limit_does_not_stop_the_others():
    deep = zipped({"a.zip": zipped({"b.zip": zipped({"craps.py": CRAPS})})})
    locked = bytearray(zipped({"craps.py": CRAPS}))
    locked[locked.index(b"PK\1\2") + 8] |= 1  # the flag for a password
    members = {"a_1_101_a.py": "#" * 500_001, "b_2_102_b.zip": deep, "c_3_103_c.zip": locked}
    found = of_zip(members | {"d_4_104_d.zip": zipped({}), "e_5_105_e.py": CRAPS})
    assert [each["problem"] for each in found["programs"]] == [
        "It is larger than the limit of 0.5 MB.",
        "It is a zip inside 3 others.",
        "It is in a zip that has a password. Unzip it first.",
        "It is a zip with nothing in it.",
        "",
    ]


@pytest.mark.parametrize(
    ("module", "limit"),
    [(files, "MAX_FILES"), (files, "MAX_TOTAL_BYTES"), (submissions, "MAX_PROGRAMS")],
)
def test_too_much_is_refused_before_anything_is_run(monkeypatch, pretend_checker, module, limit):
    monkeypatch.setattr(module, limit, 2)
    write({f"{name}.py": CRAPS for name in "abc"})
    assert ("smaller parts" in refusal("."), pretend_checker) == (True, [])


def test_bad_paths_are_refused_with_the_cause():
    write({"cut.zip": zipped({"a.py": CRAPS})[:-9], "other/a.py": VINGT})
    assert "no file or folder called crapz.py" in refusal("crapz.py")
    assert "cut.zip. The zip is damaged" in refusal("cut.zip")
    assert "Found no program for craps" in refusal("other")
    assert "another assignment: vingt-et-un" in refusal("other")


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_no_damage_to_a_zip_ends_in_a_traceback(data):
    whole = bytearray(zipped({"a_1_101_a.py": CRAPS, "b_2_102_é.zip": zipped({"b.py": CRAPS})}))
    for _ in range(3):
        whole[data.draw(st.integers(0, len(whole) - 1))] = data.draw(st.integers(0, 255))
    write({"class.zip": bytes(whole)})
    result = dicehall("grade", "craps", "class.zip")
    assert result.stdout if result.exit_code == 0 else result.stderr.startswith("Error: ")
