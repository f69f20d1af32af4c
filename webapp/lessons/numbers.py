"""Reading a number as people type it: 49, 49%, 49.3, 49,3 or 1/2."""

import re
import unicodedata
from fractions import Fraction

from webapp.typed import MOST_DIGITS, Unreadable

PLACES = 4  # that are kept

Limit = int | Fraction

_LOOK_ALIKES = str.maketrans("\u2212\u2013\u2044\u2215\u066b\u066a\u00b7", "--//.%.")
_PERCENT = re.compile(r"^%\s*|\s*(?:%|per ?cent)$")
_MONEY = re.compile(r"\$\s*|\s*(?:dollars?|points?)$")
_DECIMAL = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d+)?")
_EUROPEAN_THOUSAND = re.compile(r"[-+]?[1-9]\d{0,2}\.\d{3}")
_FRACTION = re.compile(r"(-?\d+) ?(?:/|in|out of) ?(\d+)")
# The word that says what was counted, as in "10 sixes" or "10 sixes out of 30 throws".
_COUNTED = re.compile(r"(?<=\d) (?!(?:in|out|dozen|hundred|thousand)\b)[^\W\d_]{2,}(?= |$)")


def read_percentage(text: str) -> Fraction:
    """Read a number from 0 to 100. A fraction is a share of the whole."""
    text, has_sign = _PERCENT.subn("", _tidied(text))
    if parts := _FRACTION.fullmatch(text):
        if has_sign:
            raise Unreadable("Your answer is both a fraction and a percentage. Type one of them.")
        if "/" in text and int(parts[1]) + int(parts[2]) == 100 and int(parts[1]) > 0:
            raise Unreadable(f"{text} could be odds or a fraction. Type a percentage.")
        return _in_range(100 * _fraction(parts), 0, 100, "%")
    value = _decimal(text)
    if 0 < value < 1 and not has_sign:
        meant = f"{written(100 * value)}% or {written(value)}%"
        raise Unreadable(f"{text} could mean {meant}. Type the one you mean, with its % sign.")
    return _in_range(value, 0, 100, "%")


def read_number(text: str, low: Limit, high: Limit) -> Fraction:
    text = _MONEY.sub("", _tidied(text))
    if parts := _FRACTION.fullmatch(text):
        return _in_range(_fraction(parts), low, high)
    if max(high, -low) >= 1000:  # or else 1,250 can only be a decimal
        if _EUROPEAN_THOUSAND.fullmatch(text):
            raise Unreadable(
                f"{text} can be read in two ways. Leave out the dot of a thousand, "
                f"or type {text}0 for a decimal."
            )
        if _THOUSANDS.fullmatch(text):
            text = re.sub("[, ]", "", text)
    return _in_range(_decimal(text), low, high)


def read_count(text: str, low: Limit, high: Limit) -> Fraction:
    """Read a whole number. "10 out of 30" is 10, if `high` is 30."""
    text = _tidied(text)
    wanted = f"Type a whole number from {shown(low)} to {shown(high)}."
    if _PERCENT.search(text):
        raise Unreadable(f"Your answer is a percentage, but the question asks how many. {wanted}")
    text = _COUNTED.sub("", text)
    if parts := _FRACTION.fullmatch(text):
        if int(parts[2]) != high:
            raise Unreadable(f"{text} is a fraction that is not out of {shown(high)}. {wanted}")
        text = parts[1]
    if not (_DECIMAL.fullmatch(text) or _THOUSANDS.fullmatch(text)):
        raise Unreadable(f"Your answer must be one number, in digits. {wanted}")
    count = read_number(text, low, high)
    if count.denominator != 1:
        raise Unreadable(f"{text} is not whole, and the question asks how many. {wanted}")
    return count


def written(value: Fraction) -> str:
    """Write a number as it is stored."""
    return shown(value).replace(",", "")


def shown(value: Limit) -> str:
    """Write a number for people.

    >>> shown(Fraction(4000, 3)), shown(1000)
    ('1,333.3333', '1,000')
    """
    return f"{float(round(Fraction(value), PLACES)):,.{PLACES}f}".rstrip("0").rstrip(".")


def _tidied(text: str) -> str:
    # The space keeps 49½ from turning into 491/2.
    spaced = re.sub(r"(?<=\d)(?=[^\W\d_a-zA-Z])", " ", text)
    text = " ".join(unicodedata.normalize("NFKC", spaced).translate(_LOOK_ALIKES).lower().split())
    if not text:
        raise Unreadable("Your answer is missing. Type a number.")
    if sum(map(str.isdigit, text)) > MOST_DIGITS:
        raise Unreadable(f"Your answer is too long: it has more than {MOST_DIGITS} digits.")
    return text


def _decimal(text: str) -> Fraction:
    if not _DECIMAL.fullmatch(text):
        raise Unreadable("Your answer must be one number, in digits, such as 12, 12.5 or 1/8.")
    return Fraction(text.replace(",", "."))


def _fraction(parts: re.Match[str]) -> Fraction:
    if not int(parts[2]):
        raise Unreadable("A fraction cannot have 0 underneath.")
    return Fraction(int(parts[1]), int(parts[2]))


def _in_range(value: Fraction, low: Limit, high: Limit, unit: str = "") -> Fraction:
    if not low <= value <= high:
        allowed = f"from {shown(low)}{unit} to {shown(high)}{unit}"
        raise Unreadable(f"{written(value)}{unit} is out of range. Your answer must be {allowed}.")
    return value
