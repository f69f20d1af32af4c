"""Model-written programs: a few right ones, and small changes that keep them right or add a bug."""

# ruff: noqa: E501

from dataclasses import dataclass
from pathlib import Path

PROGRAMS = Path(__file__).parent / "programs"


@dataclass
class Case:
    name: str
    base: str
    changes: dict[str, str]
    fails: str = ""  # the check that finds the bug
    says: str = ""  # part of its message, or else of the reading
    also: str = ""  # the checks that the same bug leaves unmet
    unknown: str = ""  # the checks that are left to a person

    @property
    def failing(self):
        lacks_functions = self.base in (FLAT, CLASS) or "roll_dice" in self.changes
        return {*self.fails.split(), *self.also.split(), *["structure"] * lacks_functions}

    @property
    def game(self):
        return "craps" if self.base.startswith("craps") else "vingt-et-un"

    @property
    def source(self):
        return program(self.base, self.changes)


def program(base, changes=None):
    text = (PROGRAMS / f"{base}.txt").read_text(encoding="utf-8")
    for old, new in (changes or {}).items():
        assert old in text, old
        text = text.replace(old, new)
    return text.encode()


TWO = "random.randint(1, 6) + random.randint(1, 6)"
ONE = "random.randint(1, 6)"
SAMPLE, GLOBALS, FLAT, CLASS = "craps_sample", "craps_globals", "craps_flat", "craps_class"
ROUNDS, PLAYER_FIRST, HOUSE_FIRST = "vingt_rounds", "vingt_player_first", "vingt_house_first"
FORCED_HOUSE, NAMED_HOUSE = "vingt_forced_house", "vingt_named_house"
POINT_IS = '    print("Your point is", point)\n'
AGAIN = 'input("Do you want to play again? [y/n] ") != "y"'
ROLL_OR_STAY = 'ask("Roll or stay? (r/s) ", ["r", "s"])'
PAUSE = {
    "    total = roll_dice()\n    print": '    key = input("Enter to roll again"); key.strip()\n    total = roll_dice()\n    print'
}
ONE_OR_TWO = {
    f'{ROLL_OR_STAY} == "s"': 'print("1. Roll 2. Stay") or ask("Your choice: ", ["1", "2"]) == "2"'
}
AGAIN_AFTER = {
    "    show_result(name, player, house)\n": '    show_result(name, player, house)\n    if input("Again? ") == "y":\n        play(name)\n'
}

ENDS_AT_21 = {"if player > 21 or house": "if player >= 21 or house"}
NO_GAME = "house ending result"


def closing(ahead, behind):
    return {
        "Congratulations, you made money!": ahead,
        "Sorry you lost money. Better luck next time!": behind,
    }


