import pytest

from tests.checker.cases import GLOBALS, RIGHT, ROUNDS, SAMPLE, WRONG, program
from webapp.grading.checker.checking import CHECKS, check
from webapp.grading.checker.results import Verdict


def named(cases):
    return pytest.mark.parametrize("case", cases, ids=[f"{c.base}: {c.name}" for c in cases])


def with_verdict(report, verdict):
    return {each.id: each for each in report.checks if each.verdict == verdict}


@named(RIGHT)
def test_a_right_program_is_never_accused_or_left_unjudged(case):
    report = check(case.game, case.source, "game.py")
    assert with_verdict(report, Verdict.FAIL) == with_verdict(report, Verdict.UNKNOWN) == {}
    assert case.says in report.reading


@named(WRONG)
def test_one_bug_fails_one_check(case):
    report = check(case.game, case.source, "game.py")
    failures = with_verdict(report, Verdict.FAIL)
    assert list(failures) == [case.fails]
    assert case.says in failures[case.fails].message
    assert set(with_verdict(report, Verdict.UNKNOWN)) <= set(case.unknown.split())


@pytest.mark.parametrize(("game", "base"), [("craps", SAMPLE), ("vingt-et-un", ROUNDS)])
def test_a_program_that_follows_the_assignment_passes_every_check(game, base):
    report = check(game, program(base), "game.py")
    assert list(with_verdict(report, Verdict.PASS)) == list(CHECKS[game])


def test_a_failure_shows_its_game_as_it_looked_in_the_terminal():
    report = check("craps", program(GLOBALS, {"nxt == 7:": "nxt == 77:"}), "game.py")
    assert with_verdict(report, Verdict.FAIL)["point"].transcript.splitlines()[-7:] == [
        "40",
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
    assert "returned True, where the assignment asks for 1" in advice["point"].message
    assert "Okay, let's play." in advice["wording"].message
    assert advice["structure"].message == "Rename rollDice (line 4) to roll_dice."


def test_a_game_that_stops_at_21_is_left_to_the_teacher():
    source = program(ROUNDS, {"if player > 21 or house": "if player >= 21 or house"})
    report = check("vingt-et-un", source, "game.py")
    assert with_verdict(report, Verdict.FAIL) == {}
    assert "as soon as one side had 21" in with_verdict(report, Verdict.UNKNOWN)["ending"].message


def test_dice_that_cannot_be_controlled_are_left_to_the_teacher():
    source = program(SAMPLE, {"random.randint(1, 6)": "(random.getrandbits(30) % 6 + 1)"})
    report = check("craps", source, "game.py")
    assert with_verdict(report, Verdict.FAIL) == {}
    assert list(with_verdict(report, Verdict.UNKNOWN)) == ["dice"]


def test_words_that_cannot_be_read_are_not_guessed_at():
    changes = {"wins": "gagne", "is bust": "saute", "are bust": "sautez", "a tie": "nul"}
    report = check("vingt-et-un", program(ROUNDS, changes), "game.py")
    assert with_verdict(report, Verdict.FAIL) == {}
    assert list(with_verdict(report, Verdict.UNKNOWN)) == ["result"]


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
