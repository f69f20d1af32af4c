"""Pages show a file's words as typed, and go on showing them whatever happens to the file."""

import pytest

from tests.lessons.room import Room, read, with_steps
from tests.views.lessons.conftest import go_to_step
from webapp.lessons.steps import lesson_from

TEXT = "{{ 7*7 }} {0} $5 100% <b>&amp;"


def test_no_page_takes_a_files_text_for_a_template(teacher, database):
    file = with_steps(
        f'key = "a"; ask = "Ask {TEXT}"; choices = ["Yes {TEXT}", "No"]; say = "Say {TEXT}"',
        f'key = "b"; show = "Show {TEXT}"; results_of = "a"; lines = ["Line {TEXT}"]',
        f'key = "c"; play = "craps"; games = 1; task = "Task {TEXT}"',
    )
    sam = teacher.set(points="y").student()  # in points, the site's own dollar signs go
    room = Room(database, teacher.code).start(read(file.replace("Doubles", f"Title {TEXT}")))

    def shown(page):
        labels = ("Title", "Ask", "Yes", "Say", "Show", "Line", "Task")
        return {label for label in labels if f"{label} {TEXT}" in page.text}

    assert shown(sam.open("/lesson").press("Send", answer=f"Yes {TEXT}")) == {"Title", "Ask", "Yes"}
    assert shown(teacher.at("/projector")) == {"Ask", "Yes"}
    assert shown(teacher.at()) >= {"Title", "Say"}
    room.next()
    assert shown(sam.open("/lesson")) == {"Title", "Show", "Yes", "Line"}
    assert shown(teacher.at("/projector")) == {"Show", "Yes", "Line"}
    room.next()
    assert "Task" in shown(sam.open("/lesson")) & shown(teacher.at("/projector"))
    assert shown(sam.open("/lesson/answers")) >= {"Title", "Ask", "Yes"}
    assert teacher.export("answers")[0]["prompt"] == f"Ask {TEXT}"


@pytest.mark.parametrize("has_ended", [False, True], ids=["under way", "ended"])
@pytest.mark.parametrize("change", ["edited", "removed"])
def test_a_later_change_to_a_lesson_changes_no_page_of_its_run(
    started, built_in_lessons, change, has_ended
):
    sam = go_to_step(started, "prediction").student().press("Send", answer="30")
    go_to_step(started, "point")
    sam.open("/lesson").press("Send", answer="3-in-9")
    if has_ended:
        started.at().press("End lesson")

    def pages():
        return {
            "phone": sam.open("/lesson").text,
            "own answers": sam.open("/lesson/answers").text,
            "projector": started.at("/projector").text,
            "slide": started.at("/slides", run=1, step=4).text,
            "plan": started.at("/plan", run=1).text,
            "gradebook": started.at("/gradebook").text,
            "scores": started.export("gradebook"),
            "answers": started.export("answers"),
        }

    before = pages()
    if change == "edited":
        other = read(with_steps('key = "point"; ask = "Something else?"'), "craps")
        built_in_lessons["craps"] = other
    else:
        del built_in_lessons["craps"]
    lesson_from.cache_clear()
    assert pages() == before
    assert "We predicted 30%." in before["slide"]
    assert "Is it fair?" in before["gradebook"]
    assert "Is it fair?" in started.at().text
