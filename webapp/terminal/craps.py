"""Craps in the terminal: wager, play, and go on until you quit or are broke."""

import random

from webapp import typed
from webapp.engine import bankroll
from webapp.engine.craps import Craps
from webapp.engine.game import IllegalMove, Result
from webapp.terminal.asking import ask, ask_choice, polite_exit

WELCOME = "Welcome to the Craps program"


def roll_dice() -> int:
    """Throw two dice and return their sum."""
    return random.randint(1, 6) + random.randint(1, 6)


def play_one_game() -> int:
    """Play and print one game. Return 1 if the player wins, and 0 if not."""
    game = Craps()
    while game.outcome is None:
        total = roll_dice()
        print(f"You rolled {total}")
        point_before = game.point
        game = game.after_total(total)
        if game.point != point_before:
            print(f"Your point is {game.point}\n")

    won = game.outcome.result == Result.WIN
    print("You win!!" if won else "Sorry, you lose!")
    return 1 if won else 0


def ask_wager(balance: int) -> int:
    question = "What is your wager? "
    while True:
        try:
            wager = typed.whole_number(ask(question), "Wager")
            bankroll.check_wager(wager, balance)
            return wager
        except (typed.Unreadable, IllegalMove) as refusal:
            question = f"{refusal} Re-enter wager: "


def craps() -> None:
    """Let the player wager on as many games as they like, while their money lasts."""
    line = "-" * len(WELCOME)
    print(f"{line}\n{WELCOME}\n{line}\n")
    balance = bankroll.STARTING_BALANCE
    print(f"Your initial bank balance is ${balance}.\n")

    with polite_exit():
        while True:
            wager = ask_wager(balance)
            print("Okay, let's play.\n")
            result = Result.WIN if play_one_game() else Result.LOSS
            balance += bankroll.winnings(wager, result)
            print(f"\nYour new bank balance is ${balance}\n")

            if bankroll.is_broke(balance):
                print(bankroll.BROKE)
                return
            answer = ask_choice("Do you want to play again? [y/n] ", "yes", "no")
            print()
            if answer == "no":
                print(bankroll.closing_message(balance, bankroll.STARTING_BALANCE))
                return


if __name__ == "__main__":
    craps()
