import pytest

from tests.views.lessons.conftest import go_to_step
from tests.visitor import words
from webapp.engine.loaded_die import FAIR, LOADED
from webapp.lessons.catalog import LESSONS
from webapp.play import dice as sources
from webapp.play.audit import audit
from webapp.play.dice import RecordedDice
from webapp.storage import class_totals, classes

LESSON = "loaded-die"
LEVEL = "123456" * 5
SIXES = "666666666666" + "111222233344445555"  # chi-square is (4+1+4+1+1+49) / 5 = 12


@pytest.fixture
def hat(monkeypatch):
    """Script the draws: hat(LOADED, "66123") deals a loaded die, which then shows these faces."""
    waiting, hats = [], []

    def draw(tickets, count):
        hats.append(tickets)
        return tuple(waiting.pop(0) for _ in range(count))

    def script(die, faces):
        waiting.extend([int(die == LOADED), *map(int, faces)] if die else map(int, faces))
        return hats

    monkeypatch.setattr(sources, "_draw", draw)
    return script


@pytest.fixture
def ann(teacher):
    student = teacher.student("Ann")
    teacher.at().press("Start lesson", lesson=LESSON)
    go(teacher, "first-throws")
    return student


def go(teacher, key):
    return go_to_step(teacher, key, LESSON)


def throw_all(student):
    student.open("/lesson").follow("Play")
    while student.buttons:
        student.press(student.buttons[-1])
    return student


def counts(student):
    return list(map(int, student.values("data-face-count")))


def table(visitor):
    return [[words(cell) for cell in row("td")] for row in visitor.page.select(".truth tbody tr")]


def test_only_a_lesson_offers_it(player, teacher):
    student = teacher.student()
    pages = [player.open(path).response.text for path in ("/", "/rules", "/history", "/goodbye")]
    pages += [student.open("/").response.text, teacher.at("/settings").response.text]
    assert not [page for page in pages if "loaded-die" in page or "mystery" in page]
    assert (player.open("/loaded-die").path, student.open("/loaded-die").path) == ("/", "/")
    method, _, sent = student.open("/craps").form("Place wager", move="throw-5")
    assert "no die to throw" in student.send((method, "/loaded-die", sent)).alert


@pytest.mark.parametrize("die", [FAIR, LOADED], ids=lambda die: die.name)
def test_it_throws_the_die_that_was_dealt_up_to_the_target(ann, hat, die):
    hats = hat(die, SIXES)
    ann.open("/loaded-die").press("Throw once")
    assert counts(ann) == [0, 0, 0, 0, 0, 1]
    for _ in range(5):
        ann.press("Throw 5")
    last = ann.form("Throw 4")
    assert counts(ann.send(last)) == [3, 4, 3, 4, 4, 12]
    assert set(hats[1:]) == {die.tickets}
    last[2]["version"] = ann.page.select_one("[name=version]")["value"]
    assert "You have made all 30 throws" in ann.send(last).alert


def test_the_real_hat_is_loaded_as_the_rules_say():
    drawn = sources.FreshDice().draw(LOADED.tickets, 20_000)
    assert 5_600 < drawn.count(6) < 6_400  # six standard deviations


def test_a_repeated_press_throws_once_and_a_form_cannot_choose(ann, hat):
    hat(FAIR, "12345")
    form = ann.open("/loaded-die").form("Throw 5", throws="30", limit="999", die="loaded")
    assert counts(ann.send(form).send(form)) == [1, 1, 1, 1, 1, 0]
    assert not ann.alert


def test_it_leaves_the_games_alone_and_replays(teacher, ann, hat, dice, database):
    hat(LOADED, SIXES)
    before = list(teacher.export("students")[0])
    ann.open("/loaded-die").press("Throw 5")
    teacher.at("/new-round").press("Start the new round")
    assert sum(counts(throw_all(ann))) == 30
    assert ann.open("/craps").balance == 1000
    assert "mystery" not in ann.open("/history").text
    with database.reading() as connection:
        totals = class_totals.read(connection, classes.find(connection, teacher.code).id)
    assert not any(totals.values())
    assert audit(database).problems == []
    deal, *rolls = [row for row in teacher.export("turns") if row["game"] == LESSON]
    assert (deal["action"], "".join(row["die_1"] for row in rolls)) == ("deal-loaded", SIXES)
    assert list(teacher.export("students")[0]) == before
    assert teacher.export("games") == []


