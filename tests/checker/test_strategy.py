import pytest

from webapp.grading.checker.checking import ProgramError, strategy_moves

POSITIONS = [(you, house) for you in range(22) for house in range(22)]
DEF = "def strategy(you, house):\n    "
AT_17 = "return 'roll' if you < 17 else 'stay'"


@pytest.mark.parametrize(
    "source",
    [
        DEF + AT_17,
        DEF + "print('thinking about', you, house)\n    return ' ROLL' if you < 17 else 'Stay\\n'",
        DEF + AT_17 + "\nyou = int(input('You? '))\nprint(strategy(you, 0))",
        DEF + AT_17 + "\nif __name__ == '__main__':\n    1 / 0",
        "import random\n" + DEF + "random.random()\n    " + AT_17,
        "seen = {}\n" + DEF + "return seen.setdefault(you, 'roll' if you < 17 else 'stay')",
        "strategy = lambda you, house: ['stay', 'roll'][you < 17]",
    ],
)
def test_moves_are_read_for_every_position(source):
    assert strategy_moves(source.encode(), "mine.py", POSITIONS) == {
        (you, house): "roll" if you < 17 else "stay" for you, house in POSITIONS
    }


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("def plan(you, house): pass", "no function called strategy"),
        ("def strategy(you): pass", "on line 1 must take two totals"),
        (DEF + "return 'roll", "syntax error on line 2"),
        (
            DEF + "return you < 17",
            'you=0 and house=0 your strategy (line 1) returned True. It must return "roll"',
        ),
        (
            DEF + "if you != 5: return 'roll'",
            "you=5 and house=0 your strategy (line 1) returned nothing",
        ),
        (DEF + "print('roll')", "Printing it is not enough"),
        (DEF + "return input()", "asked a question on line 2"),
        (DEF + "return 'roll' if you / house else 'stay'", "line 2 with ZeroDivisionError"),
        (DEF + "while you < 17: pass", "stuck in a loop on line 2"),
        ("limit = int('x')\n" + DEF + AT_17, "crashed on line 1"),
        (
            "import random\n" + DEF + "return 'roll' if random.random() < 1e-6 else 'stay'",
            "uses chance on line 3",
        ),
        (
            "calls = []\n" + DEF + "calls.append(1)\n    return 'roll' if calls[3:] else 'stay'",
            "remember earlier calls",
        ),
    ],
)
def test_a_faulty_strategy_is_explained(source, says):
    with pytest.raises(ProgramError) as error:
        strategy_moves(source.encode(), "mine.py", POSITIONS)
    assert says in str(error.value)
