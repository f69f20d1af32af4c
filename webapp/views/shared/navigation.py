"""The links at the top of a page, and on the Learn page."""

from typing import NamedTuple

from flask import request

from webapp.views.shared.games import site_games
from webapp.views.shared.visibility import Feature, visible


class Link(NamedTuple):
    label: str
    endpoint: str
    is_here: bool


class LearnLink(NamedTuple):
    label: str
    blueprint: str
    needs: Feature
    line: str


LEARN_LINKS = (
    LearnLink("Practice", "practice", Feature.COACH, "Roll or stay? Learn the best moves."),
    LearnLink("Odds", "odds", Feature.ODDS, "Your exact chances, and where they come from."),
    LearnLink("Lab", "lab", Feature.LAB, "Try a betting system on thousands of players."),
)


def learn_links() -> list[LearnLink]:
    shown = visible()
    return [link for link in LEARN_LINKS if shown.shows(link.needs)]


def navigation() -> list[Link]:
    pages = {game.title: game.endpoint for game in site_games() if game.pages.leads_menu}
    pages |= {"Rules": "home.rules", "Learn": "home.learn", "History": "history.page"}
    is_learning = any(link.blueprint == request.blueprint for link in LEARN_LINKS)
    here = "home.learn" if is_learning else request.endpoint
    return [Link(label, endpoint, endpoint == here) for label, endpoint in pages.items()]
