import json
from fractions import Fraction

import pytest

from tests.grading.conftest import ANSWERS, dicehall, write
from tests.views.lessons.conftest import go_to_step
from webapp.analysis.contest.entry import ContestEntry
from webapp.engine.vingt_et_un import HouseRules

LIKE_THE_HOUSE = 'def strategy(you, house):\n    return "roll" if you < 17 else "stay"\n'


def valued(source, *flags):
    write({"strategy.py": source})
    return json.loads(dicehall("strategy", "strategy.py", "--json", *flags).stdout)


def test_the_value_is_exact_and_the_costs_add_up_to_the_gap():
    found = valued(LIKE_THE_HOUSE)
    value, best = Fraction(found["value"]), Fraction(found["best_value"])
    assert float(value) == pytest.approx(0.413984876 - 0.419517383, abs=2e-9)
    assert float(best) == pytest.approx(0.525945635 - 0.294305674, abs=2e-9)
    assert found["house_value"] == found["value"]
    costs = [Fraction(each["cost"]) for each in found["costliest"]]
    assert (sum(costs), costs) == (best - value, sorted(costs, reverse=True))
    assert ContestEntry.from_code(found["code"]) == ContestEntry.staying_at(17, HouseRules())

    (at_12_and_8,) = [
        each for each in found["costliest"] if (each["you"], each["house"]) == (12, 8)
    ]
    each_time = Fraction(at_12_and_8["cost"]) / Fraction(at_12_and_8["met"])
    assert float(each_time) == pytest.approx(0.192635 - 0.163302, abs=1e-6)
    assert (at_12_and_8["move"], at_12_and_8["better"]) == ("roll", "stay")


def test_the_model_answer_is_best_play():
    printed = dicehall("strategy", str(ANSWERS / "strategy.py")).stdout
    assert "Your strategy     52.595%  17.975%  29.431%  +0.231640" in printed
    assert "No strategy does better than yours." in printed


def test_a_strategy_need_not_answer_where_no_game_goes():
    fussy = LIKE_THE_HOUSE.replace(":\n", ":\n    assert house or not you\n", 1)
    assert valued(fussy)["value"] == valued(LIKE_THE_HOUSE)["value"]


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("a.py", "def strategy(you, house):\n    return 1 / you\n", "line 2"),
        ("a.py", "def strategy(you, house):\n    raise OSError('\x1b[2J')\n", "line 2"),
        ("a.py", "def strategy(you, house):\n    return 'hit'\n", 'must return "roll" or "stay"'),
        ("a.docx", "PK", "only Python can be checked"),
        ("b.py", "", "no file or folder called a.py"),
    ],
)
def test_a_strategy_that_does_not_work_gets_the_cause_and_no_code(name, source, cause):
    write({name: source})
    result = dicehall("strategy", name.replace("b", "a"))
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
    assert result.stderr.strip().isprintable()


def test_the_printed_code_enters_the_contest(teacher):
    write({"strategy.py": LIKE_THE_HOUSE})
    code = dicehall("strategy", "strategy.py").stdout.splitlines()[-1]
    ann = teacher.student("Ann")
    go_to_step(teacher.at().press("Start lesson", lesson="strategy"), "entry", "strategy")
    ann.open("/lesson")

    for_other_rules = valued(LIKE_THE_HOUSE, "--stay-is-final", "--both-bust", "tie")["code"]
    refused = ann.press("Send", answer=for_other_rules).alert
    assert "other house rules: a stay is final, and both going bust is a tie" in refused
    for damaged in (code[:-1], code[:9] + code[10:], code[:9] + "AB"[code[9] == "A"] + code[10:]):
        assert "That code is damaged" in ann.press("Send", answer=damaged).alert
    assert teacher.export("answers") == []

    assert not ann.press("Send", answer=f" {code}\r\n").alert
    assert [row["answer"] for row in teacher.export("answers")] == [code]
    go_to_step(teacher, "exact", "strategy")
    assert "expected score is −0.6" in ann.open("/lesson").text
