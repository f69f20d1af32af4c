import pytest

from tests.visitor import Visitor, words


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


def test_the_rules_picture_each_game_and_are_short(app):
    page = Visitor(app).open("/rules").page
    pictured = {
        words(step.p): (step.p["class"], [each["aria-label"] for each in step("svg")])
        for step in page.select(".rule-steps li")
    }
    assert pictured["7 or 11 wins."] == (["win"], ["3 and 4"])
    assert pictured["2, 3 or 12 loses."] == (["loss"], ["1 and 2"])
    assert pictured["Your point again wins."] == (["win"], ["2 and 4", "3 and 3"])
    assert pictured["A 7 before that loses."] == (["loss"], ["2 and 4", "2 and 5"])
    assert "Winner! Your 19 beats the house's 18." in words(page.main)
    for folded in page.select("details, svg"):
        folded.extract()
    assert len(words(page.main).split()) < 150  # half a minute's reading
