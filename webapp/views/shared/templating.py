"""Setting up Jinja: what templates may use, and what is remembered to make them quick."""

import hashlib
from collections.abc import Callable, MutableMapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import Flask, request, url_for
from flask.templating import Environment
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup
from werkzeug.local import LocalProxy

from webapp.engine import bankroll, craps, vingt_et_un
from webapp.play.making import why_stopped
from webapp.storage.classes import ClassSettings
from webapp.storage.session import session
from webapp.storage.totals import GAME_TITLES
from webapp.views.playing.notices import class_notice, is_waiting
from webapp.views.shared.site import my_settings, shows
from webapp.views.shared.visibility import visible
from webapp.views.shared.wording import FILTERS, in_points


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's ChainMap is slow to copy, and it is copied several times for every page.
        return {**self.globals, **(d or {})}


def register(app: Flask) -> None:
    app.jinja_environment = _Templates
    app.jinja_env.filters.update({each.__name__: each for each in FILTERS})
    app.jinja_env.globals.update(
        url_for=_remembering_url_for(),
        navigation=_remembering_navigation(app.jinja_env),
        form_token=_remembering_form_token(),
        shows=shows,
        visible=LocalProxy(visible),
        in_points=in_points,
        class_notice=class_notice,
        is_waiting=is_waiting,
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
    """Every page has the same twenty links, and building them is slow."""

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
        page = templates.get_template("shared/navigation.html")
        return Markup(page.render(here=here, settings=settings))

    return lambda: drawn(request.script_root, request.endpoint, my_settings())


def _remembering_form_token() -> Callable[[], str]:
    """Our CSRF tokens do not expire, so each browser's need be signed only once."""

    @lru_cache(maxsize=5_000)
    def signed_token(_secret: str) -> str:
        return str(generate_csrf())

    def token() -> str:
        secret = session.get("csrf_token")
        return signed_token(secret) if secret else str(generate_csrf())

    return token
