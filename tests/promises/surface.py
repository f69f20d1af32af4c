"""What a program can rely on, besides what earlier releases offered. After a release, record it:

python -m tests.promises.surface > tests/promises/release_N.json
"""

import importlib
import inspect
import json
import sys
import tempfile

import click

from webapp import api
from webapp.app import create_app
from webapp.cli import main
from webapp.play.exports import EXPORTS

TERMINAL_PROGRAMS = ("webapp.terminal.craps", "webapp.terminal.vingt_et_un")


def arguments(thing):
    """Such as "a, b=, *c=": = marks a default, and * one that must be given by name."""
    if (
        not inspect.isfunction(inspect.unwrap(thing))
        and not inspect.isclass(thing)
        and not inspect.ismethod(thing)
    ):
        return None
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:
        return None
    marks = {"KEYWORD_ONLY": "*", "VAR_POSITIONAL": "...", "VAR_KEYWORD": "*..."}
    return ", ".join(
        marks.get(each.kind.name, "") + each.name + "=" * (each.default is not each.empty)
        for each in parameters
    )


def offered():
    """Give the path of each name that is offered today, with what it names."""
    yield from ((f"webapp.api:{name}", getattr(api, name)) for name in api.__all__)
    for module in TERMINAL_PROGRAMS:
        for name, thing in inspect.getmembers(importlib.import_module(module), inspect.isfunction):
            if thing.__module__ == module and not name.startswith("_"):
                yield f"{module}:{name}", thing


def names():
    found = {}
    for path, thing in offered():
        found[path] = arguments(thing)
        for member in vars(thing) if inspect.isclass(thing) else ():
            if not member.startswith("_"):
                found[f"{path}.{member}"] = arguments(getattr(thing, member))
    return found


def routes(app):
    return sorted(
        f"{method} {rule.rule}"
        for rule in app.url_map.iter_rules()
        for method in rule.methods & {"GET", "POST"}
    )


def flags(command=main, path="dicehall"):
    found = [path, *(f"{path} {flag}" for each in command.params for flag in each.opts)]
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            found += flags(command.get_command(context, name), f"{path} {name}")
    return found


def columns():
    return {name: export.columns for name, export in EXPORTS.items()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        app = create_app({"DICEHALL_DATA_DIR": folder, "DICEHALL_DATABASE_URL": ""})
    surface = {"names": names(), "routes": routes(app), "flags": flags(), "columns": columns()}
    json.dump(surface, sys.stdout, indent=1)
    print()