RIGHT = [
    *(Case(base, base, {}) for base in (SAMPLE, GLOBALS, FLAT, CLASS)),
    Case("never called", SAMPLE, {"\ncraps()": ""}),
    Case("called twice", SAMPLE, {"\ncraps()": "\ncraps()\ncraps()"}),
    Case("unittest at the foot", SAMPLE, {"\ncraps()": "\nimport unittest\nunittest.main()"}),
    Case("the house is asked, but held to 17", FORCED_HOUSE, {}, says="the house first"),
    Case("a house with a name, and totals by way of text", NAMED_HOUSE, {}),
    Case(
        "dice drawn beforehand",
        ROUNDS,
        {ONE: "shoe.pop()", "import random": f"import random\nshoe = [{ONE} for _ in range(60)]"},
    ),
    Case(
        "the winner under a heading",
        ROUNDS,
        {"The house wins.": "\\nWINNER\\n---\\nHouse", "{name} wins!": "\\nWINNER\\n---\\n{name}"},
        unknown="result",
    ),
    Case("a prompt starts it", SAMPLE, {"\ncraps()": 'if input("Ready? ") == "ok":\n    craps()'}),
    Case("other names", SAMPLE, {"roll_dice": "toss", "play_one_game": "go", "craps()": "run()"}),
    Case(
        "parameters",
        SAMPLE,
        {"def play_one_game()": "def play_one_game(w)", "game() ==": "game(wager) =="},
    ),
    Case("True for 1", SAMPLE, {"return 1": "return True", "return 0": "return False"}),
    Case("secrets", SAMPLE, {"import random": "import secrets", ONE: "secrets.randbelow(6) + 1"}),
    Case("fractions", SAMPLE, {ONE: "int(random.random() * 6) + 1"}),
    Case(
        "numpy",
        SAMPLE,
        {"import random": "import numpy as np", TWO: "np.random.randint(1, 7, 2).sum()"},
    ),
    Case(
        "weights",
        SAMPLE,
        {TWO: "random.choices(range(2, 13), [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1])[0]"},
    ),
    Case(
        "unused import", SAMPLE, {"import random": "import random, no_such_thing\nrandom.seed(4)"}
    ),
    Case("dice at import", SAMPLE, {"import random": f"import random\nspare = {ONE}"}),
    Case(
        "trial at import",
        SAMPLE,
        {**PAUSE, "\ncraps()": "print(roll_dice())\nplay_one_game()\ncraps()"},
    ),
    Case(
        "rattled dice",
        SAMPLE,
        {f"return {TWO}": f"for i in range(5):\n        print({ONE})\n    return {TWO}"},
    ),
    Case(
        "rattled between the dice",
        SAMPLE,
        {f"return {TWO}": f"a = {ONE}\n    print({ONE}, random.random())\n    return a + {ONE}"},
    ),
    Case("discarded throws", SAMPLE, {"total = roll_dice()": "roll_dice(); total = roll_dice()"}),
    Case("random cheers", SAMPLE, {'"You win!!"': 'random.choice(["You win!!", "Yes!"])'}),
    Case("asks whether to quit", SAMPLE, {AGAIN: 'input("Quit? [y/n] ") == "y"'}),
    Case(
        "0 quits",
        SAMPLE,
        {
            AGAIN: "False",
            "        while wager >": "        if wager == 0:\n            break\n        while wager >",
        },
    ),
    Case(
        ROUNDS,
        ROUNDS,
        {},
        says="Turns alternate, the player first; the player may roll after staying; the round is finished after a bust; both bust is a loss.",
    ),
    Case(
        PLAYER_FIRST,
        PLAYER_FIRST,
        {},
        says="The player plays out first; a stay is final; the first throw is automatic; a bust ends the game at once.",
    ),
    Case(
        HOUSE_FIRST,
        HOUSE_FIRST,
        {},
        says="the house first; a stay is final; the round is finished after a bust; both bust is a tie.",
    ),
    Case("never called", ROUNDS, {"\nmain()": ""}),
    Case(
        "stops at once",
        ROUNDS,
        {
            "        house_stays =": "        if player > 21:\n            break\n        house_stays ="
        },
        says="at once",
    ),
    Case(
        "final stay",
        ROUNDS,
        {
            "    house = 0\n": "    house = 0\n    player_stays = False\n",
            "player_stays = ask": "player_stays = player_stays or ask",
        },
        says="a stay is final",
    ),
    Case(
        "stays by itself at 21",
        ROUNDS,
        {"player_stays = ask": "player_stays = player == 21 or ask"},
    ),
    Case(
        "first throws dealt",
        ROUNDS,
        {
            "player = 0": "player = throw(0)",
            "house = 0": "house = throw(0)\n    print(player, house)",
        },
        says="automatic",
    ),
    Case(
        "drawn before asking",
        ROUNDS,
        {
            "        player_stays = ask": "        ready = throw(player)\n        player_stays = ask",
            "+= throw(player)": "+= ready",
        },
    ),
    Case("fractions", ROUNDS, {ONE: "int(random.random() * 6) + 1"}),
    Case("looked up", ROUNDS, {ONE: "[1, 2, 3, 4, 5, 6][random.randint(0, 5)]"}),
    Case(
        "numpy",
        ROUNDS,
        {
            "import random": "import numpy as np",
            TWO: "int(np.random.randint(1, 7, size=2).sum())",
            ONE: "np.random.randint(1, 7)",
        },
    ),
    Case("Enter rolls", ROUNDS, {ROLL_OR_STAY: 'ask("Enter to roll, s to stay ", ["", "s"])'}),
    Case(
        "whole words",
        ROUNDS,
        {
            '["r", "s"]) == "s"': '["hit", "stick"]) == "stick"',
            "Roll or stay? (r/s)": "Hit or stick?",
        },
    ),
    Case(
        "house plays on after a bust",
        PLAYER_FIRST,
        {
            "        losses += 1\n        return\n": "",
            "if theirs > 21 or mine > theirs": "if mine < 22 and (theirs > 21 or mine > theirs)",
            "elif mine == theirs": "elif mine == theirs < 22",
        },
    ),
    Case("the menu's prompt in the game", ROUNDS, ONE_OR_TWO | AGAIN_AFTER),
    Case("the house finishes alone", "vingt_house_finishes", {}, says="a stay is final"),
    Case("asks for a purse", FLAT, {"money = 1000": 'money = int(input("Purse: "))'}),
    Case("the name is in the prompts", GLOBALS, {"float(input())": 'float(input(who + "? "))'}),
    Case("the name is in the prompts", ROUNDS, {'"Your choice: "': 'name + ", choose: "'}),
    Case(
        "a random cheer by number",
        FLAT,
        {"    if money > 0:": '    print("abcde"[random.randint(0, 4)])\n    if money > 0:'},
    ),
    Case(
        "other closing words",
        SAMPLE,
        closing("You made a profit", "Hard luck, you made a loss today"),
        unknown="closing",
    ),
    Case(
        "cheers the house",
        ROUNDS,
        {'print("The house wins.")': 'print("House, you are the winner!")'},
        unknown="result",
    ),
    Case(
        "in French",
        ROUNDS,
        {"wins": "gagne", "is bust": "saute", "are bust": "sautez", "a tie": "nul"},
        unknown="result",
    ),
    Case(
        "seats by number",
        ROUNDS,
        {"The house wins": "Seat 2 wins", "{name} wins!": "Seat 1 wins."},
        unknown="result",
    ),
    Case("dice from bits", SAMPLE, {ONE: "(random.getrandbits(30) % 6 + 1)"}, unknown="dice"),
    Case(
        "dice from bits",
        ROUNDS,
        {ONE: "(random.getrandbits(30) % 6 + 1)"},
        unknown="dice house ending result",
    ),
    Case(
        "dice thrown at the menu",
        ROUNDS,
        {'        print("1. See': f'        spare = {TWO}\n        print("1. See'},
    ),
    Case("ends at 21", ROUNDS, ENDS_AT_21, unknown="ending"),
    Case(
        "a choice of bets",
        FLAT,
        {
            "    a = random.choice([1, 2, 3, 4, 5, 6])\n    b = random.choice([1, 2, 3, 4, 5, 6])\n    print": '    sign = 1\n    if input("d to bet against: ") == "d":\n        sign = -1\n    a = random.choice([1, 2, 3, 4, 5, 6])\n    b = random.choice([1, 2, 3, 4, 5, 6])\n    print',
            "    money += bet": "    won = won == (sign == 1)\n    money += bet",
        },
        unknown="first-throw point balance broke closing",
    ),
]

