"""The site, made quick to start: no odds worked out, and templates from a shared cache."""

import gc

from tests.shortcuts import TemplateCache
from webapp.app import create_app


def create_lean_app(config=None):
    app = create_app(config)
    app.jinja_env.bytecode_cache = TemplateCache()
    # Left until asked for, each would be compiled by every thread in a rush of requests.
    for template in app.jinja_env.list_templates(extensions=["html"]):
        app.jinja_env.get_template(template)
    return app


def for_gunicorn():
    app = create_lean_app()
    gc.freeze()
    return app
