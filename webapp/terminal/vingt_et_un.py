"""Vingt-et-un in the terminal.

Author: the Dice Hall maintainers

Summary
    The player and the house take turns throwing dice, each trying to get nearer to 21 without
    going over. A menu shows the rules, plays a game, or quits.

IPO chart
    Input               | Processing                          | Output
    --------------------+-------------------------------------+--------------------------------
    The player's name   | Check that it is usable             | A greeting
    Menu choice 1, 2, 3 | Check it, and ask again if need be  | The rules, a game or a good-bye
    Roll or stay        | Throw the dice that the engine asks | Each throw and running total
                        | for, and add them to that side      |
                        | Take the house's turn by its rule   | The house's throw and total
                        | Compare the totals at the end       | Winner, Loser or Tie, and why
"""

import random

from webapp import typed
from webapp.engine.game import Action, Outcome
from webapp.engine.vingt_et_un import (
    HOUSE_STAYS_FROM,
    ONE_DIE_FROM,
    RESULT_NAMES,
    TARGET,
    HouseRules,
    Side,
    VingtEtUn,
    dice_for,
)
from webapp.terminal.asking import ask, ask_choice, polite_exit
from webapp.text import listed

MENU = """
1. See the Rules
2. Play Vingt-et-un
3. Quit
"""


def ask_name() -> str:
    while True:
        try:
            return typed.name(ask("What is your name? "))
        except typed.Unreadable as refusal:
            print(refusal)


def describe_rules(rules: HouseRules) -> str:
    staying = (
        "Once you stay, the house plays out." if rules.stay_is_final else "You may roll later."
    )
    return f"""
Get nearer to {TARGET} than the house, without going over.
- In each round you take a turn, and then the house does.
- Roll to add two dice to your total. From {ONE_DIE_FROM} on, you throw only one.
- Stay to keep your total. {staying}
- The house rolls below {HOUSE_STAYS_FROM}, and stays from {HOUSE_STAYS_FROM} on.
- The game ends with the round in which both stay, or somebody goes over {TARGET}: a bust.
- A bust loses. If both bust, it counts as a {rules.both_bust} for you.
- Otherwise the higher total wins, and equal totals tie."""


def choose_action(game: VingtEtUn) -> Action:
    # The house never has a choice, and nor does a player whose stay was final.
    if not game.player_has_choice:
        return game.actions[0]
    dice = "one die" if dice_for(game.player) == 1 else "two dice"
    question = f"You have {game.player}, the house {game.house}. Roll {dice} or stay? [r/s] "
    return Action(ask_choice(question, *game.actions))


def take_turn(game: VingtEtUn, name: str) -> VingtEtUn:
    """Play and print one side's turn, and return the game as it then stands."""
    side = game.turn
    who = name if side == Side.PLAYER else "The house"
    action = choose_action(game)
    game = game.after_action(action)
    if action == Action.STAY:
        print(f"{who} stays on {game.total_of(side)}.")
        return game

    # The engine knows whether this side is down to one die.
    throw = tuple(random.randint(1, 6) for _ in range(game.dice_needed))
    game = game.after_throw(throw)
    print(f"{who} rolls {listed(throw)}. Total: {game.total_of(side)}.")
    return game


def play_game(name: str, rules: HouseRules) -> Outcome:
    game = VingtEtUn(rules)
    round_number = 0
    # A game only ever ends after the house's turn, so each pass is one whole round.
    while game.outcome is None:
        round_number += 1
        print(f"\nRound {round_number}")
        game = take_turn(game, name)  # the player
        game = take_turn(game, name)  # the house
    return game.outcome


def main(rules: HouseRules = HouseRules()) -> None:
    with polite_exit():
        name = ask_name()
        print(f"Welcome to Vingt-et-un, {name}!")
        # Come back to the menu after everything but Quit.
        while True:
            print(MENU)
            choice = ask_choice("What would you like to do? [1/2/3] ", "1", "2", "3")
            if choice == "1":
                print(describe_rules(rules))
            elif choice == "2":
                outcome = play_game(name, rules)
                print(f"\n{RESULT_NAMES[outcome.result]}! {outcome.reason}")
            else:
                print(f"Goodbye, {name}. Thanks for playing!")
                return


if __name__ == "__main__":
    main()