def test_a_replay_refuses_a_draw_that_is_not_in_the_hat():
    with pytest.raises(ValueError, match="not a draw"):
        RecordedDice([[7]]).draw(FAIR.tickets, 1)


def test_the_same_throws_look_the_same_until_the_reveal(teacher, ann, hat):
    bo = teacher.student("Bo")
    hat(FAIR, SIXES), hat(LOADED, SIXES)
    throw_all(ann), throw_all(bo)

    def seen(student, path):
        main = student.open(path).page.main
        for each in main.select("input[type=hidden]"):
            each.decompose()
        for each in main.select("[data-seat]"):
            del each["data-seat"]
        return str(main)

    steps = [step.key for step in LESSONS[LESSON].steps]
    for key in steps[steps.index("first-throws") : steps.index("eye-reveal")]:
        go(teacher, key)
        if key.endswith("-verdict"):
            for student in (ann, bo):
                student.open("/lesson").press("Send", answer="loaded")
        for path in ("/lesson", "/loaded-die", "/lesson/answers", "/history"):
            assert seen(ann, path) == seen(bo, path)
    go(teacher, "eye-reveal")
    assert "Your die was fair. You called it loaded: false alarm." in ann.open("/lesson").text
    assert "Your die was loaded. You called it loaded: caught." in bo.open("/lesson").text


def test_the_reveal_counts_each_kind_of_mistake(teacher, ann, hat):
    cases = [(FAIR, LEVEL, "fair"), (LOADED, LEVEL, "fair"), (LOADED, LEVEL, "loaded")]
    students = [ann, teacher.student("Bo"), teacher.student("Cy"), teacher.student("Di")]
    for student, (die, faces, _) in zip(students, cases, strict=False):
        hat(die, faces)
        throw_all(student)
    go(teacher, "first-verdict")
    for student, (_, _, verdict) in zip(students, cases, strict=False):
        student.open("/lesson").press("Send", answer=verdict)
    assert "nothing to send" in students[3].open("/lesson").text
    assert table(go(teacher, "first-reveal")) == [
        ["1 cleared", "0 false alarms", "0% exact 4.8%"],
        ["1 missed", "1 caught", "50% exact 27.0%"],
    ]
    assert "1 verdict did not follow the test" in teacher.text
    assert table(students[1].open("/lesson"))[1][0] == "1 missed You"
    assert "You threw no die" in students[3].open("/lesson").text


def test_each_round_and_each_run_deals_afresh_and_back_loses_nothing(teacher, ann, hat):
    hats = hat(LOADED, "66666")
    ann.open("/loaded-die").press("Throw 5")
    go(teacher, "second-throws")
    hat(FAIR, "1" * 20)
    assert counts(ann.open("/loaded-die").press("Throw 20")) == [20, 0, 0, 0, 0, 0]
    assert hats[-1] == FAIR.tickets
    go(teacher, "first-throws")
    hat(None, "2")
    assert counts(ann.open("/loaded-die").press("Throw once")) == [0, 1, 0, 0, 0, 5]
    assert hats[-1] == LOADED.tickets
    teacher.at().press("End lesson").press("Start lesson", lesson=LESSON)
    go(teacher, "first-throws")
    assert counts(ann.open("/loaded-die")) == [0] * 6


def test_a_press_that_arrives_after_the_task_throws_nothing(teacher, ann, hat):
    form = ann.open("/loaded-die").form("Throw 5")
    go(teacher, "eye-verdict")
    assert "no die to throw" in ann.send(form).alert
    assert ann.path == "/lesson"


def test_too_few_throws_get_no_chi_square_and_say_why(teacher, ann, hat):
    hat(FAIR, "6")
    ann.open("/loaded-die").press("Throw once")
    for key in ("line", "first-verdict", "first-reveal"):
        go(teacher, key)
        assert "You made 1 of the 30 throws" in ann.open("/lesson").text
        assert "not counted" in ann.text
        assert "Your chi-square is" not in ann.text
