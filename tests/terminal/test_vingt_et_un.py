import pytest

from webapp.engine.vingt_et_un import HouseRules
from webapp.terminal.vingt_et_un import main


def test_a_whole_visit(console):
    dice = [6, 6, 5, 5, 1, 1, 4, 5, 5]
    answers = [" ", "Zoë", "4", "1", "2", "R", "jump", " roll ", "r", "stay", "3"]
    screen = console(main, dice, answers)
    for line in [
        "Name is empty.",
        "Please answer 1, 2 or 3.",
        "Get nearer to 21",
        "Zoë rolls 6 and 6. Total: 12.",
        "Please answer roll or stay.",
        "You have 14, the house 19. Roll one die or stay?",
        "The house stays on 19.",
        "Tie! You and the house both have 19.",
    ]:
        assert line in screen
    assert screen.endswith("Goodbye, Zoë. Thanks for playing!\n")


def test_a_final_stay_is_asked_for_once(console):
    rules = HouseRules(stay_is_final=True)
    screen = console(lambda: main(rules), [6, 6, 6, 6], ["Al", "2", "s", "3"])
    assert "Winner! The house went bust with 24." in screen


@pytest.mark.parametrize("interruption", [KeyboardInterrupt, EOFError])
@pytest.mark.parametrize("answers", [[], ["Al"], ["Al", "2"]])
def test_an_interruption_is_a_goodbye(console, answers, interruption):
    assert console(main, answers=[*answers, interruption]).endswith("Goodbye!\n")
