"""The links at the top of a page, and on the menu."""

from typing import NamedTuple

from webapp.views.shared.games import site_games
from webapp.views.shared.visibility import Feature, visible


class Link(NamedTuple):
    label: str
    endpoint: str
    needs: Feature | None = None


STUDY_LINKS = (
    Link("Practice", "practice.page", Feature.COACH),
    Link("History", "history.page"),
    Link("Odds", "odds.page", Feature.ODDS),
    Link("Lab", "lab.page", Feature.LAB),
)


def study_links() -> list[Link]:
    shown = visible()
    return [link for link in STUDY_LINKS if not link.needs or shown.shows(link.needs)]


def navigation() -> list[Link]:
    games = [Link(game.title, game.endpoint) for game in site_games()]
    return [*games, *study_links(), Link("Rules", "home.rules")]
