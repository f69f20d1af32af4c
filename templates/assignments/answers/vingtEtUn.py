"""Vingt-et-un

Author: Dice Hall (a model answer)

Program summary
    The player and the house take turns throwing dice, each trying to get nearer to 21 without
    going over. A menu shows the rules, plays a game, or quits.

IPO chart
    Input             | Processing                           | Output
    ------------------+--------------------------------------+-----------------------------
    The player's name | Ask again if it is empty             | A greeting
    Menu choice       | Ask again unless it is 1, 2 or 3     | The rules, a game or goodbye
    Roll or stay      | Ask again unless it is one of those  |
                      | Throw two dice, or one from 14 on,   | Each throw, and the running
                      | and add them to the player's total   | total
                      | Roll for the house while below 17    | The house's throw and total
                      | Compare the totals when it is over   | Winner, Loser or Tie
"""

import random

TARGET = 21
ONE_DIE_FROM = 14
HOUSE_STAYS_FROM = 17


def ask_name():
    """Ask until the player types something, and return it."""
    name = input("What is your name? ").strip()
    while name == "":
        name = input("Please type your name: ").strip()
    return name


def ask_menu_choice():
    """Show the menu, and return "1", "2" or "3"."""
    print()
    print("1. See the Rules")
    print("2. Play Vingt-et-un")
    print("3. Quit")
    while True:
        choice = input("Choose 1, 2 or 3: ").strip()
        if choice in ("1", "2", "3"):
            return choice
        print("That is not on the menu.")


def show_rules():
    """Print the rules of the game."""
    print()
    print(f"Get nearer to {TARGET} than the house, without going over.")
    print("In each round you roll or stay, and then the house takes its turn.")
    print(f"A roll adds two dice to your total, or one die once you have {ONE_DIE_FROM} or more.")
    print(f"The house must roll below {HOUSE_STAYS_FROM}, and must stay from there on.")
    print(f"The game ends with the round in which both stay, or somebody goes over {TARGET}.")
    print("Going over is a bust, and loses. Otherwise the higher total wins, or it is a tie.")


def wants_to_roll():
    """Ask until the answer is roll or stay. Return True for roll."""
    while True:
        answer = input("Roll or stay? [r/s] ").strip().lower()
        if answer in ("r", "roll"):
            return True
        if answer in ("s", "stay"):
            return False
        print("Please answer r or s.")


def roll(who, total):
    """Throw for a side that has this total. Print the throw, and return the new total."""
    first = random.randint(1, 6)
    # Each side goes by its own total, as it stood before the throw.
    if total >= ONE_DIE_FROM:
        total += first
        print(f"{who} rolls {first}. Total: {total}")
    else:
        second = random.randint(1, 6)
        total += first + second
        print(f"{who} rolls {first} and {second}. Total: {total}")
    return total


def result_of(player, house):
    """Return the result for the player, with its reason, from the final totals."""
    # The player's bust comes first, so the player loses even if both are bust.
    if player > TARGET:
        return f"Loser! You went bust with {player}."
    if house > TARGET:
        return f"Winner! The house went bust with {house}."
    if player > house:
        return f"Winner! Your {player} beats the house's {house}."
    if player < house:
        return f"Loser! The house's {house} beats your {player}."
    return f"Tie! You and the house both have {player}."


def play_game(name):
    """Play rounds until the game is over, and print its result."""
    player = 0
    house = 0
    round_number = 0
    game_over = False

    while not game_over:
        round_number += 1
        print()
        print(f"Round {round_number}")

        # The player chooses afresh in every round.
        player_rolls = wants_to_roll()
        if player_rolls:
            player = roll(name, player)
        else:
            print(f"{name} stays on {player}.")

        # The house has no choice, so nobody is asked.
        house_rolls = house < HOUSE_STAYS_FROM
        if house_rolls:
            house = roll("The house", house)
        else:
            print(f"The house stays on {house}.")

        # A game can end only here, when both sides have had their turn.
        somebody_is_bust = player > TARGET or house > TARGET
        both_stayed = not player_rolls and not house_rolls
        game_over = somebody_is_bust or both_stayed

    print()
    print(result_of(player, house))


def main():
    """Greet the player, and offer the menu until they quit."""
    name = ask_name()
    print(f"Welcome to Vingt-et-un, {name}!")

    choice = ask_menu_choice()
    while choice != "3":
        if choice == "1":
            show_rules()
        else:
            play_game(name)
        choice = ask_menu_choice()

    print(f"Goodbye, {name}. Thanks for playing!")


if __name__ == "__main__":
    main()
