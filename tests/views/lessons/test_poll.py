import pytest
import sqlalchemy as sa


@pytest.fixture
def student(teacher):
    return teacher.student().open("/craps")


def poll(visitor):
    return visitor.client.get(*visitor.values("data-follow"))


@pytest.fixture(autouse=True)
def no_waiting_for_the_cache(monkeypatch):
    monkeypatch.setattr("webapp.views.lessons.poll.class_state.seconds", 1e-9)


@pytest.mark.parametrize(
    ("page", "button"),
    [
        ("", "Pause play"),
        ("", "Hide the odds"),
        ("/new-round", "Start the new round"),
        ("/settings", "End class"),
    ],
)
def test_a_poll_notices_what_the_teacher_does(teacher, student, page, button):
    teacher.student("Another")
    assert poll(student).status_code == 204
    teacher.at(page).press(button)
    assert poll(student).status_code == 205
    assert poll(student.open("/craps")).status_code == 204


def test_it_says_when_the_step_is_new_and_any_server_can_answer(teacher, student, make_app):
    assert poll(student.move_to(make_app())).status_code == 204
    teacher.at().press("Start lesson", lesson="craps")
    first = poll(student).headers["Dicehall-Step"]
    teacher.at().press("Next")
    assert "" != first != poll(student).headers["Dicehall-Step"]


def test_a_deleted_class_is_a_change(teacher, student):
    teacher.at("/delete").press("Delete class", confirm="y")
    assert poll(student).status_code == 205


def test_polls_that_find_nothing_share_one_query(student, database, monkeypatch):
    monkeypatch.setattr("webapp.views.lessons.poll.class_state.seconds", 1e9)
    checkouts = []
    sa.event.listen(database.engine, "checkout", lambda *_: checkouts.append(1))
    assert {poll(student).status_code for _ in range(20)} == {204}
    assert len(checkouts) == 1


def test_every_page_of_a_student_follows_and_has_a_refresh_link(teacher, student):
    teacher.at().press("Hide the odds")
    for path in ("/", "/craps", "/table", "/history", "/rules", "/odds", "/lesson"):
        assert student.open(path).values("data-follow")
        assert student.page.select_one("a.refresh").text == "Refresh"


def test_someone_who_plays_alone_never_polls(teacher, student):
    teacher.at().press("Hide the odds")
    student.open("/seat").press("Play alone").press("Start", name="Sam")
    for path in ("/", "/craps", "/vingt-et-un", "/table", "/odds"):
        assert not student.open(path).page.select("[data-follow], [data-poll], [src*=follow]")
    assert (
        not teacher.open(f"/join/{teacher.code}").press("Join", name="T").at().values("data-follow")
    )


def test_only_the_live_group_s_pages_are_disturbed_by_next(teacher, student):
    other = teacher.student("Other")
    teacher.at("/assign").press("Start lesson", student="seat-1")
    assert [poll(each).status_code for each in (student, other)] == [205, 205]
    student.open("/lesson"), other.open("/")
    teacher.at().press("Next")
    assert [poll(each).status_code for each in (student, other)] == [205, 204]
    assert [poll(each).headers["Dicehall-Step"] for each in (student, other)] == ["1.2", ""]


@pytest.mark.parametrize(
    ("button", "typed"), [("Rename", {"name": "Samuel"}), ("remove", {}), ("reset", {})]
)
def test_a_poll_notices_what_is_done_to_a_seat(teacher, student, button, typed):
    teacher.at("/seats/1").press(button, **typed)
    assert poll(student).status_code == 205


def test_a_lost_seat_is_explained_once_and_not_to_the_next_person(teacher, student):
    other = teacher.student("Other")
    teacher.at("/seats/1").press("reset")
    assert "reset or cleared your seat in Period 1" in student.open("/craps").alert
    assert not student.open("/").alert
    assert not other.open("/new-player").press("new-player").alert


def test_a_rehearsal_s_phone_can_poll(teacher):
    teacher.open("/teach").press("Rehearse")
    assert poll(teacher.open(teacher.page.select("iframe")[1]["src"])).status_code == 204
