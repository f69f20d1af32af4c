"""Every other test scripts the dice. These throw the real ones."""

import random
from collections import Counter
from itertools import product

from webapp.engine.game import Action
from webapp.engine.vingt_et_un import VingtEtUn
from webapp.play.dice import FreshDice
from webapp.terminal import craps, vingt_et_un

PAIRS = list(product(range(1, 7), repeat=2))
WAYS = Counter(map(sum, PAIRS))


def chi_square(seen, ways):
    assert set(seen) == set(ways)
    expected = {each: seen.total() * count / ways.total() for each, count in ways.items()}
    return sum((seen[each] - count) ** 2 / count for each, count in expected.items())


def test_the_sites_dice_are_fair_and_independent():
    # The system's source takes no seed. Fair dice pass these limits all but once in 10**9 runs.
    dice = FreshDice()
    assert chi_square(Counter(dice(2) for _ in range(72_000)), Counter(PAIRS)) < 115
    faces = Counter(face for throw in dice.thrown for face in throw)
    assert chi_square(faces, Counter(range(1, 7))) < 53
    assert chi_square(Counter(dice(1) + dice(1) for _ in range(9_000)), Counter(PAIRS)) < 115


def test_the_terminals_dice_are_fair(monkeypatch, capsys):
    monkeypatch.setattr(random, "randint", random.Random(1).randint)
    monkeypatch.setattr(vingt_et_un, "choose_action", lambda game: Action.ROLL)
    assert chi_square(Counter(craps.roll_dice() for _ in range(36_000)), WAYS) < 30
    totals = Counter(vingt_et_un.take_turn(VingtEtUn(), "Al").player for _ in range(7_200))
    assert chi_square(totals, WAYS) < 30
