"""Craps

Author:

Summary
    Say in a sentence or two what your program does.
"""

import random

# Keep the names of these three functions. The checker calls them.


def roll_dice():
    """Throw two dice and return their sum."""
    # random.randint(1, 6) throws one die.


def play_one_game():
    """Play and print one game. Return 1 if the player wins, and 0 if they lose."""
    # Get every throw from roll_dice().


def craps():
    """Let the player wager on as many games as they like, while their money lasts."""
    # Get every game from play_one_game().
    # Ask only for the wager, and then y or n to play again.
    # When the player stops, print "Congratulations!" or "Sorry you lost money."


if __name__ == "__main__":
    craps()
