"""A teacher's own lessons: who may reach them, exchanging them, and losing no typing."""

import io

import pytest

from bench.servers import TEACHER_KEY
from tests.commands.test_figures import run
from tests.lessons.room import with_steps
from tests.rosters.steps import import_roster, sit
from tests.visitor import Teacher, example_path
from webapp.storage.schema import own_lessons, teacher_sessions

DOUBLES = with_steps(
    'key = "guess"; ask = "How many doubles?"; range = [0, 36]; right = 6',
    'key = "guesses"; show = "What we thought"; results_of = "guess"',
    'key = "vote"; ask = "Fair?"; choices = ["Yes", "No"]',
)
AWKWARD = "=1+1 <b>{{ 7*7 }}</b> {0} $5 100%\nמה הסיכוי?"


def add(teacher, text=DOUBLES):
    assert not teacher.open("/teach/lessons").press("Add lesson", text=text).alert
    return teacher.path.rpartition("/")[2]


def step(teacher, lesson, key="guess"):
    return teacher.open(f"/teach/lessons/{lesson}/steps/{key}")


def download(teacher, lesson):
    return teacher.client.get(f"/teach/lessons/{lesson}.toml", buffered=True).data


@pytest.fixture
def colleague(app):
    return lambda name: Teacher(app).sign_in(run(f"teachers add {name}").stdout)


