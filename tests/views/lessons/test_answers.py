import pytest

from tests.views.lessons.conftest import go_to_step
from webapp.lessons import results


def test_the_latest_answer_counts_once_and_shows_only_later(started):
    sam, _ = go_to_step(started, "prediction").student("Sam"), started.student("Ida")
    sam.press("Send", answer="1/4").press("Send", answer="37,5 %")
    assert "Sent: 37.5%" in sam.text
    assert "1 of 2 has answered" in started.at("/projector").text
    assert "37.5" not in started.text
    assert "No answer yet (1): Ida" in started.at().text
    (row,) = started.export("answers")
    wanted = {"player": "Sam", "lesson": "craps", "question": "prediction", "answer": "37.5"}
    assert row.items() >= (wanted | {"right": "", "late": "0"}).items()

    go_to_step(started, "predictions")
    assert (len(started.page("circle")), started.page.select("circle.mine")) == (1, [])
    assert len(sam.open("/lesson").page.select("circle.mine")) == 1
    go_to_step(started, "prediction")
    assert "can no longer change: 37.5%" in sam.open("/lesson").text


def test_a_refusal_keeps_what_was_typed(started):
    sam = go_to_step(started, "prediction").student()
    for visitor in (sam, sam.tab().like_a_browser().open("/lesson")):
        assert "could mean 50% or 0.5%" in visitor.press("Send", answer="0.5").alert
        assert visitor.page.find(id="answer")["value"] == "0.5"
    go_to_step(started, "why")
    assert "the most is 160" in sam.open("/lesson").press("Send", answer="x" * 161).alert
    assert sam.page.textarea.text == "x" * 161
    go_to_step(started, "stars")
    assert "Choose one" in sam.open("/lesson").press("Send").alert
    assert started.export("answers") == []


def test_a_late_answer_is_handed_back_but_a_repeat_is_not_late(started):
    sam = go_to_step(started, "why").student()
    sent, late = sam.form("Send", answer="Luck"), sam.form("Send", answer="<b>Skill</b>")
    sam.send(sent)
    started.press("Next")
    assert not sam.send(sent).alert
    assert "too late" in sam.send(late).alert
    assert "“<b>Skill</b>”" in sam.alert
    assert [row["answer"] for row in started.export("answers")] == ["Luck"]


def test_one_seats_form_cannot_answer_for_another(started):
    sam = go_to_step(started, "prediction").student("Sam")
    ida = started.student("Ida")
    sams_stamp = sam.form("Send")[2]["at"]
    assert "nothing changed" in ida.press("Send", answer="40", at=sams_stamp).alert
    assert started.export("answers") == []


def test_a_text_reaches_the_projector_only_as_the_teacher_picked_it(started):
    sam = go_to_step(started, "why").student("Sam").press("Send", answer="=1+1 <i>luck</i>")
    stale_pick = started.at().form("Pick")
    started.press("Pick")
    sam.press("Send", answer="=rude <i>words</i>")
    assert "just been changed" in started.send(stale_pick).alert
    assert "rude" not in go_to_step(started, "reasons").text
    assert "=rude <i>words</i>" in started.at().press("Pick").at("/projector").text
    assert "Sam" not in started.text
    assert started.export("answers")[0]["answer"] == "'=rude <i>words</i>"
    started.at("/students").follow("Sam").press("remove")
    assert "rude" not in started.at("/projector").text


def test_the_slide_holds_four_picks(started):
    go_to_step(started, "why")
    for letter in "abcde":
        started.student(letter).press("Send", answer=letter)
        started.at().press("Pick")
    assert "holds 4 answers" in started.alert
    assert not started.press("Take off").press("Pick").alert


def test_right_answers_are_exported_as_right(started):
    go_to_step(started, "new-game")
    for answer in ("19/90", "21", "22"):
        started.student().press("Send", answer=answer)
    assert [row["right"] for row in started.export("answers")] == ["1", "1", "0"]


def test_a_seat_that_has_only_answered_is_not_cleared(started):
    go_to_step(started, "prediction").student("Sam").press("Send", answer="40")
    started.student("Ghost")
    started.at("/students").follow("Clear unused seats")
    started.press(started.buttons[0])
    assert "1 of 1 has answered" in started.at().text


