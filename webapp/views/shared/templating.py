"""Setting up Jinja: what templates may use, and what is cached to make them quick."""

import hashlib
from collections.abc import Callable, MutableMapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import Flask, get_template_attribute, request, url_for
from flask.templating import Environment
from flask_wtf.csrf import generate_csrf
from jinja2 import pass_context
from markupsafe import Markup
from werkzeug.local import LocalProxy

from webapp.engine import bankroll, craps, vingt_et_un
from webapp.storage.totals import GAME_TITLES
from webapp.views.shared.messages import flashed
from webapp.views.shared.navigation import navigation
from webapp.views.shared.swaps import is_from_old_script, is_swap
from webapp.views.shared.visibility import may_play_sound, visible
from webapp.views.shared.wording import FILTERS, in_points


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's ChainMap is slow to copy, and it is copied several times for every page.
        return {**self.globals, **(d or {})}


def _at_run_time(plain: Callable[..., object]) -> Callable[..., object]:
    """Wrap a filter so that Jinja calls it on every render.

    Otherwise `100|money` is worked out at compile time, in the first visitor's unit.
    """
    return pass_context(lambda _context, *values, **options: plain(*values, **options))


def macro(template: str, name: str, **values: object) -> Markup:
    """Draw a part of a page with one of a template's macros."""
    return Markup(get_template_attribute(template, name)(**values))


def register(app: Flask) -> None:
    app.jinja_environment = _Templates
    # Keep every template, so that no lookup has to note which was used last.
    app.jinja_options = {**app.jinja_options, "cache_size": -1}
    app.jinja_env.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    app.jinja_env.filters.update({each.__name__: _at_run_time(each) for each in FILTERS})
    app.jinja_env.globals.update(
        url_for=_cached_url_for(),
        form_token=generate_csrf,
        navigation=navigation,
        flashed=flashed,
        may_play_sound=may_play_sound,
        is_swap=is_swap,
        is_from_old_script=is_from_old_script,
        visible=LocalProxy(visible),
        in_points=in_points,
        GAME_TITLES=GAME_TITLES,
        BANKROLL=bankroll,
        CRAPS=craps,
        VINGT=vingt_et_un,
    )

    versions = {
        file.name: hashlib.sha256(file.read_bytes()).hexdigest()[:10]
        for file in Path(str(app.static_folder)).glob("*.*")
    }

    every_version = str(sorted(versions.items())).encode()
    app.jinja_env.globals["STATIC_VERSION"] = hashlib.sha256(every_version).hexdigest()[:10]

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, Any]) -> None:
        if endpoint == "static":
            values["v"] = versions[values["filename"]]


def _cached_url_for() -> Callable[..., str]:
    """Return a `url_for` that caches plain links. Every page builds the same twenty."""

    @lru_cache(maxsize=256)
    def fixed(root: str, blueprint: str | None, endpoint: str, filename: str | None) -> str:
        return url_for(endpoint, filename=filename)

    def remembered(endpoint: str, filename: str | None = None, **values: Any) -> str:
        if values:
            return url_for(endpoint, filename=filename, **values)
        blueprint = request.blueprint if endpoint[0] == "." else None
        return fixed(request.script_root, blueprint, endpoint, filename)

    return remembered
