"""Assembling the site."""

from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path
from typing import Any

from flask import Flask
from flask_wtf import CSRFProtect
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp import views
from webapp.config import StartupError, load_settings, mention_unread_database_url
from webapp.storage.database import Unavailable
from webapp.storage.keys import SECRET_KEY, stored_key
from webapp.storage.opening import open_database
from webapp.storage.session import SeatSessionInterface
from webapp.views.shared import static_types

DEFAULTS = {
    "MAX_CONTENT_LENGTH": 64 * 1024,
    "PERMANENT_SESSION_LIFETIME": timedelta(days=365),
    "SEND_FILE_MAX_AGE_DEFAULT": timedelta(days=365),  # safe, since the URLs carry a version
    "SESSION_COOKIE_NAME": "dicehall",
    "SESSION_COOKIE_SAMESITE": "Lax",
    "WTF_CSRF_TIME_LIMIT": None,  # the default hour is shorter than a double lesson
    "WTF_I18N_ENABLED": False,
}


def create_app(config: Mapping[str, Any] | None = None) -> Flask:
    """`config` takes Flask's settings and the DICEHALL_ ones, which win over the environment."""
    settings = load_settings(config)
    mention_unread_database_url(settings)
    # A wheel carries the templates and static files inside the package; a checkout, beside it.
    package = Path(__file__).parent
    root = package if (package / "templates").is_dir() else package.parent
    app = Flask("webapp", template_folder=root / "templates", static_folder=root / "static")
    app.config.update(DEFAULTS | dict(config or {}))
    static_types.register(app)

    database = open_database(settings)
    try:
        app.secret_key = app.secret_key or settings.secret_key or stored_key(database, SECRET_KEY)
    except Unavailable as error:
        raise StartupError(f"Cannot write to the database: {error}") from error
    database.close()  # so that no connection crosses a fork
    app.session_interface = SeatSessionInterface(
        database, settings.public_url, settings.classes_only
    )

    views.register(app, settings, database)
    CSRFProtect(app)
    if hops := settings.proxies:
        app.wsgi_app = ProxyFix(  # type: ignore[method-assign]
            app.wsgi_app, x_for=hops, x_proto=hops, x_host=hops, x_prefix=hops
        )
    return app