def test_phones_in_a_large_class_share_a_reading_until_a_new_step(started, monkeypatch):
    monkeypatch.setattr(results, "LARGE_CLASS", 1)
    monkeypatch.setattr(results.shared_snapshots, "seconds", 1e9)
    sam, ida = go_to_step(started, "prediction").student("Sam"), started.student("Ida")
    sam.press("Send", answer="20")
    go_to_step(started, "predictions")
    assert "We predicted 20%." in ida.open("/lesson").text
    assert not ida.page.select("circle.mine")
    go_to_step(started, "prediction")
    ida.open("/lesson").press("Send", answer="30")
    started.press("Next").press("Next")
    assert "We predicted from 20% to 30%." in sam.open("/lesson").text


def test_a_shared_reading_is_not_used_by_a_student_whose_answer_it_lacks(teacher, monkeypatch):
    monkeypatch.setattr(results, "LARGE_CLASS", 1)
    monkeypatch.setattr(results.shared_snapshots, "seconds", 1e9)
    teacher.at().press("Set as homework", lesson="loaded-die")
    sam, ida = teacher.student("Sam"), teacher.student("Ida")
    assert "median answer is 8" in sam.press("Next").press("Send", answer="8").press("Next").text
    assert "median answer is 9" in ida.press("Next").press("Send", answer="10").press("Next").text


def test_a_shared_slide_still_tells_each_student_their_own_part(started, dice, monkeypatch):
    monkeypatch.setattr(results, "LARGE_CLASS", 1)
    dice("34")
    sam = go_to_step(started, "first-games").student("Sam").play_craps()
    ida = started.student("Ida")
    go_to_step(started, "band")
    assert "We won 1 of 1 game: 100.0%. You won 1 of 1 game." in sam.open("/lesson").text
    assert "We won 1 of 1 game: 100.0%. You finished no game" in ida.open("/lesson").text


@pytest.mark.parametrize(
    ("lesson", "key", "first", "second"),
    [
        ("craps", "prediction", "30", "49"),
        ("systems", "system", "flat", "paroli"),
    ],
)
def test_back_keeps_an_answer_and_takes_a_missing_one(teacher, lesson, key, first, second):
    go_to_step(teacher.at().press("Start lesson", lesson=lesson), key, lesson)
    sam, ida = teacher.student("Sam").press("Send", answer=first), teacher.student("Ida")
    change = sam.form("Send", answer=second)
    teacher.at().press("Next").press("Back")
    assert "cannot change now" in sam.send(change).alert
    assert "can no longer change" in sam.text
    assert "Send" not in sam.buttons
    assert "only one answer" in ida.open("/lesson").text
    assert "Send" not in ida.press("Send", answer=second).buttons
    assert [row["answer"] for row in teacher.export("answers")] == [first, second]


def test_an_answer_can_change_until_the_step_that_uses_it(teacher):
    go_to_step(teacher.at().press("Start lesson", lesson="strategy"), "position", "strategy")
    sam = teacher.student().press("Send", answer="roll")
    for furthest, is_open in (("exact", True), ("differences", False)):
        go_to_step(teacher, furthest, "strategy")
        go_to_step(teacher, "position", "strategy")
        assert ("Send" in sam.open("/lesson").buttons) == is_open


def test_nobody_predicts_after_playing(started, dice):
    dice("34")
    sam = go_to_step(started, "first-games").student().play_craps()
    started.press("Back")
    assert "this question is closed" in sam.open("/lesson").text


def test_texts_keep_their_places_in_the_teachers_list(started):
    go_to_step(started, "why")
    sam, ida, bo = (started.student(name) for name in ("Sam", "Ida", "Bo"))
    for student, text in ((ida, "a"), (bo, "b"), (ida, "edited"), (sam, "c")):
        student.press("Send", answer=text)
    assert [each.text for each in started.at().page.select(".pick bdi")] == ["edited", "b", "c"]


def test_each_product_in_the_exact_chance_is_right_and_so_is_their_sum(started):
    text = go_to_step(started, "exact").text.replace(" ", "")
    for row in ("× 1 = 220/990", "× 1/3 = 55/990", "× 2/5 = 88/990", "× 5/11 = 125/990"):
        assert row.replace(" ", "") in text
    assert "Inall488/990" in text
