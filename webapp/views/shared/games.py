"""The registered games, each with its pages."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name

from flask import Blueprint, Flask, current_app

from webapp.engine.dice import Throw
from webapp.play.games import GAMES
from webapp.play.games.registration import Registration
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
    leads_menu: bool = False  # and is in the navigation

    played: Callable[[Totals], int]  # for the roster
    unit: str = "game"  # of `played`

    history_summary: Callable[[State], str]
    history_entry: Callable[[Logged], str]
    voided: Callable[[Json], str]  # from a new round's notes; empty if nothing of its own was
    sitting: Callable[[list[Logged]], str]  # for the good-bye page, from its entries in a sitting
    # That page's headline, for a game that takes no wager and so has no money to speak of.
    farewell: Callable[[list[Logged]], str] | None = None


@dataclass(frozen=True)
class Playable:
    """Any registered game, and where it is played."""

    registration: Registration
    blueprint: Blueprint

    @property
    def name(self) -> str:
        return self.registration.name

    @property
    def title(self) -> str:
        return self.registration.title

    @property
    def endpoint(self) -> str:
        return f"{self.blueprint.name}.page"


@dataclass(frozen=True)
class SiteGame(Playable):
    """A game that is on offer to everyone."""

    pages: GamePages


def _with_pages(game: Registration) -> Playable:
    pages = resolve_name(game.pages)
    return Playable(game, pages) if game.lesson_only else SiteGame(game, pages.blueprint, pages)


def register(app: Flask) -> None:
    app.extensions["games"] = {game.name: _with_pages(game) for game in GAMES}
    for game in app.extensions["games"].values():
        app.register_blueprint(game.blueprint)


def site_games() -> list[SiteGame]:
    """For menus and lists, which leave out the games that only a lesson sets."""
    return [game for game in current_app.extensions["games"].values() if isinstance(game, SiteGame)]


def playable(name: str) -> Playable:
    game: Playable = current_app.extensions["games"][name]
    return game
