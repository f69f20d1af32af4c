"""Scoring an entry: its exact value, and its luck on deals that every entry shares.

The engine is asked once for a map of the whole game. After that an entry needs only integers.
"""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from operator import mul
from typing import NamedTuple

from webapp.analysis.contest.entry import BITS, TOTALS, ContestEntry
from webapp.engine.dice import FACES, Throw, every_throw
from webapp.engine.game import Action
from webapp.engine.vingt_et_un import TARGET, HouseRules, Side, VingtEtUn, dice_for

DEALS = 100

# Every die adds at least 1, so no game has more dice than this. Counted in parts of CERTAIN,
# every position's value is therefore a whole number.
MAX_DICE = len(Side) * (TARGET + 1)
CERTAIN: int = len(FACES) ** MAX_DICE
FIELD_BYTES = (2 * CERTAIN * len(every_throw(2))).bit_length() // 8 + 1  # the most in a roll's sum

# The sum that a side throws if it rolls from a total. Totals only rise, so none is used twice.
Deal = Mapping[tuple[Side, int], int]


class EndNode(NamedTuple):
    score: int


class ChoicePoint(NamedTuple):
    bit: int  # the position's, in an entry
    after_roll: int
    after_stay: int


class RollNode(NamedTuple):
    side: Side
    total: int
    lowest: int  # of the sums that can be thrown
    after: tuple[int, ...]  # for each sum that can be thrown, from the lowest
    ways: tuple[int, ...]  # of throwing each of those sums


Node = EndNode | ChoicePoint | RollNode


@cache
def _ways_to_throw(dice: int) -> dict[Throw, int]:
    """One throw for each sum, and how many throws have that sum, from the lowest."""
    example = {sum(throw): throw for throw in every_throw(dice)}
    return Counter(example[sum(throw)] for throw in every_throw(dice))


@cache
def game_map(rules: HouseRules) -> list[Node]:
    """Return the whole game as nodes, with the start last.

    A node names those that follow it by their index, which is lower than its own.
    """
    nodes: dict[Node, int] = {}

    def add(node: Node) -> int:
        """Return the node's index. Positions that play out alike share one."""
        return nodes.setdefault(node, len(nodes))

    @cache
    def index_of(game: VingtEtUn) -> int:
        if game.outcome:
            return add(EndNode(game.outcome.result.score))
        if game.player_has_choice:
            roll, stay = (index_of(game.after_action(each)) for each in (Action.ROLL, Action.STAY))
            return add(ChoicePoint(BITS[game.player, game.house], roll, stay))
        if game.actions:
            return index_of(game.after_action(game.actions[0]))
        throws = _ways_to_throw(game.dice_needed)
        after = tuple(index_of(game.after_throw(throw)) for throw in throws)
        lowest, ways = min(map(sum, throws)), tuple(throws.values())
        return add(RollNode(game.turn, game.total_of(game.turn), lowest, after, ways))

    index_of(VingtEtUn(rules))
    return list(nodes)


def exact_value(entry: ContestEntry) -> Fraction:
    """Wins minus losses for each game, in the long run.

    >>> round(float(exact_value(ContestEntry.staying_at(17, HouseRules()))), 6)
    -0.005533
    """
    return exact_values([entry])[0]


def exact_values(entries: Sequence[ContestEntry]) -> list[Fraction]:
    """Value entries under the same rules together, which is many times quicker.

    One long integer holds a position's value for every entry, each in its own field of bytes.
    Adding or scaling that integer does the same to every field, since none can overflow.
    """
    (rules,) = {entry.rules for entry in entries}
    full, empty = b"\xff" * FIELD_BYTES, bytes(FIELD_BYTES)
    one_each = int.from_bytes((1).to_bytes(FIELD_BYTES) * len(entries))
    values: list[int] = []
    for node in game_map(rules):
        if isinstance(node, RollNode):
            later = map(values.__getitem__, node.after)
            values.append(sum(map(mul, node.ways, later)) // sum(node.ways))
        elif isinstance(node, ChoicePoint):
            fields = [full if entry.rolls & node.bit else empty for entry in entries]
            rolling = int.from_bytes(b"".join(fields))
            values.append(values[node.after_roll] & rolling | values[node.after_stay] & ~rolling)
        else:
            values.append((node.score + 1) * CERTAIN * one_each)  # + 1, so that none is negative
    start = values[-1].to_bytes(FIELD_BYTES * len(entries))
    return [
        Fraction(int.from_bytes(start[at : at + FIELD_BYTES]), CERTAIN) - 1
        for at in range(0, len(start), FIELD_BYTES)
    ]


@lru_cache(maxsize=8)
def deals(seed: bytes) -> list[Deal]:
    """Return the dice of DEALS games. A seed gives the same on any server and any Python."""

    def thrown(number: int, side: Side, total: int) -> int:
        throws = every_throw(dice_for(total))
        digest = hashlib.sha256(seed + f" {number} {side} {total}".encode()).digest()
        return sum(throws[int.from_bytes(digest) % len(throws)])

    return [
        {thrower: thrown(number, *thrower) for thrower in product(Side, TOTALS)}
        for number in range(DEALS)
    ]


@dataclass(frozen=True)
class Tally:
    wins: int
    ties: int
    losses: int

    @property
    def score(self) -> int:
        return self.wins - self.losses


def play(entry: ContestEntry, dealt: Sequence[Deal]) -> Tally:
    """Play the entry on each deal, and count the results."""
    nodes = game_map(entry.rules)
    scores: Counter[int] = Counter()
    for deal in dealt:
        node = nodes[-1]
        while not isinstance(node, EndNode):
            if isinstance(node, RollNode):
                node = nodes[node.after[deal[node.side, node.total] - node.lowest]]
            else:
                node = nodes[node.after_roll if entry.rolls & node.bit else node.after_stay]
        scores[node.score] += 1
    return Tally(wins=scores[1], ties=scores[0], losses=scores[-1])
