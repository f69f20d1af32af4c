"""The `dicehall` command."""

import pkgutil
from collections import UserDict
from typing import Any

import click

from webapp import __version__
from webapp.analysis.settings import BadSetting
from webapp.config import StartupError

_COMMANDS = {
    "serve": "webapp.commands.serve:serve",
    "teach": "webapp.commands.teach:teach",
    "craps": "webapp.commands.games:craps",
    "vingt-et-un": "webapp.commands.games:vingt_et_un",
    "odds": "webapp.commands.odds:odds",
    "simulate": "webapp.commands.simulate:simulate",
    "grade": "webapp.commands.grade:grade",
    "strategy": "webapp.commands.strategy:strategy",
    "lesson": "webapp.commands.lesson:lesson",
    "roster": "webapp.commands.roster:roster",
    "teacher-key": "webapp.commands.data:teacher_key",
    "teachers": "webapp.commands.teachers:teachers",
    "backup": "webapp.commands.data:backup",
    "restore": "webapp.commands.data:restore",
    "check": "webapp.commands.data:check",
    "prune": "webapp.commands.data:prune",
}


class _ImportedOnUse(UserDict[str, Any]):
    """So that a terminal game starts without waiting for Flask, SQLAlchemy and NumPy to load."""

    def __getitem__(self, name: str) -> Any:
        command = self.data[name]
        return pkgutil.resolve_name(command) if isinstance(command, str) else command


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """As above, with the commonest first."""
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        """A bad setting ends in one line, never a traceback."""
        try:
            return super().invoke(ctx)
        except (StartupError, BadSetting) as error:
            raise click.ClickException(str(error)) from error


main = _Commands(
    "dicehall",
    help="Craps and Vingt-et-un, for one player or a whole class, with the exact odds.",
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
    commands=_ImportedOnUse(_COMMANDS),
)
click.version_option(__version__)(main)
