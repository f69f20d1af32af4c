import pytest

from tests.visitor import Visitor


def test_the_name_comes_first_and_then_the_menu(app):
    visitor = Visitor(app).open("/craps")
    assert "What is your name?" in visitor.text
    visitor.press("Start", name=" Zoë ")
    for choice in ("Hello, Zoë", "See the rules", "Play Craps", "Play Vingt-et-un"):
        assert choice in visitor.text
    assert "Goodbye, Zoë" in visitor.press("Quit").text


@pytest.mark.parametrize("name", ["李雷", "O'Brien", "<b>Al</b>", "=1+1", "{0} %s {{7*7}}"])
def test_names_stay_text(app, name):
    visitor = Visitor(app).open("/").press("Start", name=name)
    for path in ("/", "/seat", "/goodbye"):
        assert name in visitor.open(path).text


@pytest.mark.parametrize(
    ("name", "cause"), [("", "empty"), ("  ", "empty"), ("x" * 41, "too long")]
)
def test_a_refused_name_stays_in_its_field(app, name, cause):
    visitor = Visitor(app).open("/").press("Start", name=name)
    assert cause in visitor.alert
    assert visitor.page.find("input", id="name")["value"] == name


def test_the_next_person_starts_afresh_and_the_last_can_come_back(player, dice):
    dice("34")
    code = player.play_craps().recovery_code()
    old_cookie, old_form = player.cookie, player.open("/craps").form("Place wager")
    player.open("/seat").press("New player").press("Start", name="Al")
    assert player.open("/craps").balance == 1000
    assert "changed players" in player.send(old_form).alert

    player.open("/recover").press("Recover", code=code.lower().replace("-", " ")).press(
        "Take my seat"
    )
    assert player.open("/craps").balance == 1100
    player.cookie = old_cookie
    assert "What is your name?" in player.open("/").text


def test_a_wrong_recovery_code_is_refused(player):
    assert "No seat has that" in player.open("/recover").press("Recover", code="CCCC").alert


def test_the_rules_have_worked_examples(app):
    text = Visitor(app).open("/rules").text
    assert "7 or 11 wins and 2, 3 or 12 loses" in text
    assert "You made your point. You win $100." in text
    assert "Winner! Your 19 beats the house's 18." in text
