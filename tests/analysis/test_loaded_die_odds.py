import json
from collections import Counter
from fractions import Fraction
from itertools import product
from math import factorial, prod

import pytest

from tests.commands.test_figures import run
from webapp.analysis.loaded_die_odds import rates

FAIR = [Fraction(1, 6)] * 6
LOADED = [Fraction(7, 50)] * 5 + [Fraction(3, 10)]


def raises_alarm(counts):
    expected = sum(counts) / 6
    return sum((count - expected) ** 2 / expected for count in counts) >= 11.0705


@pytest.mark.parametrize(
    ("throws", "false_alarm", "power"),
    [(30, 0.048479, 0.269716), (60, 0.047819, 0.500894), (120, 0.049495, 0.820558)],
)
def test_the_reference_figures(throws, false_alarm, power):
    found = rates(throws)
    assert round(float(found.false_alarm), 6) == false_alarm
    assert round(float(found.power), 6) == power


@pytest.mark.parametrize("throws", range(1, 6))
def test_against_every_sequence_of_throws(throws):
    alarms = [
        faces
        for faces in product(range(6), repeat=throws)
        if raises_alarm([Counter(faces)[face] for face in range(6)])
    ]
    assert rates(throws).false_alarm == Fraction(len(alarms), 6**throws)
    assert rates(throws).power == sum(prod(LOADED[face] for face in faces) for faces in alarms)


@pytest.mark.parametrize("throws", [6, 7, 11, 12])
def test_against_every_set_of_counts(throws):
    firsts = [five for five in product(range(throws + 1), repeat=5) if sum(five) <= throws]
    alarms = list(filter(raises_alarm, ((*five, throws - sum(five)) for five in firsts)))
    for die, found in ((FAIR, rates(throws).false_alarm), (LOADED, rates(throws).power)):
        assert found == sum(
            factorial(throws) // prod(map(factorial, counts)) * prod(map(pow, die, counts))
            for counts in alarms
        )


def test_the_command():
    figures = json.loads(run("odds loaded-die --throws 3 --json").stdout)
    assert figures == {"throws": 3, "false_alarm": "1/36", "power": "509/12500"}
    assert "50.089%" in run("odds loaded-die --throws 60").stdout


@pytest.mark.parametrize("throws", ["0", "361", "-4", "many"])
def test_the_command_names_a_bad_number_of_throws(throws):
    refused = run(f"odds loaded-die --throws={throws}")
    assert refused.exit_code == 1
    assert "throws" in refused.stderr.lower()
