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
    """Write an average or a large sum, with the decimals and commas that a balance lacks."""
    size = number(abs(float(amount)), places)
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
