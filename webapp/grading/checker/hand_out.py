"""What the hand-outs fix: the checks, and the few names and words that a program must use.

A program that keeps to these is judged exactly. They are the only words that can fail a check.
"""

from enum import StrEnum
from typing import NamedTuple

from webapp.engine import bankroll

FUNCTIONS = ROLL_DICE, PLAY_ONE_GAME, CRAPS = "roll_dice", "play_one_game", "craps"
YES, NO = "y", "n"
MENU = SEE_RULES, PLAY, QUIT = "1", "2", "3"
ROLL, STAY = "r", "s"


class Wording(StrEnum):
    """A sentence that a hand-out fixes. Capitals and punctuation are free."""

    YOU_WIN = "You win"
    YOU_LOSE = "Sorry, you lose"
    BROKE = bankroll.BROKE
    PLAY_AGAIN = "Do you want to play again"
    AHEAD = "Congratulations"
    BEHIND = "Sorry you lost money"
    PLAY = "2. Play"
    WINNER = "Winner"
    LOSER = "Loser"
    TIE = "Tie"


class Requirement(NamedTuple):
    """What a check looks for, and what a student can change so that it is understood."""

    asks: str
    to_be_understood: str


USE_FUNCTIONS = (
    "Play each game in play_one_game(), take every throw from roll_dice(), and return 1 or 0."
)
ASK_AS_SHOWN = (
    "In craps(), ask only the sample run's questions: the wager, and then whether to play again, "
    "with y or n."
)
USE_MENU = "Offer the menu as 1, 2 and 3, and in a game ask only for r or s."
KEEP_TOTALS = (
    "Ask only the player, for r or s. Throw each die with random.randint(1, 6), and add it to "
    "that side's total."
)

REQUIREMENTS = {
    "craps": {
        "dice": Requirement(
            "roll_dice returns the sum of two fair dice, as a number.",
            "Write roll_dice(), and throw each die in it with random.randint(1, 6).",
        ),
        "first-throw": Requirement(
            "On the first throw 7 or 11 wins and 2, 3 or 12 loses, and play_one_game returns 1 "
            "or 0.",
            USE_FUNCTIONS,
        ),
        "point": Requirement(
            "After that the point wins, 7 loses, and any other total means another throw.",
            USE_FUNCTIONS,
        ),
        "wager-limit": Requirement(
            "A wager above the balance is asked for again, as often as it takes.", ASK_AS_SHOWN
        ),
        "balance": Requirement(
            "The balance starts at $1000, and each wager is won or lost on one game.", ASK_AS_SHOWN
        ),
        "broke": Requirement(
            "At $0 the program says that the player is broke, and stops.", ASK_AS_SHOWN
        ),
        "play-again": Requirement(
            "After each game the player chooses to play again or to stop.", ASK_AS_SHOWN
        ),
        "closing": Requirement(
            "A player who stops is congratulated if ahead, and consoled if behind.",
            f'When the player stops, print "{Wording.AHEAD}!" if they are ahead, and '
            f'"{Wording.BEHIND}." if they are behind.',
        ),
        "wording": Requirement(
            "The messages follow the sample run. This is only ever advice.", ASK_AS_SHOWN
        ),
        "structure": Requirement(
            "roll_dice, play_one_game and craps are all there and used, with no parameters.",
            USE_FUNCTIONS,
        ),
    },
    "vingt-et-un": {
        "menu": Requirement(
            "The menu shows the rules, plays a fresh game or quits, and comes back until the "
            "player quits.",
            USE_MENU,
        ),
        "validation": Requirement(
            "A bad answer, at the menu or in a game, is asked for again and costs nothing.",
            USE_MENU,
        ),
        "dice": Requirement(
            "Each side throws two fair dice below 14, and one from 14 on.", KEEP_TOTALS
        ),
        "house": Requirement(
            "The house rolls below 17 and stays from 17 on, without asking the user.", KEEP_TOTALS
        ),
        "ending": Requirement(
            "The game ends when somebody is bust or both have stayed, and only then.",
            "Ask only the player, for r or s, and go on until somebody is bust or both have "
            "stayed, even at 21.",
        ),
        "result": Requirement(
            "The right side is named as the winner, and equal totals tie.",
            "End every game by printing the player's result as a sentence of its own: Winner, "
            "Loser or Tie.",
        ),
        "structure": Requirement(
            "There are three functions besides main, parameters, returned values, comments, and "
            "a header with the author, a summary and an IPO chart.",
            "Begin from the starter file.",
        ),
    },
}
