"""Work that every new copy of the site would repeat, done once for all the tests in a process.

Only what is compiled from the source is shared: no data, and nothing that a request has left.
"""

import functools
import hashlib
from pathlib import Path

import sqlalchemy as sa
from flask import Flask
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule

from webapp.storage import migrate
from webapp.views.shared import templating

TEMPLATE_FOLDER = Path(__file__).with_name("__pycache__") / "templates"


def share_compiled_code(patch):
    """Patch the libraries to share templates, URL builders, SQL and the list of migrations."""
    patch.setattr(Flask, "jinja_options", {"bytecode_cache": TemplateCache()})
    patch.setattr(Rule, "_compile_builder", sharing_url_builders(Rule._compile_builder))
    patch.setattr(sa, "create_engine", sharing_statements(sa.create_engine))
    patch.setattr(migrate, "ScriptDirectory", functools.cache(migrate.ScriptDirectory))


def skip_waiting_for_the_disk(database):
    """Turn off SQLite's fsync, which matters only in a power cut. Real servers keep it."""
    if database.is_sqlite:

        @sa.event.listens_for(database.engine, "connect")
        def turn_off(connection, _record):
            connection.execute("PRAGMA synchronous = OFF")


class TemplateCache(FileSystemBytecodeCache):
    """Compiled templates, in files that servers and later runs share, and in memory."""

    def __init__(self):
        TEMPLATE_FOLDER.mkdir(parents=True, exist_ok=True)
        # Jinja notices an edited template, but not a change in how it was itself set up.
        set_up = hashlib.sha256(Path(templating.__file__).read_bytes()).hexdigest()[:8]
        super().__init__(str(TEMPLATE_FOLDER), f"{set_up}-%s.cache")
        self.loaded = {}

    def load_bytecode(self, bucket):
        key = bucket.key, bucket.checksum
        bucket.code = self.loaded.get(key)
        if bucket.code is None:
            super().load_bytecode(bucket)
            self.loaded[key] = bucket.code


def sharing_url_builders(compile_builder):
    """Wrap Werkzeug's compiler of URL builders, which takes most of the time of `create_app`."""
    builders = {}

    def shared(rule, append_unknown=True):
        key = rule.rule, tuple(rule._trace), repr(rule.defaults), append_unknown
        if key not in builders:
            builders[key] = compile_builder(rule, append_unknown)
        return builders[key]

    return shared


def sharing_statements(create_engine):
    """Wrap `create_engine`, so that the site's SQLite engines share their compiled statements."""
    statements = StatementCache()

    def create(url, **options):
        if sa.make_url(url).get_backend_name() == "sqlite" and "paramstyle" in options:
            options["execution_options"] = {"compiled_cache": statements}
        return create_engine(url, **options)

    return create


class StatementCache(dict):
    """SQLAlchemy's keys begin with the engine's own dialect object, which this leaves out."""

    def get(self, key):
        return super().get(key[1:])

    def __setitem__(self, key, compiled):
        super().__setitem__(key[1:], compiled)
