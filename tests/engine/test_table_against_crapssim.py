"""Our settlement, checked throw by throw against an independent program."""

import random

import crapssim
import pytest
from crapssim import bet as theirs
from crapssim.strategy.tools import NullStrategy

from webapp.engine.game import IllegalMove
from webapp.engine.table.layout import TableRules, layout
from webapp.engine.table.table import Table

BANK = 10**7
PLAIN = {
    "Pass": theirs.PassLine,
    "Don't Pass": theirs.DontPass,
    "Come": theirs.Come,
    "Don't Come": theirs.DontCome,
    "Field": theirs.Field,
    "Big 6": theirs.Big6,
    "Big 8": theirs.Big8,
    "Any Seven": theirs.Any7,
    "Any Craps": theirs.AnyCraps,
    "Two": theirs.Two,
    "Three": theirs.Three,
    "Eleven": theirs.Yo,
    "Twelve": theirs.Boxcars,
    "Horn": theirs.Horn,
    "World": theirs.World,
    "C and E": theirs.CAndE,
}
NUMBERED = {"Place": theirs.Place, "Buy": theirs.Buy, "Hard": theirs.HardWay}


def their_bet(bet, stake):
    if bet.name in PLAIN:
        return PLAIN[bet.name](stake)
    if bet.backs:
        return theirs.Odds(PLAIN[bet.backs.split(" on ")[0]], bet.number, stake)
    if bet.kind == "Lay":
        return theirs.Lay(bet.number, stake, always_working=True)
    if bet.kind in NUMBERED:
        return NUMBERED[bet.kind](bet.number, stake)
    return theirs.Hop((int(bet.name[-3]), int(bet.name[-1])), stake)


@pytest.mark.parametrize("rules", [TableRules(), TableRules("10x", triple_twelve=True)])
def test_twenty_thousand_throws_with_random_legal_bets(rules):
    chance = random.Random(6)
    ours, balance, settled = Table(rules), BANK, set()
    other = crapssim.Table()
    other.settings["field_payouts"][12] = 3 if rules.triple_twelve else 2
    # Only settlement is compared, so their limits must never be what refuses a bet.
    other.settings["max_odds"] = other.settings["max_dont_odds"] = dict.fromkeys(range(13), 100)
    player = other.add_player(BANK, NullStrategy())
    bets = list(layout(rules).values())
    line_and_odds = [bet for bet in bets if bet.moves_to or bet.backs]

    for _ in range(10_000):
        for bet in chance.sample(bets, 3) + chance.sample(line_and_odds, 5):
            stake = bet.multiple * chance.randint(1, 6)
            try:
                ours = ours.after_bet(bet.name, stake, balance - ours.at_stake)
            except IllegalMove:
                continue
            player.add_bet(their_bet(bet, stake))

        throw = (chance.randint(1, 6), chance.randint(1, 6))
        settlements = ours.settlements(throw)
        balance += sum(each.net for each in settlements)
        settled |= {each.bet.name for each in settlements if each.settled}
        ours = ours.after_throw(throw)
        other.fixed_run([throw])

        assert ours.point == other.point.number
        assert ours.at_stake == pytest.approx(player.total_bet_amount, abs=1e-3)
        assert balance == pytest.approx(player.total_player_cash, abs=1e-3)

    assert settled == set(layout(rules))
