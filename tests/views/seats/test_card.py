from concurrent.futures import ThreadPoolExecutor

import pytest
import segno

from tests.rosters.steps import cards, import_roster, line_page, listed, sit
from tests.visitor import Visitor
from webapp.play.audit import audit


@pytest.fixture
def card(teacher):
    return cards(import_roster(teacher, "Al Ng\nBo Vale"))["Al Ng"]


@pytest.fixture
def phone(app):
    return Visitor(app)


def test_a_card_opens_one_seat_on_any_device_even_with_joining_closed(teacher, card, dice):
    teacher.at().press("Close joining")
    dice("34")
    first = sit(teacher, "Al Ng").play_craps()
    assert sit(teacher, "Al Ng").open("/craps").balance == 1100
    assert "Hello, Al Ng" in first.open(f"/card/{card}").text  # it asks nothing of its own phone
    assert listed(teacher) == [["Al Ng", "#1"], ["Bo Vale", "not yet"]]


def test_the_qr_code_is_the_cards_link(teacher, card):
    link = f"http://localhost/card/{card.replace('-', '')}"
    drawn = teacher.page.select_one("[data-card] svg")("path")[-1]["d"]
    assert drawn in segno.make_qr(link, error="m", mask=2).svg_inline(light="#fff")


@pytest.mark.parametrize(("path", "button"), [("/join", "Join"), ("/recover", "Recover")])
def test_its_code_is_typed_where_other_codes_are(card, phone, path, button):
    assert "No seat card has that code" in phone.open(path).press(button, code=card[:-1]).alert
    assert "Are you Al Ng?" in phone.press(button, code=f" {card.lower()} ").text
    assert "Hello, Al Ng" in phone.press("Take my seat").text


def test_a_preview_seats_nobody_and_the_address_keeps_no_code(teacher, card, phone):
    assert "Are you Al Ng?" in phone.open(f"/card/{card}").text
    assert phone.path == "/card"
    assert "Al Ng" not in phone.open("/card").text  # as after Back
    assert (
        "Al Ng"
        not in teacher.app.test_client(False).get(f"/card/{card}", follow_redirects=True).text
    )
    assert listed(teacher)[0] == ["Al Ng", "not yet"]


def test_phones_that_use_a_new_card_at_once_share_one_seat(teacher, card, database):
    phones = [Visitor(teacher.app).open(f"/card/{card}") for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        texts = list(pool.map(lambda each: each.press("Take my seat").text, phones))
    assert all("Hello, Al Ng" in text for text in texts)
    assert len(teacher.export("students")) == 1
    assert audit(database).problems == []


def test_the_next_person_on_a_device_does_not_inherit_the_last(teacher, card, phone):
    sit(teacher, "Al Ng", phone)
    assert "Hello, Bo Vale" in sit(teacher, "Bo Vale", phone).text
    assert "Al Ng" not in phone.open("/seat").text
    assert "Are you Al Ng?" in phone.open(f"/card/{card}").text


def test_a_student_who_joined_by_name_is_warned_and_keeps_their_other_seats(teacher, card):
    student = Visitor(teacher.app).open("/").press("Start", name="Al")
    student.open("/join").press("Join", code=teacher.code, name="Al")
    assert "If it was you who joined as Al #1" in student.open(f"/card/{card}").text
    assert "Continue as Al, alone" in student.press("Take my seat").open("/seat").text


@pytest.mark.parametrize(("page", "button"), [("/roster/1", "Replace card"), ("/seats/1", "reset")])
def test_replacing_a_card_shuts_out_whoever_found_it(teacher, card, phone, dice, page, button):
    dice("34")
    finder = sit(teacher, "Al Ng").play_craps()
    recovery_code, waiting = finder.recovery_code(), phone.open(f"/card/{card}")
    teacher.at(page).press(button)
    assert "Welcome to Dice Hall" in finder.open("/").text
    assert "No seat has" in finder.open("/recover").press("Recover", code=recovery_code).alert
    assert "no longer works" in finder.open(f"/card/{card}").alert
    assert "No seat card has that code" in waiting.press("Take my seat").alert
    assert sit(teacher, "Al Ng").open("/craps").balance == 1100


def test_replacing_twice_replaces_once(teacher, card):
    replace = line_page(teacher, "Al Ng").form("Replace card")
    new = cards(teacher.send(replace))["Al Ng"]
    assert "already changed" in teacher.send(replace).alert
    assert card != new == cards(teacher)["Al Ng"]


def test_a_card_is_no_way_round_a_removal_or_the_end_of_the_class(teacher, card):
    sit(teacher, "Al Ng")
    teacher.at("/seats/1").press("Remove")
    assert "removed this seat" in sit(teacher, "Al Ng").text
    teacher.at("/settings").press("End class")
    assert "Hello, Al Ng" in sit(teacher, "Al Ng").text
    assert "This class has ended" in sit(teacher, "Bo Vale").alert
    assert len(teacher.export("students")) == 1


def test_a_card_outlives_its_unused_seat(teacher, card, database):
    sit(teacher, "Al Ng")
    teacher.at("/unused-seats").press("Clear unused seats")
    assert "Hello, Al Ng" in sit(teacher, "Al Ng").text
    assert listed(teacher)[0] == ["Al Ng", "#2"]
    assert audit(database).problems == []


def test_a_card_leads_into_the_lesson(teacher, card):
    teacher.at().press("Start lesson", lesson="craps")
    assert sit(teacher, "Al Ng").path == "/lesson"


def test_a_class_can_admit_only_its_roster(teacher, card, phone):
    early = teacher.student("Early")
    by_name = phone.open(f"/join/{teacher.code}").form("Join", name="Al Ng")
    assert "Have a seat card?" in phone.text
    teacher.at("/roster").press("Admit only the roster")
    assert "admits only its roster" in phone.send(by_name).alert
    assert "only its roster" in phone.open("/join").press("Join", code=teacher.code, name="X").alert
    assert "Scan your seat card" in phone.open("/join").press("Join", code=teacher.code).text
    assert not phone.alert and "Ng" not in phone.response.text
    assert "Hello, Al Ng" in phone.press("Join", code=card).press("Take my seat").text
    assert "Hello, Early" in early.open(f"/join/{teacher.code}").press("Yes").text

    teacher.at("/roster").press("Admit anyone")
    assert "Hello, Sam" in teacher.student().text


def test_many_cards_come_in_batches(teacher, monkeypatch):
    monkeypatch.setattr("webapp.views.teaching.roster.cards.BATCH", 2)
    import_roster(teacher, "Name,ID,Section\nAl,1001,P10\nSam,1002,P2\nSam,1003,P2")
    assert "Cards 1 to 2 of 3" in teacher.at("/roster/cards").text
    assert "ID ends 002" in teacher.text and "ID ends 003" in teacher.text
    assert list(cards(teacher, page=2)) == ["Al"]
    assert "ID ends" not in teacher.text
