"""All that a program can rely on. After a release, record it:

python -m tests.promises.surface > tests/promises/release_N.json
"""

import ast
import importlib
import inspect
import json
import sys
import tempfile
from dataclasses import fields, is_dataclass
from pathlib import Path

import click

import webapp
from webapp.app import create_app
from webapp.cli import main
from webapp.play.exports import EXPORTS

OFFERED_ONLY_BY_ROUTES_AND_FLAGS = {"views", "commands", "migrations"}


def public_modules():
    root = Path(webapp.__file__).parent
    for file in sorted(root.rglob("*.py")):
        parts = file.relative_to(root.parent).with_suffix("").parts
        parts = parts[:-1] if parts[-1] == "__init__" else parts
        if not any(
            part.startswith("_") or part in OFFERED_ONLY_BY_ROUTES_AND_FLAGS for part in parts
        ):
            yield ".".join(parts), ast.parse(file.read_text(encoding="utf-8"))


def defined_in(tree):
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign):
            yield from ((each.id, node) for each in node.targets if isinstance(each, ast.Name))
        elif isinstance(node, ast.AnnAssign) and node.value:
            yield node.target.id, node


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


def names():
    found = {}
    for module_name, tree in public_modules():
        module = importlib.import_module(module_name)
        for name, node in defined_in(tree):
            if name.startswith("_"):
                continue
            thing, path = getattr(module, name), f"{module_name}:{name}"
            is_defined_here = isinstance(node, ast.FunctionDef | ast.ClassDef)
            found[path] = arguments(thing) if is_defined_here else None
            for member, part in defined_in(node) if isinstance(node, ast.ClassDef) else ():
                if not member.startswith("_") and isinstance(part, ast.FunctionDef):
                    found[f"{path}.{member}"] = arguments(getattr(thing, member))
                elif not member.startswith("_") and not (
                    is_dataclass(thing) and member in {f.name for f in fields(thing)}
                ):
                    found[f"{path}.{member}"] = None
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
