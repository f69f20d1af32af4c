"""Craps

Author: Dice Hall (a model answer)

Summary
    The player starts with $1000, and wagers on games of craps until they quit or are broke.

IPO chart
    Input       | Processing                              | Output
    ------------+-----------------------------------------+------------------------------
    A wager     | Ask again until it is a whole number    | Why a wager was refused
                | from 1 to the balance                   |
                | Throw two dice until the game is won    | Each throw, the point, and
                | or lost                                 | the result
                | Add the wager, or take it away          | The new balance
    y or n      | Play again, or compare the balance with | A closing message
                | what it was at the start                |
"""

import random

STARTING_BALANCE = 1000


def roll_dice():
    """Throw two dice and return their sum."""
    # One randint(2, 12) would be wrong: with real dice, 7 is six times as likely as 2.
    return random.randint(1, 6) + random.randint(1, 6)


def play_one_game():
    """Play and print one game. Return 1 if the player wins, and 0 if they lose."""
    total = roll_dice()
    print(f"You rolled {total}")

    if total in (7, 11):
        won = True
    elif total in (2, 3, 12):
        won = False
    else:
        point = total
        print(f"Your point is {point}")
        print()
        # From here on, only the point and 7 mean anything.
        while True:
            total = roll_dice()
            print(f"You rolled {total}")
            if total in (point, 7):
                break
        won = total == point

    if won:
        print("You win!!")
        return 1
    print("Sorry, you lose!")
    return 0


def ask_wager(balance):
    """Ask until the answer is a whole number from 1 to the balance, and return it."""
    question = "What is your wager? "
    while True:
        try:
            wager = int(input(question))
        except ValueError:
            question = "A wager is a whole number, such as 50. Re-enter wager: "
            continue

        if wager > balance:
            question = f"Cannot wager more than ${balance}. Re-enter wager: "
        elif wager < 1:
            question = "Cannot wager less than $1. Re-enter wager: "
        else:
            return wager


def wants_to_play_again():
    """Ask until the answer is yes or no. Return True for yes."""
    while True:
        answer = input("Do you want to play again? [y/n] ").strip().lower()
        if answer in ("y", "yes"):
            return True
        if answer in ("n", "no"):
            return False
        print("Please answer y or n.")


def craps():
    """Let the player wager on as many games as they like, while their money lasts."""
    print("----------------------------")
    print("Welcome to the Craps program")
    print("----------------------------")
    print()
    balance = STARTING_BALANCE
    print(f"Your initial bank balance is ${balance}.")
    print()

    playing = True
    while playing:
        wager = ask_wager(balance)
        print("Okay, let's play.")
        print()

        # Call play_one_game only once for each wager: every call is a new game.
        if play_one_game() == 1:
            balance += wager
        else:
            balance -= wager
        print()
        print(f"Your new bank balance is ${balance}")
        print()

        if balance == 0:
            print("Sorry, you're broke!")
            return
        playing = wants_to_play_again()
        print()

    if balance > STARTING_BALANCE:
        print("Congratulations! You won money.")
    elif balance < STARTING_BALANCE:
        print("Sorry you lost money. Better luck next time!")
    else:
        print("You finished exactly even. Thanks for playing!")


if __name__ == "__main__":
    craps()
