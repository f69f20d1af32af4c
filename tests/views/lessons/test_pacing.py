import pytest

from tests.views.lessons.conftest import go_to_step
from webapp.storage import seats
from webapp.views.lessons.poll import step_key


def test_a_double_press_or_a_stale_screen_moves_one_step(started):
    stale_back = started.press("Next").form("Back")
    press = started.form("Next")
    started.send(press).send(press).send(stale_back)
    assert started.at("/projector").values("data-step") == ["3"]
    assert started.press("Back").values("data-step") == ["2"]


def test_a_stale_end_does_not_end_a_later_run(started):
    sam, stale_end = started.student(), started.form("End lesson")
    started.send(stale_end).press("Start lesson", lesson="systems").send(stale_end)
    assert "End lesson" in started.buttons
    assert "Can a system win? · step 1 of" in sam.open("/lesson").text


def test_a_second_start_starts_nothing(teacher):
    start, other = teacher.at().form("Start lesson"), teacher.form("Start lesson", lesson="systems")
    teacher.send(start).press("Next")
    assert not teacher.send(start).alert
    assert "already running" in teacher.send(other).alert
    assert "step 2 of" in teacher.text
    assert len(teacher.at("/runs").page.select(".runs li")) == 1


@pytest.mark.parametrize("move", ["next", "end", "resume", "pick", "start", "set-homework", "x"])
def test_nonsense_changes_nothing(started, move):
    names = ("run", "group", "step", "seat", "lesson", "question", "due")
    junk = dict.fromkeys(names, "9" * 30 + "\0")
    started.press("Next", move=move, **junk)
    assert started.at("/projector").values("data-step") == ["1"]


def test_the_step_key_changes_only_with_the_step(teacher, database):
    def key():
        with database.reading() as connection:
            return step_key(seats.by_id(connection, 1).classroom.lesson)

    teacher.student()
    assert key() == ""
    teacher.at().press("Start lesson")
    first = key()
    teacher.press("Pause play")
    assert key() == first != ""
    teacher.press("Next")
    assert key() not in ("", first)
    teacher.press("End lesson").press("Set as homework")
    assert key() == ""


def test_steps_lie_over_the_settings_and_leave_them_alone(started):
    sam = started.student()
    assert (sam.path, sam.values("data-step")) == ("/lesson", ["1"])
    assert "closed" in sam.open("/craps").press("Place wager", wager="5").alert
    assert "closed" in sam.open("/vingt-et-un").press("New game").alert

    started.set(open_games=["vingt-et-un"], hidden=["lab"], points="y")
    go_to_step(started, "first-games").at().press("Pause play")
    assert "paused" in sam.open("/craps").press("Place wager", wager="5").alert
    started.press("Resume play")
    assert "5 points" in sam.open("/craps").press("Place wager", wager="5").text
    assert sam.open("/odds").status == 403

    started.press("End lesson")
    assert (sam.open("/odds").status, sam.open("/lab").status) == (200, 403)
    assert not sam.open("/vingt-et-un").press("New game").alert


def test_no_page_gives_the_chance_away(started, dice):
    dice("34 22")
    sam = go_to_step(started, "first-games").student().play_craps()
    sam.press("Place wager").press("Roll")
    pages = ("/", "/lesson", "/lesson/answers", "/craps", "/odds", "/odds/craps", "/lab", "/rules")
    seen = [sam.open(path).response.text for path in (*pages, "/history", "/worksheet", "/table")]
    seen.append(sam.open("/").press("Quit").response.text)
    seen += [started.at("/projector", only=only).response.text for only in ("", "craps", "join")]
    for giveaway in ("244/495", "49.3%", "49.29%", "33.3%", "1.41%"):
        assert not any(giveaway in page for page in seen)
    assert "Reveal the odds" not in started.buttons


def test_a_second_run_keeps_its_results_apart(started):
    sam = go_to_step(started, "prediction").student().press("Send", answer="30")
    old_form, old_next = sam.form("Send", answer="31"), started.form("Next")
    started.at().press("End lesson").press("Start lesson").press("Next").send(old_next)
    assert "0 of 1 have answered" in started.text
    assert "too late" in sam.send(old_form).alert
    sam.press("Send", answer="60")
    exported = [(row["run"], row["answer"]) for row in started.export("answers")]
    assert exported == [("1", "30"), ("2", "60")]
    assert "We predicted 30%." in started.at("/slides", run=1, step=4).text
    assert started.at("/slides", run=1, step=99).status == 404
    assert "30%" in sam.follow("My answers").text
    assert "60%" in sam.text


def test_a_lesson_ended_by_mistake_can_be_taken_up_again(started):
    go_to_step(started, "stars").at().press("End lesson").press("Take it up again")
    assert "step 7 of" in started.text


def test_a_lesson_waits_while_the_class_is_ended(started):
    sam = go_to_step(started, "prediction").student()
    started.at("/settings").press("End class")
    assert "class has ended" in sam.press("Send", answer="40").alert
    assert "“40%”" in sam.alert
    started.press("Reopen the class")
    assert sam.open("/lesson").values("data-step") == ["2"]
