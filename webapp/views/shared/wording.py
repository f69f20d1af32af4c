"""Numbers, amounts and times as the pages write them. Templates use these as filters."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime
from fractions import Fraction

from markupsafe import Markup

from webapp.analysis.chance import Chances
from webapp.engine.game import Result
from webapp.engine.money import dollars, points
from webapp.text import Number, listed, number, percent, plural, sign_of, signed
from webapp.views.shared.site import my_settings


def in_points() -> bool:
    return my_settings().points


def money(amount: int, as_points: bool | None = None) -> str:
    """Write an amount in the visitor's own unit, unless `as_points` says which."""
    return (points if (in_points() if as_points is None else as_points) else dollars)(amount)


def gain(amount: int) -> str:
    return sign_of(amount) + money(abs(amount))


def average_money(amount: Number, places: int = 2, sign: bool = False) -> str:
    """Write an amount that need not be whole, just as `money` writes one that is."""
    size = f"{abs(float(amount)):.{places if Fraction(amount).denominator > 1 else 0}f}"
    return (sign_of(amount) if sign else "") + (f"{size} points" if in_points() else f"${size}")


def adding_up(parts: Sequence[Number], places: int) -> list[Fraction]:
    """Round the parts of a sum so that they still add up to its rounded total.

    >>> [float(each) for each in adding_up([0.2316, 0.4337, -1.6653], 3)]
    [0.231, 0.434, -1.665]
    """
    scale = 10**places
    exact = [Fraction(part) * scale for part in parts]
    rounded = [round(each) for each in exact]
    # Those that rounding moved furthest give way. A part that needed no rounding never does.
    while missing := round(sum(exact)) - sum(rounded):
        step = 1 if missing > 0 else -1
        rounded[max(range(len(parts)), key=lambda at: step * (exact[at] - rounded[at]))] += step
    return [Fraction(each, scale) for each in rounded]


def shares(chances: Chances) -> dict[Result, Fraction]:
    """Win, tie and loss, rounded to tenths of a percent that add up to 100."""
    return dict(zip(Result, adding_up([chances.win, chances.tie, chances.loss], 3), strict=True))


def whole_percents(chances: Chances) -> dict[Result, str]:
    """Win, tie and loss, in whole percents that add up. Only what is certain reads 0% or 100%."""
    exact = (chances.win, chances.tie, chances.loss)
    nearly = {Fraction(0): "<1%", Fraction(1): ">99%"}
    return {
        result: nearly[share] if share in nearly and share != chance else percent(share, 0)
        for result, chance, share in zip(Result, exact, adding_up(exact, 2), strict=True)
    }


def chance_in_words(chance: Number) -> str:
    """Write a chance as precisely as a person can use it.

    >>> [chance_in_words(each) for each in (0.429756, 0.999, 0.00082, 1e-9)]
    ['43%', 'over 99%', 'about 1 in 1,200', 'less than one in a million']
    """
    if chance in (0, 1) or 0.01 <= chance <= 0.99:
        return percent(chance, 1 if 0 < chance < 0.1 else 0)
    if chance > 0.99:
        return "over 99%"
    if chance < 1e-6:
        return "less than one in a million"
    return f"about 1 in {number(float(f'{float(1 / chance):.2g}'))}"


def ago(seconds: float) -> str:
    gone = time.time() - seconds
    for unit, length in (("day", 86_400), ("hour", 3_600), ("min", 60)):
        if gone >= length:
            return f"{plural(int(gone // length), unit)} ago"
    return "just now"


def moment(seconds: float, style: str = "") -> Markup:
    """Write a time in the server's zone, for static/times.js to rewrite in the reader's.

    The `style` is "day" for a date alone, "short" for a heading, or empty for a due time.
    """
    at = datetime.fromtimestamp(seconds, UTC).astimezone()
    pattern = {"day": "%b %Y", "short": "%b, %H:%M", "": "%b, %H:%M %Z"}[style]
    tag = Markup('<time data-moment="{}" data-style="{}">{} {}</time>')
    return tag.format(int(seconds), style, at.day, at.strftime(pattern))


def in_groups(code: str, size: int = 4) -> str:
    return "-".join(code[start : start + size] for start in range(0, len(code), size))


FILTERS = (
    shares,
    whole_percents,
    chance_in_words,
    listed,
    money,
    gain,
    average_money,
    percent,
    signed,
    number,
    plural,
    ago,
    moment,
    in_groups,
)
