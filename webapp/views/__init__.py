"""The site's parts: playing, studying, seats and teaching, and what they share."""

from flask import Flask

from webapp.config import Settings
from webapp.storage.database import Database
from webapp.views import teaching
from webapp.views.playing import craps, home, table, vingt_et_un
from webapp.views.seats import join, seat
from webapp.views.shared import errors, host, request_hooks, site, templating
from webapp.views.studying import history, lab, odds, review


def register(app: Flask, settings: Settings, database: Database) -> None:
    site.attach(app, settings, database)
    host.register(app)
    templating.register(app)
    request_hooks.register(app)
    errors.register(app)
    for family in (
        home,
        seat,
        join,
        craps,
        vingt_et_un,
        table,
        history,
        review,
        odds,
        lab,
        teaching,
    ):
        app.register_blueprint(family.pages)
