"""Points as people type and read them. Everywhere else they are whole hundredths."""

import re
from decimal import Decimal

from webapp.typed import Unreadable

MAX_POINTS = 100  # Moodle refuses a whole file that has a higher grade in it

_LOOK_ALIKES = str.maketrans(",\uff0c\uff0e\u066b\u2212", "....-")
_AMOUNT = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+))\s*(?:points?|pts?)?", re.IGNORECASE)


def read(text: str, what: str) -> int:
    """`what` names the field in a refusal.

    >>> [read(text, "Score") for text in ("7,5", " 7.50 ", "7 points", ".25")]
    [750, 750, 700, 25]
    """
    found = _AMOUNT.fullmatch(text.strip().translate(_LOOK_ALIKES)) if len(text) < 100 else None
    if not found:
        raise Unreadable(f"{what} must be one number of points, such as 10, 7.5 or 0.")
    if len(found[1].partition(".")[2]) > 2:  # which also keeps 1,000 from being read as 1
        raise Unreadable(f"{what} can have at most two decimals.")
    if not 0 <= (amount := Decimal(found[1])) <= MAX_POINTS:
        raise Unreadable(f"{what} must be from 0 to {MAX_POINTS}.")
    return int(amount * 100)


def as_number(hundredths: int | None) -> Decimal | None:
    return None if hundredths is None else Decimal(hundredths) / 100


def written(hundredths: int | None) -> str:
    """
    >>> [written(each) for each in (1000, 750, 5, 0, None)]
    ['10', '7.5', '0.05', '0', '']
    """
    return "" if hundredths is None else str(as_number(hundredths))
