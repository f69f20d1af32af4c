"""A contest entry, which is a table of moves, and the short code that stands for it.

Codes are stored as answers and pasted by students, so their layout never changes.

>>> entry = ContestEntry.staying_at(17, HouseRules())
>>> entry.action(16, 20), entry.action(17, 20)
(<Action.ROLL: 'roll'>, <Action.STAY: 'stay'>)
>>> ContestEntry.from_code(entry.code) == entry
True
"""

import base64
import hashlib
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from webapp.engine.game import Action, Result
from webapp.engine.vingt_et_un import TARGET, HouseRules

Position = tuple[int, int]  # the player's total, then the house's

TOTALS = (0, *range(2, TARGET + 1))  # the first throw is of two dice, so nobody ever has 1
ROW_BYTES = 3  # each of the player's totals starts on a new byte, so that like rows compress
BITS = {(you, house): 1 << (8 * ROW_BYTES * you + house) for you, house in product(TOTALS, TOTALS)}
ALL_BITS = sum(BITS.values())

# A code is the prefix and then, in base 32: a byte for the rules, the deflated moves, a checksum.
PREFIX = "VEU1"
RULES = [HouseRules(final, bust) for final in (False, True) for bust in (Result.LOSS, Result.TIE)]
MOVES_BYTES = ROW_BYTES * (TARGET + 1)
NO_HEADER = -zlib.MAX_WBITS
CHECKSUM_BYTES = 3
MAX_CODE_LENGTH = 130  # moves that will not compress at all take 124 characters


class BadCode(ValueError):
    """A code that cannot be entered, with a message for the student."""


@dataclass(frozen=True)
class ContestEntry:
    """A strategy as a table of moves, under one set of house rules."""

    rules: HouseRules
    rolls: int  # has the bit from BITS for each position in which the player rolls

    @staticmethod
    def of(choose: Callable[[int, int], Action], rules: HouseRules) -> "ContestEntry":
        """Tabulate `choose(you, house)`."""
        return ContestEntry(
            rules, sum(bit for at, bit in BITS.items() if choose(*at) == Action.ROLL)
        )

    @staticmethod
    def staying_at(total: int, rules: HouseRules) -> "ContestEntry":
        return ContestEntry.of(lambda you, _: Action.STAY if you >= total else Action.ROLL, rules)

    def action(self, you: int, house: int) -> Action:
        return Action.ROLL if self.rolls & BITS[you, house] else Action.STAY

    @property
    def code(self) -> str:
        moves = zlib.compress(self.rolls.to_bytes(MOVES_BYTES), wbits=NO_HEADER)
        body = bytes([RULES.index(self.rules)]) + moves
        return PREFIX + _in_base_32(body + _checksum(body))

    @staticmethod
    def from_code(text: str, rules: HouseRules | None = None) -> "ContestEntry":
        """Read a code, whatever its case and spacing. If `rules` are given, it must be for them."""
        code = "".join(text.split()).upper()
        if not code.startswith(PREFIX):
            raise BadCode(f"That is not a strategy's code, which begins with {PREFIX}.")
        if len(code) > MAX_CODE_LENGTH:
            raise BadCode(f"That is too long: a code has at most {MAX_CODE_LENGTH} characters.")
        entry = _unpacked(code.removeprefix(PREFIX))
        if entry is None:
            raise BadCode("That code is damaged: part is missing or has changed. Copy it again.")
        if rules and entry.rules != rules:
            raise BadCode(
                f"That strategy is for other house rules: {in_words(entry.rules)}. "
                f"In this contest {in_words(rules)}. {how_to_remake(rules)}"
            )
        return entry


def in_words(rules: HouseRules) -> str:
    stay = "a stay is final" if rules.stay_is_final else "you may roll after staying"
    return f"{stay}, and both going bust is a {rules.both_bust}"


def how_to_remake(rules: HouseRules) -> str:
    """Tell a student which flags make a code for these rules.

    >>> how_to_remake(HouseRules(stay_is_final=True))
    'Make the code again with: python check.pyz strategy.py --stay-is-final'
    >>> how_to_remake(HouseRules())
    'Make the code again, without --stay-is-final or --both-bust.'
    """
    flags = " --stay-is-final" if rules.stay_is_final else ""
    if rules.both_bust != HouseRules.both_bust:
        flags += f" --both-bust {rules.both_bust}"
    if not flags:
        return "Make the code again, without --stay-is-final or --both-bust."
    return f"Make the code again with: python check.pyz strategy.py{flags}"


def _checksum(body: bytes) -> bytes:
    return hashlib.sha256(body).digest()[:CHECKSUM_BYTES]


def _in_base_32(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=")


def _unpacked(digits: str) -> ContestEntry | None:
    try:
        body = base64.b32decode(digits + "=" * (-len(digits) % 8))[:-CHECKSUM_BYTES]
        if digits != _in_base_32(body + _checksum(body)):
            return None
        entry = ContestEntry(RULES[body[0]], int.from_bytes(zlib.decompress(body[1:], NO_HEADER)))
    except (ValueError, IndexError, zlib.error):
        return None
    return None if entry.rolls & ~ALL_BITS else entry
