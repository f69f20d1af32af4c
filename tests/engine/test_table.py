import pytest

from webapp.engine.game import IllegalMove
from webapp.engine.table.layout import TableRules, layout
from webapp.engine.table.table import Table, WrongStake


def table(point=None, stakes=(), **rules):
    return Table(TableRules(**rules), point, tuple(sorted(dict(stakes).items())))


def fates(before, throw):
    return {each.bet.name: (each.fate, each.net) for each in before.settlements(throw)}


def test_dont_pass_is_returned_on_a_come_out_twelve():
    before = table(stakes={"Don't Pass": 10})
    assert fates(before, (6, 6)) == {"Don't Pass": ("pushed", 0)}
    assert before.after_throw((6, 6)).stakes == ()


def test_come_odds_are_returned_on_a_come_out_seven():
    before = table(stakes={"Come on 6": 10, "Come odds on 6": 20})
    assert fates(before, (3, 4)) == {"Come on 6": ("lost", -10), "Come odds on 6": ("returned", 0)}
    assert before.after_throw((3, 4)).stakes == ()


def test_dont_come_odds_work_on_a_come_out_seven():
    before = table(stakes={"Don't Come on 6": 10, "Don't Come odds on 6": 24})
    assert sum(each.net for each in before.settlements((3, 4))) == 30


def test_place_and_buy_are_off_on_a_come_out_while_lay_and_hardways_work():
    before = table(stakes={"Place 6": 6, "Buy 4": 20, "Lay 4": 40, "Hard 8": 1})
    assert fates(before, (3, 4)) == {
        "Place 6": ("off", 0),
        "Buy 4": ("off", 0),
        "Lay 4": ("won", 19),
        "Hard 8": ("lost", -1),
    }


def test_only_a_winning_place_bet_stays_up():
    before = table(5, {"Place 6": 6, "Buy 6": 20, "Big 6": 1, "Hard 6": 1})
    assert [each.net for each in before.settlements((3, 3))] == [1, 23, 9, 7]
    assert before.after_throw((3, 3)).stakes == (("Place 6", 6),)


def test_a_come_bet_moves_in_as_the_one_before_it_is_paid():
    before = table(5, {"Come": 5, "Come on 6": 10})
    assert fates(before, (2, 4)) == {"Come": ("moved", 0), "Come on 6": ("won", 10)}
    assert before.after_throw((2, 4)).stakes == (("Come on 6", 5),)


@pytest.mark.parametrize(
    ("bet", "stake", "free", "cause", "nearest"),
    [
        ("Place 6", 5, 100, "multiples of $6", 6),
        ("Place 6", 25, 100, "multiples of $6", 24),
        ("Place 6", 11, 11, "multiples of $6", 6),
        ("Place 6", 5, 5, "multiples of $6", 0),
        ("Field", 0, 100, "more than $0", 1),
        ("Place 5", -5, 100, "more than $0", 5),
        ("Field", 101, 100, "you have $100 free", 100),
        ("Buy 4", 100, 100, "costs $105 with its commission", 80),
        ("Lay 4", 25, 100, "multiples of $40", 40),
        ("Horn", 5, 100, "multiples of $4", 4),
        ("Pass odds on 6", 55, 100, "allows $50 in all", 50),
    ],
)
def test_a_wrong_stake_names_the_cause_and_the_nearest_right_one(bet, stake, free, cause, nearest):
    before = table(6, {"Pass on 6": 10})
    with pytest.raises(WrongStake) as refusal:
        before.after_bet(bet, stake, free)
    assert cause in str(refusal.value)
    assert refusal.value.nearest == nearest
    if nearest:
        assert before.after_bet(bet, nearest, free).stake(bet) == nearest


@pytest.mark.parametrize(
    ("point", "bet"),
    [
        (6, "Pass"),
        (6, "Don't Pass"),
        (None, "Come"),
        (None, "Don't Come"),
        (6, "Pass on 6"),
        (6, "Pass odds on 8"),
        (6, "Come odds on 6"),
        (6, "Don't Pass odds on 6"),
        (6, "Fire"),
    ],
)
def test_closed_spots_are_refused(point, bet):
    with pytest.raises(IllegalMove) as refusal:
        table(point, {"Pass on 6": 10} if point else {}).after_bet(bet, 30, 1000)
    assert not isinstance(refusal.value, WrongStake)


@pytest.mark.parametrize(
    ("limit", "point", "taken", "laid"),
    [
        ("3-4-5x", 4, 30, 60),
        ("3-4-5x", 9, 40, 60),
        ("3-4-5x", 6, 50, 60),
        ("1x", 5, 10, 15),
        ("2x", 8, 20, 24),
        ("10x", 10, 100, 200),
    ],
)
def test_odds_limits(limit, point, taken, laid):
    flat = table(point, {f"Pass on {point}": 10, f"Don't Pass on {point}": 10}, odds_limit=limit)
    assert flat.odds_room(f"Pass odds on {point}") == taken
    assert flat.odds_room(f"Don't Pass odds on {point}") == laid


def test_taking_down():
    before = table(
        6, {"Pass on 6": 5, "Don't Come on 4": 5, "Don't Come odds on 4": 8, "Buy 4": 20}
    )
    assert before.at_stake == 39
    assert before.after_taking_down("Buy 4").at_stake == 18
    assert before.after_taking_down("Don't Come on 4").at_stake == 26
    with pytest.raises(IllegalMove, match="stays until"):
        before.after_taking_down("Pass on 6")
    with pytest.raises(IllegalMove, match="no chips"):
        before.after_taking_down("Field")


def test_rules_change_only_on_an_empty_table():
    assert table().with_rules(TableRules("10x")).rules.odds_limit == "10x"
    with pytest.raises(IllegalMove):
        table(stakes={"Field": 1}).with_rules(TableRules("10x"))


@pytest.mark.parametrize(
    ("bet", "throw", "why"),
    [
        ("Hard 8", (5, 3), "the 8 came as 5 and 3"),
        ("Hard 8", (5, 2), "7 came before 8"),
        ("Lay 4", (1, 3), "4 came before 7"),
        ("Come", (5, 6), "11 came on its first throw"),
        ("Field", (2, 3), "5 is not a number that it covers"),
    ],
)
def test_settlements_say_why(bet, throw, why):
    (settlement,) = table(6, {bet: layout()[bet].multiple}).settlements(throw)
    assert settlement.why == why


def test_taking_back_chips_leaves_a_legal_bet():
    stakes = (("Don't Pass odds on 6", 60), ("Don't Pass on 6", 10), ("Place 8", 18))
    table = Table(point=6, stakes=stakes)
    assert table.after_taking_back("Place 8", 6).stake("Place 8") == 12
    assert table.after_taking_back("Place 8", 18).stakes == stakes[:2]
    for name, stake in [("Place 8", 5), ("Place 8", 24), ("Place 8", -6), ("Don't Pass on 6", 5)]:
        with pytest.raises(IllegalMove):
            table.after_taking_back(name, stake)
