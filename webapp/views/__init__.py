"""The pages: one blueprint for each family, with its forms."""

from flask import Flask

from webapp.config import Settings
from webapp.storage.database import Database
from webapp.views import (
    craps,
    errors,
    history,
    home,
    join,
    lab,
    odds,
    responses,
    seat,
    site,
    table,
    teach,
    templating,
    vingt_et_un,
)


def register(app: Flask, settings: Settings, database: Database) -> None:
    site.attach(app, settings, database)
    templating.register(app)
    responses.register(app)
    errors.register(app)
    for family in (home, seat, join, craps, vingt_et_un, table, history, odds, lab, teach):
        app.register_blueprint(family.pages)
