from pathlib import Path

import pytest

from webapp.terminal.craps import craps, play_one_game, roll_dice


def faces(*totals):
    return [face for total in totals for face in (total // 2, total - total // 2)]


def test_the_assignments_sample_run(console):
    dice = faces(11, 12, 4, 5, 9, 10, 9, 3, 7, 10, 6, 11, 6, 10)
    answers = ["100", "y", "500", "y", "700", "800", "400", "y", "500", "200", "n"]
    assert console(craps, dice, answers) == Path(__file__).with_name("sample_run.txt").read_text()


def test_the_functions_return_what_the_assignment_asks(console):
    def program():
        print([roll_dice(), play_one_game(), play_one_game()])

    assert console(program, faces(9, 7, 2)).endswith("[9, 1, 0]\n")


def test_going_broke_ends_the_program(console):
    assert console(craps, faces(2), ["1,000"]).endswith("is $0\n\nSorry, you're broke!\n")


def test_bad_answers_are_asked_again(console):
    answers = ["abc", "0", "1.000", "$100", "maybe", " YES ", "100.00", "N"]
    screen = console(craps, faces(7, 7), answers)
    assert screen.count("Re-enter wager: ") == 3
    assert "Please answer yes or no." in screen
    assert "Your new bank balance is $1200" in screen
    assert screen.endswith("Congratulations! You won money.\n")


@pytest.mark.parametrize("interruption", [KeyboardInterrupt, EOFError])
def test_an_interruption_is_a_goodbye(console, interruption):
    assert console(craps, answers=[interruption]).endswith("Goodbye!\n")
