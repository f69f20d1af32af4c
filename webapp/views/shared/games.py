"""The registered games, each with its pages."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name

from flask import Blueprint, Flask, current_app

from webapp.engine.dice import Throw
from webapp.play._games import GAMES
from webapp.play._games.registration import Registration
from webapp.storage.history import Logged
from webapp.storage.records import Json
from webapp.storage.state import State
from webapp.storage.totals import Totals


@dataclass(frozen=True, kw_only=True)
class GamePages:
    """What a game puts on the site. Its functions return plain text, or HTML as Markup."""

    blueprint: Blueprint  # the game itself is at its endpoint "page"
    rules: Callable[[], str]  # its section of /rules

    menu_line: Callable[[State], str]
    icon: Throw
    leads_menu: bool = False

    played: Callable[[Totals], int]  # for the roster
    unit: str = "game"  # of `played`

    history_summary: Callable[[State], str]
    history_entry: Callable[[Logged], str]
    voided: Callable[[Json], str]  # from a new round's notes; empty if nothing of its own was
    sitting: Callable[[list[Logged]], str]  # for the good-bye page, from its entries in a sitting


@dataclass(frozen=True)
class SiteGame:
    registration: Registration
    pages: GamePages

    @property
    def name(self) -> str:
        return self.registration.name

    @property
    def title(self) -> str:
        return self.registration.title

    @property
    def endpoint(self) -> str:
        return f"{self.pages.blueprint.name}.page"


def register(app: Flask) -> None:
    app.extensions["games"] = [SiteGame(game, resolve_name(game.pages)) for game in GAMES]
    for game in app.extensions["games"]:
        app.register_blueprint(game.pages.blueprint)


def site_games() -> list[SiteGame]:
    games: list[SiteGame] = current_app.extensions["games"]
    return games