def test_a_lesson_goes_to_a_colleague_as_its_file(teacher, colleague):
    lesson = add(teacher)
    step(teacher, lesson).press("Save", ask=AWKWARD, say="Say \"hi\" \\ or '''")
    file, ada = download(teacher, lesson), colleague("Ada")
    saved = b"\xef\xbb\xbf" + file.replace(b"\n", b"\r\n")
    ada.open("/teach/lessons").press("Add lesson", file=(io.BytesIO(saved), "x.toml"))
    hers = ada.path.rpartition("/")[2]
    assert (hers != lesson, download(ada, hers)) == (True, file)
    assert add(ada, file.decode()) == hers
    assert "already have that lesson" in ada.text


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"text": "title = “Doubles”"}, "Line 1 has curly quotes"),
        ({"text": 'choices = ["a", “b”]'}, "Line 1 has curly quotes"),
        ({"text": ""}, "Choose a lesson's file"),
        ({"text": "#" * 200_001}, "The most is 200 KB"),
        ({"text": DOUBLES, "file": b"x"}, "Send only one"),
        ({"file": DOUBLES.encode("utf-16")}, "not UTF-8"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_its_text(teacher, sent, cause):
    upload = {"file": (io.BytesIO(sent["file"]), "x")} if "file" in sent else {}
    teacher.like_a_browser().open("/teach/lessons").press("Add lesson", **sent | upload)
    assert cause in teacher.alert
    assert teacher.page.textarea.text.strip().splitlines() == sent.get("text", "").splitlines()


def test_to_others_a_lesson_answers_404_until_its_teacher_is_removed(app, teacher, colleague):
    ada, ben = colleague("Ada"), colleague("Ben").create_class()
    lesson = add(ada)
    sent = {"csrf_token": ben.form("Start lesson")[2]["csrf_token"], "lesson": lesson}
    rules = [rule for rule in app.url_map.iter_rules() if "lesson_id" in rule.arguments]
    assert len(rules) == 9
    for rule in rules:
        path = example_path(rule, "").replace("/lessons/x", f"/lessons/{lesson}")
        for method in rule.methods & {"GET", "POST"}:
            assert ben.send((method.lower(), path.replace("/x", "/guess"), sent)).status == 404
    for path in ("/teach/plan", "/teach/sheet", f"/teach/{ben.code}/plan"):
        assert ben.open(path, lesson=lesson).status == 404
    for path in ("/teach/rehearse", "/teach/lessons"):
        assert ben.send(("post", path, sent | {"move": "copy"})).status == 404
    assert "Choose one of the lessons" in ben.at().press("Start lesson", lesson=lesson).alert
    assert "Doubles" not in teacher.open("/teach/lessons").text
    run("teachers remove Ada")
    assert step(teacher, lesson).status == 200


def test_a_built_in_lesson_never_changes(teacher):
    form = step(teacher, add(teacher)).form("Save", ask="Mine")
    assert teacher.send(("post", "/teach/lessons/craps/steps/prediction", form[2])).status == 404
    assert download(teacher, "craps") == run("lesson export craps").stdout_bytes


def test_a_colleague_teaches_a_shared_class_s_run_which_no_edit_changes(colleague):
    ada, ben = colleague("Ada").create_class(), colleague("Ben")
    import_roster(ada, "Name,ID,Section\nAnn Lee,1,A\nAl Roy,2,A\nBo Kim,3,B\n")
    lesson, ben.code = add(ada, DOUBLES.replace("Doubles", "Final Score (2)")), ada.code
    ada.at("/teachers").press("Share", teacher="2")
    ada.at().press("Start lesson", lesson=lesson, section="A").press("Ask now").press("return")
    step(ada, lesson).press("Save", ask="Reworded?", right="7")
    sit(ada, "Ann Lee").open("/lesson").press("Send", answer="6")
    ada.at().press("End lesson").press("Set make-up")
    assert "How many doubles?" in sit(ada, "Al Roy").open("/lesson").press("Send", answer="7").text

    ada.at().press("Start lesson", lesson=lesson, section="B")
    assert "without the later edits" in ada.alert
    ada.press("End lesson").open(f"/teach/lessons/{lesson}/delete").press("Delete lesson")
    assert "Final Score (2) (6 min)" in ben.at().page.select("#lesson optgroup")[-1].text
    assert "step 1 of 3" in ben.press("Start lesson", lesson=lesson, section="B").text
    ben.press("End lesson")
    assert [row["right"] for row in ben.export("answers")] == ["1", "0"]
    scores = [row["Dice Hall 1: Final score [2]"] for row in ben.export("gradebook/canvas")]
    assert scores == ["10", "10", "10", ""]


def test_a_teacher_s_text_stays_text_everywhere(teacher):
    lesson = add(teacher)
    step(teacher, lesson).press("Save", ask=AWKWARD, say=AWKWARD)
    teacher.at().press("Start lesson", lesson=lesson)
    sam = teacher.student().press("Send", answer="6")
    previews = [f"/teach/lessons/{lesson}/steps/guess/{each}" for each in ("phone", "projector")]
    pages = [f"/teach/plan?lesson={lesson}", f"/teach/{teacher.code}/projector", *previews]
    for page in (sam.page, *(teacher.open(path).page for path in pages)):
        assert AWKWARD in [each.text for each in page.select(".typed[dir=auto]")]
    assert teacher.export("answers")[0]["prompt"] == "'" + AWKWARD


def test_a_rehearsal_has_the_latest_edit(teacher):
    lesson = add(teacher)
    teacher.press("Rehearse")
    step(teacher, lesson).press("Save", ask="Reworded?").press("Rehearse")
    assert "Reworded?" in teacher.text


def test_dropping_says_which_steps_draw_on_it(teacher):
    step(teacher, add(teacher)).follow("Drop this step")
    assert "so it would go too: 2. What we thought" in teacher.text
    assert "2 minutes" in teacher.press("Drop these 2 steps").text


def test_a_drop_that_is_sent_again_spares_a_newer_step(teacher):
    lesson = add(teacher)
    drop = (
        teacher.follow("A slide")
        .press("Add step", show="Old")
        .follow("Drop")
        .form("Drop this step")
    )
    teacher.send(drop).follow("A slide").press("Add step", show="New")
    assert "was not dropped" in teacher.send(drop).alert
    assert b"New" in download(teacher, lesson)


def test_a_refusal_and_a_second_tab_lose_nothing(teacher):
    lesson = add(teacher.like_a_browser())
    stale = step(teacher, lesson).form("Save", ask="Mine")
    assert "must be a number" in teacher.press("Save", ask="Theirs", minutes="x").alert
    assert teacher.form("Save")[2]["ask"] == "Theirs"
    teacher.press("Save", minutes="3")
    assert "changed on another screen" in teacher.send(stale).alert
    assert [teacher.form("Save")[2][name] for name in ("ask", "minutes")] == ["Mine", "3"]
    assert "is saved" in teacher.press("Save").text
    teacher.follow("Drop this step").press("Drop these 2 steps")
    assert teacher.send(stale).status == 404
    assert "Mine" in teacher.text


def test_a_lapsed_sign_in_loses_nothing(teacher, database):
    lesson = add(teacher)
    step(teacher, lesson)
    with database.writing() as connection:
        connection.execute(teacher_sessions.delete())
    assert "sign-in has ended" in teacher.press("Save", ask="Two\r\nlines").alert
    assert "not the teacher's key" in teacher.press("Sign in and save", key="no").alert
    assert "is saved" in teacher.press("Sign in and save", key=TEACHER_KEY).text
    assert teacher.form("Save")[2]["ask"] == "Two\r\nlines"


def test_a_lost_cookie_loses_nothing(teacher):
    step(teacher, add(teacher)).client.delete_cookie("dicehall")
    teacher.press("Save", ask="Kept")
    assert "Set-Cookie" not in teacher.response.headers
    teacher.press("Try again").press("Try again").press("Sign in and save", key=TEACHER_KEY)
    assert teacher.form("Save")[2]["ask"] == "Kept"


def test_the_file_can_be_edited_by_whoever_asks(teacher):
    lesson = add(teacher)
    teacher.follow("Edit it as a file").press("Save", text=DOUBLES.replace("range", "rnage"))
    assert "Did you mean “range”?" in teacher.alert
    teacher.press("Save", text=DOUBLES.replace("Doubles", "Pairs"))
    teacher.follow("Change the name").press("Save", summary="Short.")
    assert download(teacher, lesson).startswith(b'title = "Pairs"\nsummary = "Short."\n')


def test_check_covers_them(teacher, database):
    lesson = add(teacher)
    assert run("check").exit_code == 0
    with database.writing() as connection:
        connection.execute(own_lessons.update().values(file="title ="))
    assert f"Lesson {lesson}: its file cannot be read" in run("check").stdout
    assert "mend its file" in step(teacher, lesson).alert
    assert "step 1 of 3" in teacher.at().press("Start lesson", lesson=lesson).text


def test_a_backup_holds_them(teacher, tmp_path, database):
    if not database.is_sqlite:
        return  # PostgreSQL has its own backups
    lesson, backup = add(teacher), str(tmp_path / "copy.sqlite3")
    run(["backup", backup])
    teacher.follow("Delete lesson").press("Delete lesson")
    assert run(["restore", "--replace", backup]).exit_code == 0
    assert download(teacher, lesson).decode() == DOUBLES
