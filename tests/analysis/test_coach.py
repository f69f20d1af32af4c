"""The coach against a second solver, which knows the rules without asking the engine."""

import re
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from tests.engine.test_contract import ALL_RULES
from webapp.analysis import best_play
from webapp.analysis.coach import advice
from webapp.engine.vingt_et_un import HouseRules, VingtEtUn

WIN, TIE, LOSS = (1, 0, 0), (0, 1, 0), (0, 0, 1)


def totals_after(total):
    return [total + sum(faces) for faces in product(range(1, 7), repeat=1 if total >= 14 else 2)]


def average(outcomes):
    return tuple(Fraction(sum(column), len(outcomes)) for column in zip(*outcomes, strict=True))


def value(outcome):
    return outcome[0] - outcome[2]


@cache
def house_turn(final, both_bust, you, house, stayed):
    def round_ends(total):
        if you > 21:
            return TIE if total > 21 and both_bust == "tie" else LOSS
        if total > 21:
            return WIN
        if stayed and house >= 17:
            return WIN if you > house else TIE if you == house else LOSS
        if stayed and final:
            return house_turn(final, both_bust, you, total, True)
        return best(final, both_bust, you, total)

    return average([round_ends(each) for each in (totals_after(house) if house < 17 else [house])])


@cache
def moves(final, both_bust, you, house):
    rolls = [house_turn(final, both_bust, total, house, False) for total in totals_after(you)]
    return {"stay": house_turn(final, both_bust, you, house, True), "roll": average(rolls)}


@cache
def best(*position):
    return max(moves(*position).values(), key=value)  # the first of equals, which is to stay


@cache
def house_ends(total):
    """The chance of each final total, from this one."""
    if total >= 17:
        return {total: 1}
    later = [house_ends(each) for each in totals_after(total)]
    return {end: Fraction(sum(each.get(end, 0) for each in later), len(later)) for end in range(26)}


class Facts:
    def __init__(self, game):
        self.you, self.house = game.player, game.house
        self.final, self.both_bust = game.rules.stay_is_final, game.rules.both_bust
        found = moves(self.final, self.both_bust, self.you, self.house)
        self.roll, self.stay = found["roll"], found["stay"]
        gain = value(self.roll) - value(self.stay)
        self.verdict = "roll" if gain > 0 else "stay" if gain < 0 else "either"
        self.close = abs(gain) < Fraction(1, 20)
        self.throws = len(totals_after(self.you))
        self.busts = sum(total > 21 for total in totals_after(self.you))
        self.wins = sum(self.house < total <= 21 for total in totals_after(self.you))

    def house_chance(self, low, high):
        return sum(chance for end, chance in house_ends(self.house).items() if low <= end <= high)


def rounds_to(chance, percent):
    return abs(100 * chance - percent) <= Fraction(1, 2)


# Every phrase that the coach may use, and what must hold for it to be true. # is a number.
CLAIMS = {
    "Staying loses for certain": lambda it: it.stay == LOSS and it.verdict == "roll",
    "The house has stopped on #, so staying wins for certain": lambda it, total: (
        total == it.house >= 17 and it.stay == WIN and it.verdict == "stay"
    ),
    "Staying (?:only ties|ties for certain|ties)": lambda it: it.stay == TIE,
    "A roll wins on # in # and busts you on just #": lambda it, wins, throws, busts: (
        (wins, throws, busts, "roll") == (it.wins, it.throws, it.busts, it.verdict)
    ),
    "A roll busts you on # in # and wins on just #": lambda it, busts, throws, wins: (
        (wins, throws, busts, "stay") == (it.wins, it.throws, it.busts, it.verdict)
    ),
    "A roll evens out: it wins on # in # and busts you on #": lambda it, wins, throws, busts: (
        (wins, throws, busts, "either") == (it.wins, it.throws, it.busts, it.verdict)
    ),
    "any roll busts you": lambda it: it.busts == it.throws and it.verdict == "stay",
    "[Tt]his roll cannot bust you": lambda it: it.busts == 0 and it.verdict != "stay",
    "# in # do(?:es)? not bust you": lambda it, safe, throws: (
        (safe, throws, "roll") == (it.throws - it.busts, it.throws, it.verdict)
    ),
    "(?:Rolling now|while a roll) busts you on # in #": lambda it, busts, throws: (
        (busts, throws, "stay") == (it.busts, it.throws, it.verdict)
    ),
    "The house cannot beat #": lambda it, total: total == it.you and it.stay[2] == 0,
    "The house must still roll, and you can roll after it": lambda it: (
        it.house < 17 and not it.final
    ),
    "making it after the house's roll works just as well": lambda it: (
        it.house < 17 and not it.final and it.roll == it.stay
    ),
    "A final stay wins only if the house busts": lambda it: (
        it.final and it.stay[0] == it.house_chance(22, 99) > 0
    ),
    "Your # wins or ties #% of the time": lambda it, total, percent: (
        total == it.you and rounds_to(1 - it.house_chance(total + 1, 21), percent)
    ),
    "From # the house usually beats #": lambda it, house, you: (
        (house, you) == (it.house, it.you) and it.house_chance(you + 1, 21) > Fraction(1, 2)
    ),
    "Staying wins only #% of the time, and rolling #%": lambda it, staying, rolling: (
        rounds_to(it.stay[0], staying) and rounds_to(it.roll[0], rolling) and rolling > staying
    ),
    "A close call": lambda it: it.close,
    "the house's next roll busts it on # in #": lambda it, busts, throws: (
        0 < busts == sum(total > 21 for total in totals_after(it.house))
        and throws == len(totals_after(it.house))
    ),
    "then even your bust is a tie": lambda it: it.both_bust == "tie" and it.verdict == "roll",
}


def assert_true(reason, facts):
    rest = reason
    for phrase, holds in CLAIMS.items():
        pattern = phrase.replace("# in #", "# (?:face|throw)s? in #").replace("#", r"(\d+)")
        if found := re.search(pattern, rest):
            assert holds(facts, *map(int, found.groups())), (phrase, vars(facts))
            rest = rest.replace(found[0], "")
    assert re.fullmatch(r"([ ,.:]|and)*", rest), f"unchecked words in {reason!r}"
    for count, noun, plural, throws in re.findall(r"(\d+) (face|throw)(s?) in (\d+)", reason):
        assert (noun == "face", plural == "") == (throws == "6", count == "1")


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_every_word_is_true_in_every_position(rules):
    for game in best_play.decisions(rules):
        found, facts = advice(game), Facts(game)
        assert found.verdict == facts.verdict
        assert [(each.win, each.tie, each.loss) for each in found.chances.values()] == [
            facts.roll,
            facts.stay,
        ]
        assert_true(found.reason, facts)
        assert len(found.reason) <= 100


@pytest.mark.parametrize(
    ("you", "house", "words"),
    [
        (20, 21, "Roll. Staying loses for certain, and 1 face in 6 does not bust you."),
        (20, 19, "Stay. The house has stopped on 19, so staying wins for certain."),
        (
            12,
            8,
            "Stay. The house must still roll, and you can roll after it. "
            "Rolling now busts you on 6 throws in 36.",
        ),
        (
            18,
            18,
            "Roll or stay. Staying ties. A roll evens out: "
            "it wins on 3 faces in 6 and busts you on 3.",
        ),
    ],
)
def test_how_the_advice_reads(you, house, words):
    found = advice(VingtEtUn(HouseRules(), you, house))
    assert f"{found.headline} {found.reason}" == words
