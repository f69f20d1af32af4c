"""Numbers, plurals and lists as sentences write them, and text as searches compare it."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction

Number = float | Fraction
MINUS = "\N{MINUS SIGN}"

_APOSTROPHES = "'`\u00b4\u02b9\u02bb\u02bc\u2018\u2019\u201b\u2032\uff07"
# Letters whose mark is no separate accent, so that Unicode does not take it off.
_MARKED = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe"}
_PLAIN_LETTERS = str.maketrans(dict.fromkeys(_APOSTROPHES, "") | _MARKED)


def number(amount: Number, places: int = 0) -> str:
    return f"{float(amount):,.{places}f}".replace("-", MINUS)


def percent(share: Number, places: int = 1) -> str:
    return f"{number(share * 100, places)}%"


def sign_of(amount: Number) -> str:
    return "+" if amount > 0 else MINUS if amount < 0 else ""


def signed(amount: Number, places: int = 3) -> str:
    return sign_of(amount) + number(abs(float(amount)), places)


def plural(count: int, one: str, many: str = "") -> str:
    """Write a count with its noun.

    >>> plural(1, "game"), plural(1200, "game"), plural(2, "die", "dice")
    ('1 game', '1,200 games', '2 dice')
    """
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(items: Sequence[object], last_word: str = "and", most: int | None = None) -> str:
    """Join a list for a sentence. Past the `most`, the rest are only counted.

    >>> listed([2, 3, 12], "or"), listed([7]), listed("abcde", most=2)
    ('2, 3 or 12', '7', 'a, b and 3 more')
    """
    words = [str(item) for item in items[:most]]
    if len(items) > len(words):
        words.append(f"{len(items) - len(words):,} more")
    return f" {last_word} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def shortened(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def folded(text: str) -> str:
    """Take off case, accents, apostrophes and extra spaces, so that `zoe` finds Zoë."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN_LETTERS))
    return " ".join("".join(each for each in letters if not unicodedata.combining(each)).split())


def natural_order(text: str) -> tuple[str, str]:
    """Return a sort key that puts Émile before Eva, and Period 2 before Period 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), folded(text)), text
