import ast
from pathlib import Path

import pytest

from tests.checker.cases import ENDS_AT_21, FLAT, GLOBALS, RIGHT, ROUNDS, SAMPLE, WRONG, program
from webapp.grading.checker import findings
from webapp.grading.checker.checking import CHECKS, check
from webapp.grading.checker.findings import Failed, Unknown, failed
from webapp.grading.checker.results import Policy, Verdict
from webapp.grading.checker.runs import ProgramRun


def named(cases):
    return pytest.mark.parametrize("case", cases, ids=[f"{c.base}: {c.name}" for c in cases])


def with_verdict(report, verdict):
    return {each.id: each for each in report.checks if each.verdict == verdict}


@named(RIGHT + WRONG)
def test_a_program_fails_only_where_it_is_wrong(case):
    report = check(case.game, case.source, "game.py")
    failures = with_verdict(report, Verdict.FAIL)
    assert set(failures) == case.failing
    assert set(with_verdict(report, Verdict.UNKNOWN)) == set(case.unknown.split())
    assert case.says in (failures[case.fails].message if case.fails else report.reading)


@pytest.mark.parametrize(("game", "base"), [("craps", SAMPLE), ("vingt-et-un", ROUNDS)])
def test_a_program_that_follows_the_assignment_passes_every_check(game, base):
    report = check(game, program(base), "game.py")
    assert list(with_verdict(report, Verdict.PASS)) == list(CHECKS[game])


def test_a_failure_shows_its_game_as_it_looked_in_the_terminal():
    report = check("craps", program(GLOBALS, {"nxt == 7:": "nxt == 77:"}), "game.py")
    assert with_verdict(report, Verdict.FAIL)["point"].transcript.splitlines()[-7:] == [
        "20",
        "Press Enter to throw...",
        "The dice show [2, 2] ",
        "Get 4 again and you win, get 7 and you lose",
        "Hit return for another throw",
        "The dice show [3, 4] ",
        "Sam wins",
    ]


def test_style_is_only_advice():
    changes = {"return 1": "return True", "roll_dice": "rollDice", "Okay, let": "Now let"}
    advice = with_verdict(check("craps", program(SAMPLE, changes), "game.py"), Verdict.ADVICE)
    assert list(advice) == ["first-throw", "point", "wording", "structure"]
    assert "returned True, where 1 is asked for" in advice["point"].message
    assert "Okay, let's play." in advice["wording"].message
    assert advice["structure"].message == "Rename rollDice (line 4) to roll_dice."


@pytest.mark.parametrize(
    ("policy", "verdict"), [(None, "unknown"), (Policy.ALLOW, "pass"), (Policy.FAIL, "fail")]
)
def test_the_teacher_decides_on_a_game_that_ends_at_21(policy, verdict):
    report = check("vingt-et-un", program(ROUNDS, ENDS_AT_21), "game.py", policy)
    verdicts = {each.id: each.verdict for each in report.checks}
    assert verdicts == dict.fromkeys(verdicts, "pass") | {"ending": verdict}


def test_a_finding_names_its_line_and_one_that_follows_from_it_is_no_second_bug():
    source = program(SAMPLE, {'wager = int(input("What': 'wagr = int(input("What'})
    failures = with_verdict(check("craps", source, "game.py"), Verdict.FAIL)
    assert {id for id, each in failures.items() if each.bug} == {"wager-limit"}
    assert {each.line for each in failures.values()} <= {31, 32}
    assert "Mend this first" in failures["balance"].message
    assert {each.message.count("Mend this first") for each in failures.values()} == {0, 1}


def test_a_crash_at_every_wager_is_shown_with_a_number():
    source = program(SAMPLE, {'wager = int(input("What': 'wager = str(input("What'})
    failure = with_verdict(check("craps", source, "game.py"), Verdict.FAIL)["wager-limit"]
    assert "TypeError" in failure.message
    assert failure.transcript.partition("wager?")[2].split()[0].isdigit()


def test_no_message_speaks_of_money_that_the_program_does_not_have():
    source = program(FLAT, {"1000": "500", "while bet > money": "while False"})
    failures = with_verdict(check("craps", source, "game.py"), Verdict.FAIL)
    assert failures["wager-limit"].message.startswith("With $500, wager $501.")


def test_a_run_that_took_a_guess_cannot_fail():
    run = ProgramRun(guess="It chose d.")
    assert isinstance(failed("Dice 7", "It lost.", run), Unknown)
    with pytest.raises(TypeError, match="guess"):
        Failed("It lost.", run)


def test_no_check_reaches_round_the_screen_for_a_programs_words():
    home = Path(findings.__file__).parent
    for path in [*home.glob("*/*.py"), home / "endings.py", home / "no_dice.py"]:
        used = {
            n.attr for n in ast.walk(ast.parse(path.read_text())) if isinstance(n, ast.Attribute)
        }
        assert not used & {"_lines", "_shapes", "transcript"}, path
        assert "text" not in used or path.name == "structure.py", path


@pytest.mark.parametrize(
    ("source", "verdict", "says"),
    [
        ("def a(x): return x\ndef main(): pass", Verdict.FAIL, "the program has 1."),
        ("def a(): return 1\ndef b(): pass\ndef c(): pass", Verdict.FAIL, "takes a parameter"),
        ("def a(x): pass\ndef b(): pass\ndef c(): pass", Verdict.FAIL, "returns a value"),
        ("def a(x): return x\ndef b(): pass\ndef c(): pass", Verdict.ADVICE, "an IPO chart"),
    ],
)
def test_structure_is_read_from_the_source(source, verdict, says):
    report = check("vingt-et-un", source.encode(), "game.py")
    assert says in with_verdict(report, verdict)["structure"].message
