"""The `dicehall` command."""

from typing import Any

import click

from webapp.analysis.settings import BadSetting
from webapp.commands import data, games, odds, serve, simulate
from webapp.config import StartupError
from webapp.storage.backup import BackupError
from webapp.storage.database import Unavailable


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Whatever can be foreseen ends in one line, never a traceback."""
        try:
            return super().invoke(ctx)
        except (StartupError, BadSetting, BackupError) as error:
            raise click.ClickException(str(error)) from error
        except Unavailable as error:
            raise click.ClickException(f"The database is unavailable: {error}") from error


main = _Commands(
    "dicehall",
    help="Craps and Vingt-et-un, for one player or a whole class, with the exact odds.",
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
    commands=[
        serve.serve,
        games.craps,
        games.vingt_et_un,
        odds.odds,
        simulate.simulate,
        data.teacher_key,
        data.backup,
        data.restore,
        data.check,
        data.prune,
    ],
)
click.version_option(package_name="dicehall")(main)
