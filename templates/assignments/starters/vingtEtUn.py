"""Vingt-et-un

Author:

Program summary
    Say in a sentence or two what your program does.

IPO chart
    Input | Processing | Output
    ------+------------+-------
          |            |
"""

import random

# These functions are one way to divide the work. Change them and add more as you like.


def show_rules():
    """Print the rules of the game."""


def throw(total):
    """Throw the dice for a side that has this total, and return their sum."""
    # random.randint(1, 6) throws one die.


def play_game(name):
    """Play rounds until the game is over, and print its result."""
    # Ask for r to roll or s to stay. The house is never asked.
    # End with the player's result as a sentence of its own: Winner, Loser or Tie.


def main():
    """Ask for the player's name, and offer the menu until they quit."""
    # 1 shows the rules, 2 plays a game, and 3 quits.


if __name__ == "__main__":
    main()
