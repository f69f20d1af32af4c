"""The filters and functions that templates may use."""

import hashlib
from collections.abc import Callable, MutableMapping
from datetime import UTC, datetime
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from time import time
from typing import Any

from flask import Flask, request, url_for
from flask.templating import Environment
from markupsafe import Markup

from webapp.engine import bankroll, craps, vingt_et_un
from webapp.engine.money import dollars, points
from webapp.play.making import why_stopped
from webapp.storage.classes import ClassSettings
from webapp.storage.totals import GAME_TITLES
from webapp.views.site import my_settings, shows

Number = float | Fraction
MINUS = "\N{MINUS SIGN}"


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's ChainMap is slow to copy, and it is copied several times for every page.
        return {**self.globals, **(d or {})}


def register(app: Flask) -> None:
    app.jinja_environment = _Templates
    filters = (money, gain, average_money, percent, signed, number, plural, ago, date, in_groups)
    app.jinja_env.filters.update({each.__name__: each for each in filters})
    app.jinja_env.globals.update(
        url_for=_remembering_url_for(),
        navigation=_remembering_navigation(app.jinja_env),
        shows=shows,
        in_points=in_points,
        why_stopped=why_stopped,
        GAME_TITLES=GAME_TITLES,
        BANKROLL=bankroll,
        CRAPS=craps,
        VINGT=vingt_et_un,
    )

    versions = {
        file.name: hashlib.sha256(file.read_bytes()).hexdigest()[:10]
        for file in Path(str(app.static_folder)).glob("*.*")
    }

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, Any]) -> None:
        if endpoint == "static":
            values["v"] = versions[values["filename"]]


def _remembering_url_for() -> Callable[..., str]:
    """Every page has the same twenty links, and building them took a tenth of a move's time."""

    @lru_cache(maxsize=256)
    def fixed(root: str, blueprint: str | None, endpoint: str, filename: str | None) -> str:
        return url_for(endpoint, filename=filename)

    def remembered(endpoint: str, filename: str | None = None, **values: Any) -> str:
        if values:
            return url_for(endpoint, filename=filename, **values)
        blueprint = request.blueprint if endpoint[0] == "." else None
        return fixed(request.script_root, blueprint, endpoint, filename)

    return remembered


def _remembering_navigation(templates: Environment) -> Callable[[], Markup]:
    @lru_cache(maxsize=256)
    def drawn(root: str, here: str | None, settings: ClassSettings) -> Markup:
        page = templates.get_template("parts/navigation.html")
        return Markup(page.render(here=here, settings=settings))

    return lambda: drawn(request.script_root, request.endpoint, my_settings())


def in_points() -> bool:
    return my_settings().points


def money(amount: int, as_points: bool | None = None) -> str:
    """In the visitor's own unit, unless `as_points` says which."""
    return (points if (in_points() if as_points is None else as_points) else dollars)(amount)


def _sign(amount: Number) -> str:
    return "+" if amount > 0 else MINUS if amount < 0 else ""


def gain(amount: int) -> str:
    return _sign(amount) + money(abs(amount))


def average_money(amount: Number, places: int = 2, sign: bool = False) -> str:
    """For averages and large sums, which unlike a balance may need decimals or commas."""
    size = number(abs(float(amount)), places)
    return (_sign(amount) if sign else "") + (f"{size} points" if in_points() else f"${size}")


def number(amount: Number, places: int = 0) -> str:
    return f"{float(amount):,.{places}f}".replace("-", MINUS)


def percent(share: Number, places: int = 1) -> str:
    return f"{number(share * 100, places)}%"


def signed(amount: Number, places: int = 3) -> str:
    return _sign(amount) + number(abs(float(amount)), places)


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def ago(seconds: float) -> str:
    gone = time() - seconds
    for unit, length in (("day", 86_400), ("hour", 3_600), ("min", 60)):
        if gone >= length:
            return f"{plural(int(gone // length), unit)} ago"
    return "just now"


def date(seconds: float) -> str:
    day = datetime.fromtimestamp(seconds, UTC).astimezone()
    return f"{day.day} {day:%b %Y}"


def in_groups(code: str, size: int = 4) -> str:
    return "-".join(code[start : start + size] for start in range(0, len(code), size))
