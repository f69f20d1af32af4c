"""Properties of any sequence of moves, legal or not."""

import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from webapp.engine.game import IllegalMove
from webapp.engine.table.layout import layout
from webapp.play import aliases, bankroll, craps, table, vingt_et_un
from webapp.play.replay import MOVES
from webapp.storage.state import State

BETS = list(layout())


def random_move(random, state):
    bet = random.choice(
        random.choice([BETS, [name for name in BETS if not state.table.why_closed(name)]])
    )
    held = random.choice([name for name, _ in state.table.stakes] or BETS)
    stake = layout()[bet].multiple * random.randint(-1, 12) + (random.random() < 0.1)
    return random.choice(
        [
            craps.PlaceWager(random.choice([0, 1, 50, state.free, state.balance])),
            craps.Roll(random.random() < 0.3),
            vingt_et_un.NewGame(random.random() < 0.5, random.choice(["loss", "tie"])),
            vingt_et_un.Decide(random.choice(["roll", "stay"])),
            vingt_et_un.SwitchCoach(random.random() < 0.5),
            *[table.PlaceBet(bet, stake)] * 4,
            *[table.RollTable()] * 2,
            table.TakeDown(held),
            table.TakeBack(held, random.choice([stake, state.table.stake(held)])),
            table.TakeDownAll(),
            table.RepeatBets(),
            table.SetRules(random.choice(["1x", "10x"]), random.random() < 0.5),
            bankroll.StartOver(300),
        ]
    )


def random_play(random):
    def dice(count):
        return tuple(random.randint(1, 6) for _ in range(count))

    state = bankroll.SitDown(300).take(State(), dice).state
    for _ in range(200):
        move = random_move(random, state)
        with suppress(IllegalMove):
            after = move.take(state, dice).state
            yield state, move, after
            state = after


@settings(max_examples=40)
@given(st.randoms(use_true_random=True))
def test_money_is_conserved(random):
    handed_out = 300
    for before, move, after in random_play(random):
        handed_out += 300 * isinstance(move, bankroll.StartOver)
        house_took = -after.totals["craps.gained"] - after.totals["table.gained"]
        assert after.balance + house_took == handed_out
        assert type(after.balance) is int
        assert 0 <= after.free <= after.balance
        if not isinstance(move, (craps.Roll, table.RollTable, bankroll.StartOver)):
            assert after.balance == before.balance


@settings(max_examples=20)
@given(st.randoms(use_true_random=True))
def test_states_and_moves_survive_storage(random):
    for _, move, state in random_play(random):
        assert State.from_json(json.loads(json.dumps(state.to_json()))) == state
        assert MOVES[move.name](**json.loads(json.dumps(vars(move)))) == move


def test_aliases_do_not_repeat_in_a_class_of_1600():
    assert len({aliases.alias(7, number) for number in range(1, 1601)}) == 1600