WRONG = [
    Case(
        "a fresh throw for each test",
        SAMPLE,
        {"total in (": "roll_dice() in ("},
        "first-throw",
        "threw again",
        "point",
    ),
    Case("the answer is lost", "craps_misspelt", {}, "play-again", "no way to stop", "closing"),
    Case("doubled", "vingt_doubled", {}, "dice", "counted twice"),
    Case("no doubles", SAMPLE, {TWO: "sum(random.sample(range(1, 7), 2))"}, "dice", "from 3 to 11"),
    Case(
        "the house rolls at 17 if told to",
        FORCED_HOUSE,
        {
            "hs = h >= 17": "hs = False",
            'while not yn("House, do you want to roll?")': 'while (hs := not yn("House, do you want to roll?")) and h < 17',
            "h += roll(h);": "h += 0 if hs else roll(h);",
        },
        "house",
        "should stay",
    ),
    Case(
        "the house is asked first, and y means the opposite",
        HOUSE_FIRST,
        {
            "if cpu.points < 17:": 'if input("Computer, roll? Y or N ").upper() == "Y":',
            "            cpu.roll()": '            key = input("Ready? "); key.strip(); cpu.roll()',
        },
        unknown="dice house ending result",
    ),
    Case("asks for both sides", "vingt_asks_house", {}, "house", "The user chooses"),
    Case(
        "every answer rolls",
        ROUNDS,
        {f'{ROLL_OR_STAY} == "s"': 'not (input("Roll or stay? ") == "r" or "R")'},
        "ending",
        "never asked to roll or stay",
    ),
    Case("text", SAMPLE, {TWO: f"str({TWO})"}, "dice", "returned '2'"),
    Case(
        "text, compared as text",
        GLOBALS,
        {"sum(dice)": "str(sum(dice))", "= rollDice()": "= int(rollDice())"},
        "dice",
    ),
    Case("even totals", SAMPLE, {TWO: "random.randint(2, 12)"}, "dice", "evenly from 2 to 12"),
    Case("no sixes", GLOBALS, {"randrange(1, 7)": "randrange(1, 6)"}, "dice", "from 2 to 10"),
    Case("doubled", SAMPLE, {TWO: f"2 * {ONE}"}, "dice", "one die twice"),
    Case(
        "thrown once",
        SAMPLE,
        {f"return {TWO}": "return t", "import random": f"import random\nt = {TWO}"},
        "dice",
        "throws no dice",
    ),
    Case("sevens on a die", FLAT, {"5, 6]": "5, 6, 7]"}, "dice", "from 1 to 7"),
    Case(
        "12 is a point",
        SAMPLE,
        {"(2, 3, 12)": "(2, 3)"},
        "first-throw",
        "Dice 12. The player should lose",
    ),
    Case(
        "always a natural",
        SAMPLE,
        {"total in (7, 11)": "total == 7 or 11"},
        "first-throw",
        "Dice 2",
        "point",
    ),
    Case(
        "words returned",
        SAMPLE,
        {"return 1": 'return "win"', "return 0": 'return "lose"', "() == 1": '() == "win"'},
        "first-throw",
        "returned 'win'",
    ),
    Case(
        "11 loses",
        FLAT,
        {"[7, 11]": "[7]", "[2, 3, 12]": "[2, 3, 11, 12]"},
        "first-throw",
        "Dice 11",
    ),
    Case(
        "never judged",
        SAMPLE,
        {POINT_IS: POINT_IS + '    print("You rolled", roll_dice())\n'},
        "point",
        "Dice 4, then 7. The player should lose",
    ),
    Case(
        "never judged or shown",
        SAMPLE,
        {POINT_IS: POINT_IS + "    total = roll_dice()\n"},
        "point",
        "line 17",
    ),
    Case(
        "11 after the point",
        SAMPLE,
        {"total == point": "total in (point, 11)"},
        "point",
        "Dice 4, then 11. The game should go on",
    ),
    Case(
        "craps after the point",
        FLAT,
        {"a + b == 7": "a + b in (2, 3, 7, 12)"},
        "point",
        "Dice 4, then 2",
    ),
    Case(
        "7 wins",
        SAMPLE,
        {"7:\n            return 0": "7:\n            return 1"},
        "point",
        "Dice 4, then 7. The player should lose, but play_one_game returned 1,",
    ),
    Case(
        "the point moves",
        SAMPLE,
        {"7:\n            return 0": "7:\n            return 0\n        point = total"},
        "point",
    ),
    Case(
        "no new throw",
        GLOBALS,
        {'        go = input("Hit return for another throw")\n': "", "nxt = rollDice()": "pass"},
        "point",
        "stuck in a loop on line 24",
    ),
    Case(
        "forgets to return",
        GLOBALS,
        {'"wins")\n    return 1': '"wins")'},
        "point",
        "returned nothing",
    ),
    Case(
        "played twice",
        SAMPLE,
        {"        if play_one_game()": "        play_one_game()\n        if play_one_game()"},
        "balance",
        "second game",
    ),
    Case(
        "played twice on a loss",
        SAMPLE,
        {
            'else:\n            print("Sorry, you lose': 'elif play_one_game() == 0:\n            print("Sorry, you lose'
        },
        "balance",
        "second game",
    ),
    Case(
        "resets",
        SAMPLE,
        {
            '        wager = int(input("What': '        balance = 1000\n        wager = int(input("What'
        },
        "balance",
        "should be $1055",
    ),
    Case(
        "losses are free",
        GLOBALS,
        {"cash = cash - amount": "cash - amount"},
        "balance",
        "Lose $20",
        "broke closing",
    ),
    Case("starts at 500", FLAT, {"1000": "500"}, "balance", "starts at $500"),
    Case(
        "checked once", SAMPLE, {"while wager >": "if wager >"}, "wager-limit", "$1020, then $1035"
    ),
    Case("not checked", GLOBALS, {"0 < amount <= cash": "0 < amount"}, "wager-limit", "$1001"),
    Case(
        "all-in refused",
        SAMPLE,
        {"wager > balance": "wager >= balance"},
        "wager-limit",
        "is allowed",
    ),
    Case("limit never moves", CLASS, {"> self.funds": "> 1000"}, "wager-limit", "With $965"),
    Case("plays on at 0", SAMPLE, {"balance == 0": "balance < 0"}, "broke", "should stop"),
    Case(
        "silent at 0", GLOBALS, {'        print("Not a penny left.")\n': ""}, "broke", "should say"
    ),
    Case("only sorry at 0", FLAT, {"money == 0": "money < 0"}, "broke", "should say"),
    Case(
        "cannot stop",
        SAMPLE,
        {AGAIN: f"{AGAIN} and False"},
        "play-again",
        "no way to stop",
        "closing",
    ),
    Case("cannot go on", SAMPLE, {'!= "y"': '.lower != "y"'}, "play-again", "another game"),
    Case("never asks", SAMPLE, {AGAIN: "False"}, "play-again", "no way to stop", "closing"),
    Case(
        "no closing",
        CLASS,
        {'print("Good job!" if self.funds > 1000 else "Better luck next time.")': "pass"},
        "closing",
        "no closing message",
    ),
    Case("same closing", SAMPLE, {"balance > 1000": "balance > 0"}, "closing", "the same"),
    Case("swapped closing", FLAT, {"money > 1000": "money < 1000"}, unknown="closing"),
    Case("closing by last game", FLAT, {"money > 1000": "won"}, "closing", "wrong side"),
    Case("closing crashes", SAMPLE, {'made money!"': 'made " + balance'}, "closing", "line 48"),
    Case("two dice at 14", ROUNDS, {"total >= 14": "total > 14"}, "dice", "At 14"),
    Case(
        "two dice for the house",
        ROUNDS,
        {"throw(house)": "throw(0)"},
        "dice",
        "the house should throw one die",
    ),
    Case(
        "two dice for the player",
        PLAYER_FIRST,
        {"pair(), mine)": "pair(), 0)"},
        "dice",
        "the player should throw one die",
    ),
    Case(
        "the other's total", ROUNDS, {"throw(house)": "throw(player)"}, "dice", "the house should"
    ),
    Case("doubled", ROUNDS, {TWO: f"{ONE} * 2"}, "dice", "counted twice"),
    Case("even totals", ROUNDS, {TWO: "random.randint(2, 12)"}, "dice", "evenly from 2 to 12"),
    Case("no sixes", PLAYER_FIRST, {"randrange(6) + 1": "randrange(1, 6)"}, "dice", "from 1 to 5"),
    Case("stays at 16", ROUNDS, {"house >= 17": "house >= 16"}, "house", "should throw at 16"),
    Case(
        "throws at 17",
        HOUSE_FIRST,
        {"cpu.points < 17": "cpu.points <= 17"},
        "house",
        "should stay at 17",
    ),
    Case("chases the player", PLAYER_FIRST, {"theirs < 17": "theirs < mine"}, "house"),
    Case("stays when ahead", ROUNDS, {"house >= 17": "house >= 17 or house > player > 0"}, "house"),
    Case(
        "asks the user",
        ROUNDS,
        {"house >= 17": 'house >= 17 or ask("House: r/s? ", ["r", "s"]) == "s"'},
        "house",
        "The user chooses",
    ),
    Case(
        "one stay ends it",
        ROUNDS,
        {"player_stays and house_stays": "player_stays or house_stays"},
        "ending",
        "had not stayed",
    ),
    Case(
        "the player's stay ends it",
        ROUNDS,
        {"player_stays and house_stays": "player_stays"},
        "ending",
        "house had not stayed",
    ),
    Case(
        "the house's stay ends it",
        HOUSE_FIRST,
        {"(you.done and cpu.done)": "cpu.done"},
        "ending",
        "player had not stayed",
    ),
    Case(
        "goes on after a bust",
        ROUNDS,
        {"player > 21 or house > 21": "player > 21 and house > 21"},
        "ending",
        "went on",
    ),
    Case(
        "goes on after the house busts",
        ROUNDS,
        {"player > 21 or house > 21": "player > 21"},
        "ending",
        "house is bust",
    ),
    Case(
        "never ends",
        ROUNDS,
        {"player_stays and house_stays": "False"},
        "ending",
        "Both have stayed",
    ),
    Case(
        "ties to the house",
        ROUNDS,
        {"player < house": "player <= house"},
        "result",
        "should be a tie",
    ),
    Case(
        "ties to the player", PLAYER_FIRST, {"mine > theirs": "mine >= theirs"}, "result", "Winner"
    ),
    Case("ties unspoken", ROUNDS, {'print("It\'s a tie.")': "pass"}, "result", "no result"),
    Case("a bust house wins", PLAYER_FIRST, {"theirs > 21 or ": ""}, "result", "should win"),
    Case("lower wins", HOUSE_FIRST, {"return min(": "return max("}, "result"),
    Case(
        "menu crashes",
        PLAYER_FIRST,
        {'pick = number("> ", 3)': 'pick = int(input("> "))'},
        "validation",
        "ValueError",
    ),
    Case(
        "bad choice quits",
        ROUNDS,
        {'ask("Your choice: ", ["1", "2", "3"])': 'input("Your choice: ")'},
        "validation",
        "it ended",
    ),
    Case(
        "bad answer stays",
        ROUNDS,
        {f'{ROLL_OR_STAY} == "s"': 'input("Roll? (y/n) ") != "y"'},
        "validation",
        "threw dice",
    ),
    Case(
        "bad answer rolls",
        ROUNDS,
        {ROLL_OR_STAY: 'input("Roll or stay? (r/s) ")'},
        "validation",
        "threw",
    ),
    Case(
        "checked once",
        ROUNDS,
        {"while answer not in": "if answer not in"},
        "validation",
        "zzz, then zzz",
    ),
    Case(
        "one game only",
        ROUNDS,
        {"            play(name)\n": "            play(name)\n            break\n"},
        "menu",
        "program ended",
    ),
    Case(
        "rules end it",
        PLAYER_FIRST,
        {'enter")\n        menu()': 'enter")'},
        "menu",
        "After the rules",
    ),
    Case("cannot quit", HOUSE_FIRST, {"exit()": "exit"}, "menu", "way to quit"),
    Case(
        "totals carry over",
        ROUNDS,
        {
            "    player = 0\n    house = 0\n": "    global player, house\n",
            "\nmain()": "player = house = 0\nmain()",
        },
        "menu",
        "totals of the first",
    ),
    Case(
        "congratulates the loser",
        SAMPLE,
        closing("Bye.", "Congratulations! Bye."),
        "closing",
        "wrong way round",
    ),
    Case(
        "always a loss",
        FLAT,
        {"a + b in [7, 11]": "False", "in [2, 3, 12]": "== 2 or 3"},
        "first-throw",
        "Dice 7",
        "point closing",
    ),
    Case(
        "broke is only chatter",
        FLAT,
        {
            'print("Bankrupt")': 'print("Too bad")',
            "    if money > 0:": '    print("Go for broke!")\n    if money > 0:',
        },
        "broke",
        "nothing new",
    ),
    Case(
        "starts at 500, and wins are unpaid",
        FLAT,
        {"1000": "500", "+= bet if": "+= 0 if"},
        "balance",
        "should be $520",
        "closing",
    ),
    Case(
        "one wager for all games",
        FLAT,
        {
            'keep = "YES"': 'keep, bet = "YES", 0',
            '    bet = int(input("Bet: "))\n    while': '    bet = bet or int(input("Bet: "))\n    while',
        },
        "balance",
        "no new wager",
    ),
    Case(
        "the limit is back to front",
        SAMPLE,
        {"while wager >": "while wager <"},
        "wager-limit",
        "is allowed",
        "balance broke play-again closing",
    ),
    Case(
        "says the opposite",
        SAMPLE,
        {'"You win!!"': '"Sorry, you lose!" ', '"Sorry, you lose!")': '"You win!!")'},
        "first-throw",
        'printed "Sorry, you lose"',
    ),
    Case(
        "no choice",
        ROUNDS,
        {f'{ROLL_OR_STAY} == "s"': "player >= 17"},
        "ending",
        "never asked to roll or stay",
    ),
    Case(
        "the dice are always 0",
        ROUNDS,
        {ONE: "int(random.random())"},
        "dice",
        "always does the same",
        NO_GAME,
    ),
    Case(
        "cards",
        ROUNDS,
        {
            ONE: "deck.pop()",
            "import random": "import random\ndeck = [*range(1, 14)] * 4\nrandom.shuffle(deck)",
        },
        "dice",
        "pack of cards",
        NO_GAME,
    ),
    Case(
        "= for +=",
        ROUNDS,
        {"player += throw": "player = throw", "house += throw": "house = throw"},
        "ending",
        "added to the total",
        "dice house result",
    ),
    Case(
        "a roll crashes",
        ROUNDS,
        {"player += throw": "plyer += throw"},
        "dice",
        "UnboundLocalError",
        NO_GAME,
    ),
    Case(
        "1 and 2 are swapped",
        ROUNDS,
        {'choice == "1"': 'choice == "2" ', 'choice == "2":': 'choice == "1":'},
        "menu",
        "should play",
    ),
    Case(
        "no rules",
        ROUNDS,
        {"            show_rules()": "            pass"},
        "menu",
        "shows the rules",
    ),
    Case(
        "the house's turn ends it",
        ROUNDS,
        {
            "        player_stays = ask": "        if house >= 17:\n            break\n        player_stays = ask"
        },
        "ending",
        "player had not stayed",
    ),
]
