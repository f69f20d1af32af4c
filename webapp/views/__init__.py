"""The site's parts: playing, studying, lessons, seats and teaching, and what they share."""

from flask import Flask

from webapp.config import Settings
from webapp.storage.database import Database
from webapp.views import about, assignments, teaching
from webapp.views.lessons import page as lesson
from webapp.views.lessons import poll
from webapp.views.playing import goodbye, home
from webapp.views.seats import card, cookies, join, recover, seat
from webapp.views.shared import errors, games, host, request_hooks, site, templating
from webapp.views.studying import history, lab, odds, practice, review
from webapp.views.teaching import sign_in_link


def register(app: Flask, settings: Settings, database: Database) -> None:
    site.attach(app, settings, database)
    host.register(app)
    templating.register(app)
    request_hooks.register(app)
    errors.register(app)
    games.register(app)
    poll.register(app, database)
    playing = (home, goodbye, about)
    studying = (history, review, practice, odds, lab)
    seats = (seat, join, recover, card, cookies)
    for family in (*playing, *studying, *seats, lesson, teaching, sign_in_link, assignments):
        app.register_blueprint(family.pages)
